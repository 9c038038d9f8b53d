//! Turns what other nodes send, what they fail to, and their leases ending into one series of messages and events.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use futures_util::StreamExt;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tokio::sync::watch;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};

use super::peers::{HEARTBEAT, Peers, SILENCE};
use super::{Cluster, PeerMessage, Subscription};
use crate::ids::NodeId;
use crate::store::Membership;

pub(crate) enum Received {
    Message { from: NodeId, topic: String, json: Box<RawValue> },
    Event(ClusterEvent),
}

#[derive(Clone, Copy)]
pub(crate) enum ClusterEvent {
    /// This node's lease ran out for a while, so it may have lost any actor.
    Lapsed,
    /// Something between this node and that one was lost.
    Gap(NodeId),
    Silent(NodeId),
    /// Its lease has ended, and its connections with it.
    Gone(NodeId),
    /// This node has lost touch with the rest and given up its actors, or with false, is back among them.
    CutOff(bool),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Control {
    /// The sender has missed something from the receiver, or had given it up.
    Resync,
    /// It will take no more actors.
    Stopping,
    /// It has given up its actors.
    Leaving,
}

impl PeerMessage for Control {
    const TOPIC: &str = "cluster";
}

pub(crate) struct Inbound {
    subscription: Subscription,
    cluster: Arc<Cluster>,
    peers: Arc<Peers>,
    changes: watch::Receiver<Membership>,
    membership: Membership,
    heartbeat: Interval,
    was_late: bool,
    /// Of the latest packet from each node.
    numbers: BTreeMap<NodeId, u64>,
    silent: BTreeSet<NodeId>,
    /// Nodes that have said that they are leaving, until the store says so too.
    departed: BTreeSet<NodeId>,
    ready: VecDeque<Received>,
}

impl Inbound {
    pub(super) fn new(subscription: Subscription, cluster: Arc<Cluster>, peers: Arc<Peers>) -> Self {
        let mut changes = peers.lease.membership.subscribe();
        let membership = changes.borrow_and_update().clone();
        let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let (numbers, silent, departed) = Default::default();
        let ready = [Received::Event(ClusterEvent::CutOff(!membership.is_serving))].into();
        Self {
            subscription,
            cluster,
            peers,
            changes,
            membership,
            heartbeat,
            was_late: false,
            numbers,
            silent,
            departed,
            ready,
        }
    }

    pub(crate) async fn next(&mut self) -> Received {
        loop {
            if let Some(received) = self.ready.pop_front() {
                return received;
            }
            tokio::select! {
                biased;
                Ok(()) = self.changes.changed() => self.follow_membership(),
                due = self.heartbeat.tick() => {
                    // After a pause of this node's own, what the others sent meanwhile is yet to be read.
                    if due.elapsed() < HEARTBEAT || std::mem::replace(&mut self.was_late, true) {
                        self.was_late = false;
                        self.note_silences();
                    }
                }
                Some(packet) = self.subscription.next() => self.unpack(&packet),
            }
        }
    }

    fn report(&mut self, event: ClusterEvent) {
        self.ready.push_back(Received::Event(event));
    }

    fn unpack(&mut self, packet: &[u8]) {
        type Packet = (NodeId, u64, Vec<(String, Box<RawValue>)>);
        let Ok((from, number, messages)) = serde_json::from_slice::<Packet>(packet) else {
            return tracing::warn!("a message on this node's subject is not from this version of cardroom");
        };
        if self.peers.heard_at.lock().insert(from, Instant::now()).is_none() {
            self.peers.report_hearing();
        }
        if from == self.cluster.node {
            return;
        }
        // The first from a node counts as a gap, which also lets that node hear from this one at once.
        if self.numbers.insert(from, number) != Some(number.wrapping_sub(1)) {
            self.resync(from);
        }
        for (topic, json) in messages {
            match (topic == Control::TOPIC).then(|| serde_json::from_str(json.get())) {
                Some(Ok(Control::Resync)) => self.report(ClusterEvent::Gap(from)),
                Some(Ok(Control::Stopping)) => drop(self.peers.stopping.lock().insert(from)),
                Some(Ok(Control::Leaving)) => {
                    self.departed.insert(from);
                    self.report(ClusterEvent::Gone(from));
                }
                _ => self.ready.push_back(Received::Message { from, topic, json }),
            }
        }
    }

    fn resync(&mut self, node: NodeId) {
        self.cluster.send(node, &Control::Resync);
        self.report(ClusterEvent::Gap(node));
    }

    fn follow_membership(&mut self) {
        let now = self.changes.borrow_and_update().clone();
        let before = std::mem::replace(&mut self.membership, now.clone());
        if now.is_serving != before.is_serving {
            if before.is_serving {
                tracing::error!(
                    "this node and the rest cannot hear each other, so it gives up its tables and players"
                );
            }
            self.report(ClusterEvent::CutOff(!now.is_serving));
        } else if now.term != before.term {
            tracing::warn!("this node's lease ran out, so it checks which tables are still its own");
        }
        if (now.term, now.is_serving) != (before.term, before.is_serving) {
            self.report(ClusterEvent::Lapsed);
        }
        for &node in before.others.difference(&now.others) {
            tracing::info!(%node, "a node has gone");
            self.numbers.remove(&node);
            self.peers.forget_if_late(node);
            if !self.departed.remove(&node) {
                self.report(ClusterEvent::Gone(node));
            }
        }
        // It may be one that was given up for gone, and whose players must be let in again.
        for &node in now.others.difference(&before.others) {
            tracing::info!(%node, "a node has joined");
            self.resync(node);
        }
    }

    fn note_silences(&mut self) {
        self.peers.report_hearing();
        let others = &self.membership.others;
        let silent: BTreeSet<_> = others.iter().copied().filter(|&node| !self.peers.is_heard(node)).collect();
        self.ready
            .extend(silent.difference(&self.silent).map(|&node| Received::Event(ClusterEvent::Silent(node))));
        self.silent = silent;
        // One that lost its lease may have relayed on for a while, and no lease will now say that it has stopped.
        let is_gone = |node: &NodeId, at: &mut Instant| !others.contains(node) && at.elapsed() >= SILENCE;
        let gone: Vec<_> = self.peers.heard_at.lock().extract_if(.., is_gone).collect();
        for (node, _) in
            gone.into_iter().filter(|&(node, _)| node != self.peers.lease.node).collect::<Vec<_>>()
        {
            self.numbers.remove(&node);
            self.report(ClusterEvent::Gone(node));
        }
    }
}
