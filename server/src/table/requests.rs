//! What a table can be asked, and what it replies to each.

use std::net::IpAddr;

use cardroom_games::{Lookup, Observation, Summary, TableOrder, TableReport};
use cardroom_protocol::{ChatText, Command, Frame, Name, PlayerId, Query};
use serde::{Deserialize, Serialize};

use super::{Inspection, PeopleFilter, Replacement, Viewer};

use crate::outbox::{EncodedUpdate, ReplyType, Returns};

#[derive(Serialize, Deserialize)]
pub(crate) enum TableRequest {
    /// Makes the connection a viewer.
    Enter {
        viewer: Box<Viewer>,
        wants_seat: bool,
        returns: Returns<EncodedUpdate>,
    },
    AsViewer(ViewerRequest),
    /// Brings the stored accounts up to date.
    WriteAccounts(Returns<()>),
    Inspect(Box<PeopleFilter>, Returns<Inspection>),
    /// For this player's list of their tables.
    Summary(PlayerId, Returns<Summary>),
    /// Takes a player's seat and sends their connections away. They may come back.
    Remove(PlayerId, Returns<()>),
    /// As `Remove`, and takes their name out of the table's state and its snapshot.
    Forget(PlayerId, Returns<()>),
    Close(Returns<()>),
    Reopen(Returns<()>),
    Replace(Box<Replacement>, Returns<()>),
    /// From the club whose tournament it is in. The `sponsor` pays for what no player there calls for.
    Order {
        order: Box<TableOrder>,
        sponsor: Option<IpAddr>,
        returns: Returns<TableReport>,
    },
    /// Whether its cards are still a secret from all but its player.
    IsSealed(Returns<bool>),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum ViewerRequest {
    Move {
        prompt: Option<u64>,
        command: Box<Command>,
        /// Whether to store the time, for the player's list of their tables.
        renews_visit: bool,
        returns: Returns<EncodedUpdate>,
    },
    Look(Returns<EncodedUpdate>),
    Rules(Returns<Frame>),
    /// One of the game's own commands that change nothing.
    LookUp(Box<Query>, Returns<Lookup>),
    /// What the viewer may know now, and with `follow`, the same with each later update.
    Observe {
        follow: bool,
        #[serde(default)]
        is_tested: bool,
        returns: Returns<Observation>,
    },
    /// What the viewer knew as they said the count. It closes any quiz.
    CheckCount(Returns<Observation>),
    Chat(ChatText, Returns<Frame>),
    RecentChat(Returns<Frame>),
    Rename(Name, Returns<()>),
    Leave(Returns<Frame>),
}

impl ReplyType for Inspection {}
impl ReplyType for Lookup {}
impl ReplyType for TableReport {}
impl ReplyType for bool {}
impl ReplyType for Observation {}
impl ReplyType for Summary {}
