//! Every open connection on this node, by id: how an actor's plain-data replies find their socket.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;

use super::{Changed, Delivery, Outbox, Reconnect};
use crate::ids::{ConnectionId, NodeId};
use crate::tasks;

/// However busy the lobby is, its followers hear of it this often at most.
const LOBBY_NEWS_EVERY: Duration = Duration::from_millis(300);

pub(crate) struct ConnectionRegistry {
    node: NodeId,
    state: Mutex<State>,
    emptied: Notify,
}

#[derive(Default)]
struct State {
    opened: u64,
    outboxes: BTreeMap<ConnectionId, Arc<Outbox>>,
    lobby_followers: BTreeSet<ConnectionId>,
    lobby_news_is_coming: bool,
    /// While it is set, no connection may stay.
    closing: Option<Reconnect>,
}

/// A connection's place in the registry, given up when dropped.
pub(crate) struct ConnectionHandle {
    pub id: ConnectionId,
    pub outbox: Arc<Outbox>,
    last_ticket: u32,
    registry: Arc<ConnectionRegistry>,
}

impl ConnectionRegistry {
    pub(crate) fn new(node: NodeId) -> Arc<Self> {
        Arc::new(Self { node, state: Mutex::default(), emptied: Notify::new() })
    }

    pub(crate) fn register(self: &Arc<Self>) -> ConnectionHandle {
        let mut state = self.state.lock();
        state.opened += 1;
        let (id, outbox) = (ConnectionId { node: self.node, number: state.opened }, Arc::<Outbox>::default());
        state.outboxes.insert(id, outbox.clone());
        state.closing.into_iter().for_each(|why| outbox.push(Delivery::Closing(why)));
        ConnectionHandle { id, outbox, last_ticket: 0, registry: self.clone() }
    }

    pub(crate) fn outbox(&self, connection: ConnectionId) -> Option<Arc<Outbox>> {
        self.state.lock().outboxes.get(&connection).cloned()
    }

    pub(crate) fn lobby_changed(self: &Arc<Self>) {
        if std::mem::replace(&mut self.state.lock().lobby_news_is_coming, true) {
            return;
        }
        let registry = self.clone();
        tasks::spawn(async move {
            tokio::time::sleep(LOBBY_NEWS_EVERY).await;
            let mut state = registry.state.lock();
            state.lobby_news_is_coming = false;
            state.lobby_followers.iter().for_each(|follower| state.outboxes[follower].notify(Changed::Lobby));
        });
    }

    pub(crate) fn sanctions_changed(&self) {
        self.state.lock().outboxes.values().for_each(|outbox| outbox.notify(Changed::Sanctions));
    }

    pub(crate) fn closing(&self) -> Option<Reconnect> {
        self.state.lock().closing
    }

    /// Tells every connection to say goodbye, or with None, lets new ones stay again. Stopping is final.
    pub(crate) fn set_closing(&self, why: Option<Reconnect>) {
        let State { closing, outboxes, .. } = &mut *self.state.lock();
        if *closing != Some(Reconnect::Stopping) {
            *closing = why;
            why.into_iter().for_each(|why| outboxes.values().for_each(|it| it.push(Delivery::Closing(why))));
        }
    }

    /// Returns when every connection has gone.
    pub(crate) async fn close(&self) {
        self.set_closing(Some(Reconnect::Stopping));
        while !self.state.lock().outboxes.is_empty() {
            self.emptied.notified().await;
        }
    }
}

impl ConnectionHandle {
    /// A request's ticket comes back with its reply, so that a late one is not taken for the next request's.
    pub(crate) fn next_ticket(&mut self) -> u32 {
        self.last_ticket = self.last_ticket.wrapping_add(1);
        self.last_ticket
    }

    pub(crate) fn follow_lobby(&self, follow: bool) {
        let followers = &mut self.registry.state.lock().lobby_followers;
        let _ = if follow { followers.insert(self.id) } else { followers.remove(&self.id) };
    }
}

impl Drop for ConnectionHandle {
    fn drop(&mut self) {
        // A task that is dropped skips its own tidying, and whoever still holds the outbox must not keep the socket open.
        self.outbox.end_direct_writes();
        let mut state = self.registry.state.lock();
        state.outboxes.remove(&self.id);
        state.lobby_followers.remove(&self.id);
        if state.closing.is_some() && state.outboxes.is_empty() {
            self.registry.emptied.notify_one();
        }
    }
}
