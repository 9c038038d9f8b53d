//! The other nodes, as this one knows them: by their leases, and by when each was last heard.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::time::Instant;

use super::Bus;
use crate::ids::NodeId;
use crate::store::Membership;

/// A node sends to each other node this often, with or without anything to say.
pub(super) const HEARTBEAT: Duration = Duration::from_millis(250);
/// After this long, a node is not sent what it could act on too late.
pub(super) const SILENCE: Duration = Duration::from_millis(1500);

pub(super) struct Peers {
    pub bus: Box<dyn Bus>,
    pub membership: watch::Receiver<Membership>,
    pub heard_at: Mutex<BTreeMap<NodeId, Instant>>,
}

impl Peers {
    pub(super) fn new(bus: Box<dyn Bus>, membership: watch::Receiver<Membership>) -> Self {
        Self { bus, membership, heard_at: Mutex::default() }
    }

    pub(super) fn is_heard(&self, node: NodeId) -> bool {
        self.heard_at.lock().get(&node).is_some_and(|at| at.elapsed() < SILENCE)
    }

    /// A node that has just started is heard before its lease is read.
    pub(super) fn all(&self) -> BTreeSet<NodeId> {
        let mut all = self.membership.borrow().others.clone();
        all.extend(
            self.heard_at.lock().iter().filter(|(_, at)| at.elapsed() < SILENCE).map(|(&node, _)| node),
        );
        all
    }
}
