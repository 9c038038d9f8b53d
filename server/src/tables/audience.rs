//! The connections at one table.

use std::collections::BTreeMap;
use std::sync::Arc;

use cardroom_protocol::{Name, PlayerId};

use crate::connection::{ConnectionId, Outbox};

#[derive(Clone)]
pub(super) struct Member {
    pub player: PlayerId,
    pub name: Name,
    pub outbox: Arc<Outbox>,
    pub wants_puzzles: bool,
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

    pub(super) fn admit(&mut self, connection: ConnectionId, member: Member) {
        self.undo.push((connection, self.members.insert(connection, member)));
    }

    pub(super) fn dismiss(&mut self, connection: ConnectionId) {
        self.undo.push((connection, self.members.remove(&connection)));
    }

    /// For a connection that has gone, whatever becomes of the batch.
    pub(super) fn forget(&mut self, connection: ConnectionId) -> Option<Member> {
        self.undo.retain(|(changed, _)| *changed != connection);
        self.members.remove(&connection)
    }

    pub(super) fn keep_changes(&mut self) {
        self.undo.clear();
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
