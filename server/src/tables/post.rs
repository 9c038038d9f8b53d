//! What goes to and from a table's actor. It is all plain data, so that it can cross between nodes.

use std::sync::Arc;

use cardroom_games::{Lookup, Moment, Observation, Summary};
use cardroom_protocol::{ChatText, Command, Frame, Name, PlayerId, Refusal};
use serde::{Deserialize, Serialize};

use super::{Inspection, Shown, Sought, Visitor};
use crate::connection::ConnectionId;

#[derive(Serialize, Deserialize)]
pub(crate) struct Letter {
    pub from: ConnectionId,
    /// Repeated with the answer, so that a late one is not taken for the next command's.
    pub ticket: u32,
    /// By the clock of the connection's node, which alone reads it.
    pub posted: Moment,
    pub ask: Ask,
}

impl Letter {
    pub(super) fn detach(from: ConnectionId) -> Self {
        Self { from, ticket: 0, posted: Moment::default(), ask: Ask::Detach }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Ask {
    Enter {
        visitor: Box<Visitor>,
        wants_seat: bool,
    },
    Look,
    Rules,
    /// One of the game's own commands that change nothing.
    LookUp(Box<Command>),
    /// The puzzle as it is now, and with `follow`, one with each later update.
    Observation {
        follow: bool,
    },
    Move {
        prompt: Option<u64>,
        command: Box<Command>,
        /// Whether to store the time, for the player's list of their tables.
        renews_visit: bool,
    },
    Chat(ChatText),
    RecentChat,
    Rename(Name),
    Leave,
    /// The connection has closed or moved on. It gets no answer.
    Detach,

    // The rest are asked without entering.
    /// Brings the stored accounts up to date.
    WriteAccounts,
    Inspect(Box<Sought>),
    /// For this player's list of their tables.
    Summary(PlayerId),
    /// Takes a player's seat and sends their connections away. They may come back.
    Remove(PlayerId),
    Close,
    Reopen,
    /// Erases the table for good, if nobody is there and it is still at this `seq`.
    Expire {
        seq: u64,
    },
}

impl Ask {
    pub(super) fn needs_member(&self) -> bool {
        use Ask::*;
        matches!(
            self,
            Look | Rules
                | LookUp(_)
                | Observation { .. }
                | Move { .. }
                | Chat(_)
                | RecentChat
                | Rename(_)
                | Leave
        )
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Answer {
    Update(Shown),
    Frame(Box<Frame>),
    Observation(Arc<Observation>),
    Lookup(Lookup),
    Inspection(Box<Inspection>),
    Summary(Box<Summary>),
    Done,
    Refused(Refusal),
}

impl From<Frame> for Answer {
    fn from(frame: Frame) -> Self {
        Self::Frame(Box::new(frame))
    }
}
