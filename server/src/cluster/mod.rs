//! Several nodes as one server. The store says who owns each actor, and the bus carries messages between nodes.
//!
//! The bus may lose any packet, so those from one node to another are numbered and never stop coming. A gap makes the
//! two nodes go over every actor that they share.

mod bus;
mod inbound;
mod nats;
mod outbound;
mod peers;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use bus::{Bus, Subscription};
pub(crate) use inbound::{ClusterEvent, Inbound, Received};
pub(crate) use nats::NatsBus;
use outbound::Outbound;
use peers::Peers;
use rand::RngExt;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::{sleep, timeout};

use crate::ids::NodeId;
use crate::random::Random;
use crate::store::Lease;

/// Long enough to be heard, and to learn that the bus is partitioned.
const JOIN_WITHIN: Duration = Duration::from_secs(3);

/// What one node says to another. Its topic tells the receiver which type to read.
pub(crate) trait PeerMessage: Serialize + DeserializeOwned {
    const TOPIC: &str;
}

/// This node, and its way to any others.
pub(crate) struct Cluster {
    pub node: NodeId,
    /// None for a server by itself.
    joined: Option<(Arc<Peers>, Outbound)>,
}

impl Cluster {
    pub(crate) fn alone(node: NodeId) -> Arc<Self> {
        Arc::new(Self { node, joined: None })
    }

    /// Nothing that arrives is acted on until the `Inbound` is read.
    pub(crate) fn join(
        lease: Arc<Lease>,
        (bus, subscription): (impl Bus + 'static, Subscription),
    ) -> (Arc<Self>, Inbound) {
        let (node, (heard_at, stopping)) = (lease.node, Default::default());
        let peers = Arc::new(Peers { bus: Box::new(bus), lease, heard_at, stopping });
        let outbound = Outbound::start(peers.clone());
        let cluster = Arc::new(Self { node, joined: Some((peers.clone(), outbound)) });
        (cluster.clone(), Inbound::new(subscription, cluster, peers))
    }

    fn peers(&self) -> Option<&Peers> {
        self.joined.as_ref().map(|(peers, _)| &**peers)
    }

    pub(crate) fn is_alone(&self) -> bool {
        self.joined.is_none()
    }

    /// Whether this node has given up its actors, because it and the rest cannot hear each other.
    pub(crate) fn is_cut_off(&self) -> bool {
        self.peers().is_some_and(|peers| !peers.lease.membership.borrow().is_serving)
    }

    /// What is wrong with this node's way to the others, for the operator.
    pub(crate) fn fault(&self) -> Option<&'static str> {
        match self.peers()? {
            peers if !peers.bus.is_connected() => Some("NATS is out of reach"),
            peers if !peers.is_heard(self.node) => Some(
                "NATS delivers nothing. Check that it lets this user publish and subscribe to cardroom.>",
            ),
            peers if peers.lease.membership.borrow().lacks_majority => {
                Some("the nodes cannot all hear each other. Check that they use one NATS server or cluster")
            }
            _ => None,
        }
    }

    /// Returns once this node and the others hear each other, or with why they do not.
    pub(crate) async fn joined(&self) -> Result<(), &'static str> {
        let waiting = async {
            while self.fault().is_some() {
                sleep(Duration::from_millis(20)).await;
            }
        };
        let _ = timeout(JOIN_WITHIN, waiting).await;
        self.fault().map_or(Ok(()), Err)
    }

    /// It never waits, and the message may be lost.
    pub(crate) fn send<M: PeerMessage>(&self, to: NodeId, message: &M) {
        self.joined.iter().for_each(|(_, outbound)| outbound.send(to, &(M::TOPIC, message)));
    }

    pub(crate) fn send_to_all(&self, message: &impl PeerMessage) {
        self.others().into_iter().for_each(|node| self.send(node, message));
    }

    pub(crate) fn announce_stop(&self) {
        self.send_to_all(&inbound::Control::Stopping);
    }

    pub(crate) fn is_stopping(&self, node: NodeId) -> bool {
        self.peers().is_some_and(|peers| peers.stopping.lock().contains(&node))
    }

    /// For a node that has given up its actors.
    pub(crate) fn leave(&self) {
        self.send_to_all(&inbound::Control::Leaving);
    }

    pub(crate) fn others(&self) -> BTreeSet<NodeId> {
        self.peers().map(Peers::others).unwrap_or_default()
    }

    pub(crate) fn is_reachable(&self, node: NodeId) -> bool {
        self.peers().is_some_and(|peers| peers.bus.is_connected() && peers.is_heard(node))
    }

    pub(crate) fn reachable(&self) -> BTreeSet<NodeId> {
        self.others().into_iter().filter(|&node| self.is_reachable(node)).collect()
    }

    pub(crate) fn holds_lease(&self, node: NodeId) -> bool {
        self.peers().is_some_and(|peers| peers.lease.membership.borrow().others.contains(&node))
    }

    /// The other nodes that can be given an actor.
    pub(crate) fn available(&self) -> Vec<NodeId> {
        self.reachable()
            .into_iter()
            .filter(|&node| self.holds_lease(node) && !self.is_stopping(node))
            .collect()
    }

    /// Picks evenly among the nodes that can take an actor, with None for this one.
    pub(crate) fn pick_owner(&self, random: &Random) -> Option<NodeId> {
        let others = self.available();
        others.get(random.generator().random_range(..=others.len())).copied()
    }
}
