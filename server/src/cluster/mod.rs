//! Several nodes as one server. PostgreSQL says who owns each table, and NATS carries notes between nodes.
//!
//! NATS may lose any message, so those from one node to another are numbered and never stop coming. A gap makes the
//! two nodes go over every table that they share.

mod bus;
mod inbound;
mod outbound;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use bus::Bus;
use cardroom_protocol::TableCode;
pub(crate) use inbound::Inbound;
use outbound::Outbound;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use tokio::time::Instant;
use uuid::Uuid;

use crate::ids::NodeId;
use crate::store::Membership;
use crate::tables::Note;

/// A node sends to each other node this often, with or without anything to say.
const PULSE: Duration = Duration::from_millis(250);
/// After this long, a node is not sent what it could act on too late.
const SILENCE: Duration = Duration::from_millis(1500);

#[derive(Serialize, Deserialize)]
pub(crate) enum Message {
    Table(TableCode, Note),
    /// The sender has missed something from the receiver, or had given it up.
    Resync,
    LobbyChanged,
    SanctionsChanged,
    /// Asks which tables the receiver has loaded. The number comes back with the answer.
    WhichTables(u64),
    Tables {
        asked: u64,
        tables: Vec<TableCode>,
        is_last: bool,
    },
    /// The sender has given up its tables.
    Farewell,
}

/// The other nodes, as this one knows them.
pub(crate) struct Peers {
    bus: Arc<Bus>,
    outbound: Outbound,
    known: Arc<Known>,
}

struct Known {
    membership: watch::Receiver<Membership>,
    heard_at: Mutex<HashMap<NodeId, Instant>>,
}

impl Known {
    fn is_heard(&self, node: NodeId) -> bool {
        self.heard_at.lock().get(&node).is_some_and(|at| at.elapsed() < SILENCE)
    }

    /// A node that has just started is heard before its lease is read.
    fn all(&self) -> BTreeSet<NodeId> {
        let mut all = self.membership.borrow().others.clone();
        all.extend(
            self.heard_at.lock().iter().filter(|(_, at)| at.elapsed() < SILENCE).map(|(&node, _)| node),
        );
        all
    }
}

impl Peers {
    /// Nothing that arrives is acted on until the `Inbound` is run.
    pub(crate) async fn join(
        url: &str,
        cluster_id: Uuid,
        node: NodeId,
        membership: watch::Receiver<Membership>,
    ) -> Result<(Self, Inbound)> {
        let (bus, subscription) = Bus::connect(url, cluster_id, node).await?;
        let (bus, known) = (Arc::new(bus), Arc::new(Known { membership, heard_at: Mutex::default() }));
        let outbound = Outbound::start(node, bus.clone(), known.clone());
        Ok((Self { bus, outbound, known: known.clone() }, Inbound::new(subscription, known)))
    }

    /// It never waits, and the message may be lost.
    pub(crate) fn send(&self, to: NodeId, message: &Message) {
        self.outbound.send(to, message);
    }

    pub(crate) fn send_to_all(&self, message: &Message) {
        self.known.all().into_iter().for_each(|node| self.send(node, message));
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.bus.is_connected()
    }

    pub(crate) fn is_reachable(&self, node: NodeId) -> bool {
        self.is_connected() && self.known.is_heard(node)
    }

    pub(crate) fn all(&self) -> BTreeSet<NodeId> {
        self.known.all()
    }

    pub(crate) fn reachable(&self) -> BTreeSet<NodeId> {
        self.known.all().into_iter().filter(|&node| self.is_reachable(node)).collect()
    }

    /// Picks evenly among the nodes that can take a table, with None for this one.
    pub(crate) fn any_or_none(&self) -> Option<NodeId> {
        let others: Vec<_> = self.reachable().into_iter().filter(|&node| self.holds_lease(node)).collect();
        others.get(rand::random_range(..=others.len())).copied()
    }

    pub(crate) fn holds_lease(&self, node: NodeId) -> bool {
        self.known.membership.borrow().others.contains(&node)
    }
}
