//! What is sent to a connection, the queue that it waits in, and how a connection is found by its id.

mod club_update;
mod direct_write;
mod held;
mod lenient;
mod queue;
mod registry;
mod reply;
mod update;

use std::sync::Arc;

use cardroom_protocol::{Chat, ClubChat, ClubCode, Departure, Frame, Refusal, TableCode, Watchers};
pub(crate) use club_update::ClubUpdate;
pub(crate) use direct_write::{AwaitedAnswer, DirectWrite, LastSent};
pub(crate) use held::HeldDeliveries;
pub(crate) use lenient::Lenient;
pub(crate) use queue::Outbox;
pub(crate) use registry::{ConnectionHandle, ConnectionRegistry};
pub(crate) use reply::{Reply, ReplyType, Returns};
use serde::{Deserialize, Serialize};
pub(crate) use update::{Encoded, EncodedUpdate, Encoding, SharedPart};

#[derive(Serialize, Deserialize)]
pub(crate) enum Delivery {
    /// Never dropped. A connection has one request in flight, which bounds these.
    Reply {
        ticket: u32,
        reply: Result<Reply, Refusal>,
    },
    Update(EncodedUpdate),
    Chat(Arc<Chat>),
    /// Only the newest is kept.
    Watchers(Box<Watchers>),
    /// Live odds, or a grade.
    Training(Box<Frame>),
    /// The connection is no longer at this table.
    Removed(TableCode, Departure),
    /// Only the newest is kept.
    Club(Box<ClubUpdate>),
    ClubChat(Arc<ClubChat>),
    /// The connection is no longer in this club.
    RemovedFromClub(ClubCode, Departure),
    /// A direct write was more than the kernel had room for.
    Unflushed,
    /// The socket is to be closed, and its client should connect again.
    Closing(Reconnect),
    /// A better plan, for the connection's request with this number. Only the newest is kept.
    Plan(u32, Box<Frame>),
}

/// Why a client should connect again.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Reconnect {
    Stopping,
    CutOff,
    NewRules,
}

impl Reconnect {
    pub(crate) fn message(self) -> &'static str {
        match self {
            Self::Stopping => "The server is stopping. Your seat and bank are kept.",
            Self::CutOff => {
                "This server has lost touch with the others. Connect again: your seat and bank are kept."
            }
            Self::NewRules => "This table has new rules. Connect again and join it: your bank is kept.",
        }
    }
}

/// Something for a connection to read again once it is between commands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Changed {
    Lobby,
    Sanctions,
}
