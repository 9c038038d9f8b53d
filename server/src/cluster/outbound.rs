//! Sends to other nodes: whatever is waiting for one goes in one numbered packet.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use tokio::sync::mpsc;
use tokio::time::{MissedTickBehavior, interval};

use super::peers::{HEARTBEAT, Peers};
use crate::ids::NodeId;
use crate::tasks;

const MESSAGES_QUEUED: usize = 16 * 1024;
/// A packet is closed before it would pass this, unless it holds one message alone.
const PACKET_BYTES: usize = 256 * 1024;

pub(super) struct Outbound {
    queue: mpsc::Sender<(NodeId, String)>,
    has_dropped: Arc<AtomicBool>,
}

struct Sender {
    peers: Arc<Peers>,
    /// The next packet's, for each node.
    numbers: BTreeMap<NodeId, u64>,
}

impl Outbound {
    pub(super) fn start(peers: Arc<Peers>) -> Self {
        let ((queue, messages), has_dropped) = (mpsc::channel(MESSAGES_QUEUED), Arc::<AtomicBool>::default());
        tasks::spawn(Sender { peers, numbers: BTreeMap::new() }.run(messages, has_dropped.clone()));
        Self { queue, has_dropped }
    }

    pub(super) fn send(&self, to: NodeId, message: &impl Serialize) {
        let json = serde_json::to_string(message).expect("a message serialises");
        if self.queue.try_send((to, json)).is_err() {
            self.has_dropped.store(true, Ordering::Relaxed);
        }
    }
}

impl Sender {
    async fn run(mut self, mut messages: mpsc::Receiver<(NodeId, String)>, has_dropped: Arc<AtomicBool>) {
        let (mut heartbeat, mut waiting) = (interval(HEARTBEAT), Vec::new());
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let mut packets = BTreeMap::<NodeId, String>::new();
            tokio::select! {
                biased;
                _ = heartbeat.tick() => {
                    let everyone = self.peers.others().into_iter().chain([self.peers.lease.node]);
                    packets.extend(everyone.map(|node| (node, String::new())));
                }
                count = messages.recv_many(&mut waiting, MESSAGES_QUEUED) => if count == 0 { return },
            }
            let has_dropped = has_dropped.swap(false, Ordering::Relaxed);
            for (to, json) in waiting.drain(..) {
                let body = packets.entry(to).or_default();
                if !body.is_empty() && body.len() + json.len() > PACKET_BYTES {
                    self.post(to, &std::mem::take(body)).await;
                }
                body.extend([if body.is_empty() { "" } else { "," }, &json]);
            }
            for (to, body) in packets {
                self.post(to, &body).await;
            }
            // A gap after the loss, so that what mends it is not lost too.
            if has_dropped {
                self.numbers.values_mut().for_each(|number| *number += 1);
            }
        }
    }

    async fn post(&mut self, to: NodeId, body: &str) {
        let number = self.numbers.entry(to).or_default();
        *number += 1;
        self.peers.bus.publish(to, format!("[{},{number},[{body}]]", self.peers.lease.node)).await;
    }
}
