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

pub(crate) use bus::{Bus, Subscription};
pub(crate) use inbound::{ClusterEvent, Inbound, Received};
pub(crate) use nats::NatsBus;
use outbound::Outbound;
use peers::Peers;
use rand::RngExt;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::watch;

use crate::ids::NodeId;
use crate::random::Random;
use crate::store::Membership;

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
        node: NodeId,
        (bus, subscription): (impl Bus + 'static, Subscription),
        membership: watch::Receiver<Membership>,
    ) -> (Arc<Self>, Inbound) {
        let peers = Arc::new(Peers::new(Box::new(bus), membership));
        let outbound = Outbound::start(node, peers.clone());
        let cluster = Arc::new(Self { node, joined: Some((peers.clone(), outbound)) });
        (cluster.clone(), Inbound::new(subscription, cluster, peers))
    }

    fn peers(&self) -> Option<&Peers> {
        self.joined.as_ref().map(|(peers, _)| &**peers)
    }

    pub(crate) fn is_alone(&self) -> bool {
        self.joined.is_none()
    }

    pub(crate) fn is_cut_off(&self) -> bool {
        self.peers().is_some_and(|peers| !peers.bus.is_connected())
    }

    /// It never waits, and the message may be lost.
    pub(crate) fn send<M: PeerMessage>(&self, to: NodeId, message: &M) {
        self.joined.iter().for_each(|(_, outbound)| outbound.send(to, &(M::TOPIC, message)));
    }

    pub(crate) fn send_to_all(&self, message: &impl PeerMessage) {
        self.others().into_iter().for_each(|node| self.send(node, message));
    }

    /// For a node that has given up its actors.
    pub(crate) fn leave(&self) {
        self.send_to_all(&inbound::Control::Leaving);
    }

    pub(crate) fn others(&self) -> BTreeSet<NodeId> {
        self.peers().map(Peers::all).unwrap_or_default()
    }

    pub(crate) fn is_reachable(&self, node: NodeId) -> bool {
        self.peers().is_some_and(|peers| peers.bus.is_connected() && peers.is_heard(node))
    }

    pub(crate) fn reachable(&self) -> BTreeSet<NodeId> {
        self.others().into_iter().filter(|&node| self.is_reachable(node)).collect()
    }

    pub(crate) fn holds_lease(&self, node: NodeId) -> bool {
        self.peers().is_some_and(|peers| peers.membership.borrow().others.contains(&node))
    }

    /// Picks evenly among the nodes that can take an actor, with None for this one.
    pub(crate) fn pick_owner(&self, random: &Random) -> Option<NodeId> {
        let others: Vec<_> = self.reachable().into_iter().filter(|&node| self.holds_lease(node)).collect();
        others.get(random.generator().random_range(..=others.len())).copied()
    }
}
