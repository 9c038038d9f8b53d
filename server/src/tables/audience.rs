//! The connections at one table.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::sync::Arc;

use cardroom_protocol::{Name, PlayerId};
use serde::{Deserialize, Serialize};

use crate::connection::{ConnectionId, Outbox};
use crate::hall::Hall;
use crate::ids::NodeId;

#[derive(Clone)]
pub(super) struct Member {
    pub player: PlayerId,
    pub name: Name,
    pub address: IpAddr,
    pub recipient: Recipient,
    pub wants_puzzles: bool,
}

/// A member, as one node tells another of them.
#[derive(Serialize, Deserialize)]
pub(crate) struct Visitor {
    pub player: PlayerId,
    pub name: Name,
    pub address: IpAddr,
    pub wants_puzzles: bool,
}

/// Where a connection's deliveries go.
#[derive(Clone)]
pub(super) enum Recipient {
    Here(Arc<Outbox>),
    Far(ConnectionId),
}

impl Recipient {
    /// None if it is this node's, and has closed.
    pub(super) fn of(hall: &Hall, connection: ConnectionId) -> Option<Self> {
        if connection.node == hall.node {
            hall.switchboard.outbox(connection).map(Self::Here)
        } else {
            Some(Self::Far(connection))
        }
    }
}

impl Member {
    pub(super) fn of(
        Visitor { player, name, address, wants_puzzles }: Visitor,
        recipient: Recipient,
    ) -> Self {
        Self { player, name, address, recipient, wants_puzzles }
    }

    pub(super) fn visitor(&self) -> Visitor {
        Visitor {
            player: self.player,
            name: self.name.clone(),
            address: self.address,
            wants_puzzles: self.wants_puzzles,
        }
    }
}

/// Entering and leaving count only once their batch is stored, so until then they can be undone.
#[derive(Default)]
pub(super) struct Audience {
    members: BTreeMap<ConnectionId, Member>,
    undo: Vec<(ConnectionId, Option<Member>)>,
}

impl Audience {
    pub(super) fn get(&self, connection: ConnectionId) -> Option<&Member> {
        self.members.get(&connection)
    }

    pub(super) fn members(&self) -> impl ExactSizeIterator<Item = (ConnectionId, &Member)> {
        self.members.iter().map(|(&connection, member)| (connection, member))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub(super) fn includes(&self, player: PlayerId) -> bool {
        self.members.values().any(|member| member.player == player)
    }

    pub(super) fn address_of(&self, player: PlayerId) -> Option<IpAddr> {
        self.members.values().find(|member| member.player == player).map(|member| member.address)
    }

    pub(super) fn nodes(&self) -> BTreeSet<NodeId> {
        self.members.keys().map(|connection| connection.node).collect()
    }

    pub(super) fn connections_on(&self, node: NodeId) -> Vec<ConnectionId> {
        self.members.keys().copied().filter(|connection| connection.node == node).collect()
    }

    pub(super) fn admit(&mut self, connection: ConnectionId, member: Member) {
        self.undo.push((connection, self.members.insert(connection, member)));
    }

    pub(super) fn dismiss(&mut self, connection: ConnectionId) {
        self.undo.push((connection, self.members.remove(&connection)));
    }

    /// For a connection that is here, whatever becomes of the batch.
    pub(super) fn keep(&mut self, connection: ConnectionId, member: Member) {
        self.members.insert(connection, member);
    }

    /// For a connection that has gone, whatever becomes of the batch.
    pub(super) fn forget(&mut self, connection: ConnectionId) -> Option<Member> {
        self.undo.retain(|(changed, _)| *changed != connection);
        self.members.remove(&connection)
    }

    pub(super) fn forget_node(&mut self, node: NodeId) {
        self.members.retain(|connection, _| connection.node != node);
    }

    /// Returns each connection that changed, as it now is.
    pub(super) fn keep_changes(&mut self) -> impl Iterator<Item = (ConnectionId, Option<&Member>)> {
        self.undo.drain(..).map(|(connection, _)| (connection, self.members.get(&connection)))
    }

    pub(super) fn undo_changes(&mut self) {
        while let Some((connection, before)) = self.undo.pop() {
            match before {
                Some(member) => self.members.insert(connection, member),
                None => self.members.remove(&connection),
            };
        }
    }
}
