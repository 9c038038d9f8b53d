//! Everything that can arrive in a table's mailbox, on the node that owns it or on any other.

use serde::{Deserialize, Serialize};

use super::Letter;
use super::audience::Visitor;
use super::parcel::Parcel;
use crate::connection::ConnectionId;
use crate::ids::NodeId;

pub(super) enum Mail {
    /// Boxed, since an idle mailbox keeps room for 32.
    Letter(Box<Letter>),
    /// From the same table's task on another node.
    Note(NodeId, Box<Note>),
    Upset(Upset),
    Stop,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Note {
    /// To the owner.
    Letter(Letter),
    /// To the owner: these connections are at the table. A long list comes in parts.
    Rollcall { visitors: Vec<(ConnectionId, Visitor)>, is_last: bool },
    /// From the owner.
    Parcel(Parcel),
    /// The sender has just taken the table, and wants a roll call.
    Claimed,
    /// The sender does not own the table. It returns any letter unread.
    NotMine(Option<Letter>),
}

/// News for every table of a node.
#[derive(Clone, Copy)]
pub(crate) enum Upset {
    /// This node's lease ran out for a while, so it may have lost any table.
    Lapsed,
    /// Something between this node and that one was lost.
    Gap(NodeId),
    Silent(NodeId),
    /// Its lease has ended, and its connections with it.
    Gone(NodeId),
    /// The wall clock has jumped, so listings may have run out.
    ClockJumped,
}

impl From<Letter> for Mail {
    fn from(letter: Letter) -> Self {
        Self::Letter(Box::new(letter))
    }
}
