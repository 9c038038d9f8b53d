//! The connections that one actor sends updates to.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Runtime;
use crate::ids::{ConnectionId, NodeId};
use crate::outbox::Outbox;

/// Where a connection's deliveries go.
#[derive(Clone)]
pub(crate) struct Recipient {
    pub id: ConnectionId,
    /// None if it is on another node.
    pub(super) outbox: Option<Arc<Outbox>>,
}

impl Recipient {
    /// None if it is this node's, and has closed.
    pub(super) fn find(runtime: &Runtime, id: ConnectionId) -> Option<Self> {
        let is_local = id.node == runtime.cluster.node;
        Some(Self { id, outbox: if is_local { Some(runtime.connections.outbox(id)?) } else { None } })
    }

    pub(super) fn remote(id: ConnectionId) -> Self {
        Self { id, outbox: None }
    }
}

/// Boxed, since a map keeps room for eleven.
type Subscription<S> = Box<(Recipient, S)>;

/// Subscribing and unsubscribing count only once their batch is stored, so until then they can be undone.
pub(crate) struct Subscribers<S> {
    all: BTreeMap<ConnectionId, Subscription<S>>,
    undo: Vec<(ConnectionId, Option<Subscription<S>>)>,
}

impl<S> Subscribers<S> {
    pub(super) fn new() -> Self {
        Self { all: BTreeMap::new(), undo: Vec::new() }
    }

    pub(crate) fn get(&self, connection: ConnectionId) -> Option<&(Recipient, S)> {
        self.all.get(&connection).map(Box::as_ref)
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &(Recipient, S)> {
        self.all.values().map(Box::as_ref)
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &S> {
        self.iter().map(|(_, subscriber)| subscriber)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = ConnectionId> {
        self.all.keys().copied()
    }

    pub(super) fn any_remote(&self) -> bool {
        self.iter().any(|(to, _)| to.outbox.is_none())
    }

    pub(crate) fn subscribe(&mut self, to: Recipient, subscriber: S) {
        self.undo.push((to.id, self.all.insert(to.id, Box::new((to, subscriber)))));
    }

    pub(crate) fn unsubscribe(&mut self, connection: ConnectionId) {
        self.undo.push((connection, self.all.remove(&connection)));
    }

    /// For a connection that is subscribed, whatever becomes of the batch.
    pub(super) fn keep(&mut self, to: Recipient, subscriber: S) {
        self.all.insert(to.id, Box::new((to, subscriber)));
    }

    /// For a connection that has gone, whatever becomes of the batch.
    pub(super) fn forget(&mut self, connection: ConnectionId) -> Option<S> {
        self.undo.retain(|(changed, _)| *changed != connection);
        self.all.remove(&connection).map(|subscription| subscription.1)
    }

    pub(super) fn forget_node(&mut self, node: NodeId) {
        self.all.retain(|connection, _| connection.node != node);
    }

    /// Returns each connection that changed, as it now is.
    pub(super) fn keep_changes(&mut self) -> impl Iterator<Item = (ConnectionId, Option<&S>)> {
        let changed = std::mem::take(&mut self.undo).into_iter();
        changed.map(|(connection, _)| (connection, self.all.get(&connection).map(|it| &it.1)))
    }

    pub(super) fn undo_changes(&mut self) {
        while let Some((connection, before)) = self.undo.pop() {
            match before {
                Some(before) => self.all.insert(connection, before),
                None => self.all.remove(&connection),
            };
        }
    }
}
