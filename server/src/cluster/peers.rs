//! The other nodes, as this one knows them: by their leases, and by when each was last heard.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use tokio::time::Instant;

use super::Bus;
use crate::ids::NodeId;
use crate::store::{Hearing, Lease};

/// A node sends to each other node this often, with or without anything to say.
pub(super) const HEARTBEAT: Duration = Duration::from_millis(250);
/// After this long, a node is not sent what it could act on too late.
pub(super) const SILENCE: Duration = Duration::from_millis(1500);

/// After this long, the database is asked whether the node is still connected to it.
const SUSPICION: Duration = Duration::from_millis(550);

pub(super) struct Peers {
    pub bus: Box<dyn Bus>,
    pub lease: Arc<Lease>,
    /// This node is among them: its heartbeats to itself show that the bus works.
    pub heard_at: Mutex<BTreeMap<NodeId, Instant>>,
    /// Nodes that have said that they are stopping. They answer or return every request that they were sent.
    pub stopping: Mutex<BTreeSet<NodeId>>,
}

impl Peers {
    pub(super) fn is_heard(&self, node: NodeId) -> bool {
        self.heard_at.lock().get(&node).is_some_and(|at| at.elapsed() < SILENCE)
    }

    fn heard_within(&self, time: Duration) -> BTreeSet<NodeId> {
        self.heard_at.lock().iter().filter(|(_, at)| at.elapsed() < time).map(|(&node, _)| node).collect()
    }

    /// A node that has just started is heard before its lease is read.
    pub(super) fn others(&self) -> BTreeSet<NodeId> {
        let (mut all, membership) = (self.heard_within(SILENCE), self.lease.membership.borrow());
        all.extend(membership.others.iter().chain(&membership.waiting));
        all.remove(&self.lease.node);
        all
    }

    /// For a node whose lease has ended, so that no new owner waits for it. One that still speaks may go on relaying.
    pub(super) fn forget_if_late(&self, node: NodeId) {
        self.heard_at.lock().retain(|&heard, at| heard != node || at.elapsed() < SUSPICION);
    }

    pub(super) fn report_hearing(&self) {
        let lately = self.heard_within(SUSPICION);
        let mut suspects = &self.lease.membership.borrow().others - &lately;
        suspects.retain(|_| lately.contains(&self.lease.node));
        self.lease.report(Hearing { hears: self.heard_within(SILENCE), suspects });
    }
}
