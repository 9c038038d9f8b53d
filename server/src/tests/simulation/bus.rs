//! The simulated bus. Between two nodes it keeps the order of packets, and may lose or delay any.

use std::collections::BTreeMap;
use std::sync::Arc;

use async_trait::async_trait;
use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::time::{Instant, sleep_until};

use super::world::World;
use crate::cluster::{Bus, Subscription};
use crate::ids::NodeId;

type Rewrite = Box<dyn Fn(String) -> String + Send>;

pub(super) struct Network {
    world: Arc<World>,
    inboxes: Mutex<BTreeMap<NodeId, UnboundedSender<Vec<u8>>>>,
    /// Applied to every packet, to stand in for a sender of another version.
    pub rewrite: Mutex<Option<Rewrite>>,
}

pub(super) struct SimulatedBus {
    network: Arc<Network>,
    node: NodeId,
    /// To each node: the packets on their way, and when each is due.
    links: Mutex<BTreeMap<NodeId, UnboundedSender<(Instant, String)>>>,
}

impl Network {
    pub(super) fn new(world: Arc<World>) -> Arc<Self> {
        Arc::new(Self { world, inboxes: Mutex::default(), rewrite: Mutex::default() })
    }

    pub(super) fn connect(self: &Arc<Self>, node: NodeId) -> (SimulatedBus, Subscription) {
        let (inbox, mut packets) = unbounded_channel();
        self.inboxes.lock().insert(node, inbox);
        let bus = SimulatedBus { network: self.clone(), node, links: Mutex::default() };
        (bus, stream::poll_fn(move |context| packets.poll_recv(context)).boxed())
    }

    /// Its task is outside every node, so what was sent arrives even if the sender dies.
    fn link_to(self: Arc<Self>, to: NodeId) -> UnboundedSender<(Instant, String)> {
        let (link, mut packets) = unbounded_channel::<(Instant, String)>();
        tokio::spawn(async move {
            while let Some((due, packet)) = packets.recv().await {
                sleep_until(due).await;
                let _ = self.inboxes.lock().get(&to).map(|inbox| inbox.send(packet.into()));
            }
        });
        link
    }
}

#[async_trait]
impl Bus for SimulatedBus {
    fn is_connected(&self) -> bool {
        !self.network.world.active_faults().off_bus.contains(&self.node)
    }

    async fn publish(&self, to: NodeId, mut packet: String) {
        let (world, from) = (&self.network.world, self.node);
        let active_faults = world.active_faults();
        let strikes = |kind| world.strikes(active_faults.packet_faults, kind, format_args!("{from} to {to}"));
        if [from, to].iter().any(|node| active_faults.off_bus.contains(node))
            || active_faults.cuts.contains(&(from, to))
            || strikes("packets lost")
        {
            return;
        }
        let longest = if world.below(16) == 0 { 6000 } else { 200 };
        let delay = world.millis(if strikes("packets delayed") { 10..longest } else { 1..3 });
        if let Some(rewrite) = &*self.network.rewrite.lock() {
            packet = rewrite(packet);
        }
        if !packet.ends_with("[]]") {
            world.trace(format_args!("node {from} to {to} in {delay:?}: {packet}"));
        }
        let mut links = self.links.lock();
        let link = links.entry(to).or_insert_with(|| self.network.clone().link_to(to));
        let _ = link.send((Instant::now() + delay, packet));
    }
}
