//! Everything that an actor's task can be sent. What crosses between nodes is plain data.

use cardroom_games::Moment;
use cardroom_protocol::Refusal;
use serde::{Deserialize, Serialize};

use super::Actor;
use super::remote_batch::RemoteBatch;
use crate::cluster::{ClusterEvent, PeerMessage};
use crate::ids::{ActorId, ConnectionId, NodeId};
use crate::outbox::{Lenient, Returns};

pub(super) enum Mail<A: Actor> {
    /// Boxed, since an idle mailbox keeps room for several.
    Request(Box<Envelope<A>>),
    /// The connection has closed or moved on. It gets no reply.
    Detach(ConnectionId),
    /// From the same actor's task on another node.
    Remote(NodeId, Box<Remote<A>>),
    Cluster(ClusterEvent),
    ClockJumped,
    /// To an owner: this node is to have the actor.
    HandOver(NodeId),
    Stop,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Envelope<A: Actor> {
    pub from: ConnectionId,
    pub ticket: u32,
    /// By the clock of the connection's node, which alone reads it.
    pub posted: Moment,
    pub request: Request<A::Request>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Request<R> {
    Handle(R),
    /// Erases the actor for good, if it has no subscriber and is still at this `seq`.
    Expire(u64, Returns<()>),
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) enum Remote<A: Actor> {
    // To the owner.
    Request(Envelope<A>),
    Detach(ConnectionId),
    /// The subscribers on the sender's node. A long list comes in parts.
    Subscribers {
        list: Vec<(ConnectionId, A::Subscriber)>,
        is_last: bool,
    },

    /// The sender has released the actor for the receiver to claim, and passes on what is not stored.
    Handover(Lenient<A::Transient>),

    // To a relay.
    Batch(RemoteBatch<A::Subscriber>),
    /// The sender has just become the owner, and asks for the subscribers.
    Claimed,
    /// The sender is not the owner. It returns any request unread.
    NotOwner(Option<Envelope<A>>),
}

/// Enough of a newer node's request to refuse it.
#[derive(Deserialize)]
pub(super) enum UnreadRequest {
    Request { from: ConnectionId, ticket: u32 },
}

impl<A: Actor> PeerMessage for (ActorId, Remote<A>) {
    const TOPIC: &str = A::NAME;
}

impl<A: Actor> Envelope<A> {
    pub(super) fn refusal_for_outsider(&self) -> Option<Refusal> {
        match &self.request {
            Request::Handle(request) => A::refusal_for_outsider(request),
            Request::Expire(..) => None,
        }
    }
}

impl<A: Actor> From<Envelope<A>> for Mail<A> {
    fn from(envelope: Envelope<A>) -> Self {
        Self::Request(Box::new(envelope))
    }
}
