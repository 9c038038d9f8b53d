//! Every open connection on this node, by id: how an actor's plain-data answers find their socket.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::{Code, Refusal};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;

use super::{Delivery, Outbox};
use crate::clock::Clock;
use crate::ids::NodeId;
use crate::tables::{Address, Answer, Ask, Letter};

/// However busy the lobby is, its followers hear of it this often at most.
const LOBBY_NEWS_EVERY: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct ConnectionId {
    pub node: NodeId,
    number: u64,
}

#[derive(Clone)]
pub(crate) struct Switchboard(Arc<Shared>);

struct Shared {
    node: NodeId,
    clock: Clock,
    lines: Mutex<Lines>,
    emptied: Notify,
}

#[derive(Default)]
struct Lines {
    opened: u64,
    outboxes: HashMap<ConnectionId, Arc<Outbox>>,
    lobby_followers: HashSet<ConnectionId>,
    lobby_news_is_coming: bool,
    closing: bool,
}

/// A connection's place on the switchboard, given up when dropped.
pub(crate) struct Line {
    pub id: ConnectionId,
    pub outbox: Arc<Outbox>,
    last_ticket: u32,
    switchboard: Switchboard,
}

impl Switchboard {
    pub(crate) fn new(node: NodeId) -> Self {
        Self(Arc::new(Shared {
            node,
            clock: Clock::start(),
            lines: Mutex::default(),
            emptied: Notify::new(),
        }))
    }

    pub(crate) fn connect(&self) -> Line {
        let mut lines = self.0.lines.lock();
        lines.opened += 1;
        let (id, outbox) =
            (ConnectionId { node: self.0.node, number: lines.opened }, Arc::new(Outbox::default()));
        lines.outboxes.insert(id, outbox.clone());
        if lines.closing {
            outbox.push(Delivery::Closing);
        }
        Line { id, outbox, last_ticket: 0, switchboard: self.clone() }
    }

    pub(crate) fn outbox(&self, connection: ConnectionId) -> Option<Arc<Outbox>> {
        self.0.lines.lock().outboxes.get(&connection).cloned()
    }

    /// For a letter of this node's.
    pub(crate) fn age_of(&self, letter: &Letter) -> Duration {
        self.0.clock.now().since(letter.posted)
    }

    pub(crate) fn lobby_changed(&self) {
        if std::mem::replace(&mut self.0.lines.lock().lobby_news_is_coming, true) {
            return;
        }
        let shared = self.0.clone();
        tokio::spawn(async move {
            tokio::time::sleep(LOBBY_NEWS_EVERY).await;
            let mut lines = shared.lines.lock();
            lines.lobby_news_is_coming = false;
            for follower in &lines.lobby_followers {
                lines.outboxes[follower].push(Delivery::LobbyChanged);
            }
        });
    }

    pub(crate) fn sanctions_changed(&self) {
        self.0.lines.lock().outboxes.values().for_each(|outbox| outbox.push(Delivery::SanctionsChanged));
    }

    /// Tells every connection to say goodbye, and returns when all have gone.
    pub(crate) async fn close(&self) {
        {
            let mut lines = self.0.lines.lock();
            lines.closing = true;
            lines.outboxes.values().for_each(|outbox| outbox.push(Delivery::Closing));
        }
        while !self.0.lines.lock().outboxes.is_empty() {
            self.0.emptied.notified().await;
        }
    }
}

impl Line {
    /// Returns the ticket that the answer will carry.
    pub(crate) async fn post(&mut self, address: &Address, ask: Ask) -> Result<u32, Refusal> {
        self.last_ticket = self.last_ticket.wrapping_add(1);
        let posted = self.switchboard.0.clock.now();
        address.post(Letter { from: self.id, ticket: self.last_ticket, posted, ask }).await?;
        Ok(self.last_ticket)
    }

    /// Asks and waits, for a caller with no socket to pass other deliveries on to.
    pub(crate) async fn call(
        &mut self,
        address: &Address,
        ask: Ask,
        within: Duration,
    ) -> Result<Answer, Refusal> {
        let call = async {
            let posted = self.post(address, ask).await?;
            loop {
                match self.outbox.pop().await {
                    Delivery::Answer { ticket, answer: Answer::Refused(refusal) } if ticket == posted => {
                        return Err(refusal);
                    }
                    Delivery::Answer { ticket, answer } if ticket == posted => return Ok(answer),
                    _ => {}
                }
            }
        };
        tokio::time::timeout(within, call).await.unwrap_or_else(|_| Err(no_answer()))
    }

    pub(super) fn follow_lobby(&self, follow: bool) {
        let followers = &mut self.switchboard.0.lines.lock().lobby_followers;
        if follow {
            followers.insert(self.id)
        } else {
            followers.remove(&self.id)
        };
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        let mut lines = self.switchboard.0.lines.lock();
        lines.outboxes.remove(&self.id);
        lines.lobby_followers.remove(&self.id);
        if lines.closing && lines.outboxes.is_empty() {
            self.switchboard.0.emptied.notify_one();
        }
    }
}

pub(crate) fn no_answer() -> Refusal {
    Refusal::new(
        Code::OutcomeUnknown,
        "The table did not answer in time, so that may or may not have happened. Look before you try again.",
    )
}
