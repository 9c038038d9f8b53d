//! Sends to other nodes: whatever is waiting for one goes in one numbered envelope.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::mpsc;
use tokio::time::{MissedTickBehavior, interval};

use super::bus::Bus;
use super::{Known, Message, PULSE};
use crate::ids::NodeId;

const MESSAGES_QUEUED: usize = 16 * 1024;
/// An envelope is closed before it would pass this, unless it holds one message alone.
const ENVELOPE_BYTES: usize = 256 * 1024;

pub(super) struct Outbound {
    queue: mpsc::Sender<(NodeId, String)>,
    has_dropped: Arc<AtomicBool>,
}

struct Sender {
    node: NodeId,
    bus: Arc<Bus>,
    /// The next envelope's, for each node.
    numbers: HashMap<NodeId, u64>,
}

impl Outbound {
    pub(super) fn start(node: NodeId, bus: Arc<Bus>, known: Arc<Known>) -> Self {
        let ((queue, messages), has_dropped) = (mpsc::channel(MESSAGES_QUEUED), Arc::<AtomicBool>::default());
        tokio::spawn(Sender { node, bus, numbers: HashMap::new() }.run(messages, known, has_dropped.clone()));
        Self { queue, has_dropped }
    }

    pub(super) fn send(&self, to: NodeId, message: &Message) {
        let json = serde_json::to_string(message).expect("a message serialises");
        if self.queue.try_send((to, json)).is_err() {
            self.has_dropped.store(true, Ordering::Relaxed);
        }
    }
}

impl Sender {
    async fn run(
        mut self,
        mut messages: mpsc::Receiver<(NodeId, String)>,
        known: Arc<Known>,
        has_dropped: Arc<AtomicBool>,
    ) {
        let (mut pulse, mut waiting) = (interval(PULSE), Vec::new());
        pulse.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let mut envelopes = BTreeMap::<NodeId, String>::new();
            tokio::select! {
                _ = pulse.tick() => envelopes.extend(known.all().into_iter().map(|node| (node, String::new()))),
                count = messages.recv_many(&mut waiting, MESSAGES_QUEUED) => if count == 0 { return },
            }
            let has_dropped = has_dropped.swap(false, Ordering::Relaxed);
            for (to, json) in waiting.drain(..) {
                let body = envelopes.entry(to).or_default();
                if !body.is_empty() && body.len() + json.len() > ENVELOPE_BYTES {
                    self.post(to, &std::mem::take(body)).await;
                }
                body.extend([if body.is_empty() { "" } else { "," }, &json]);
            }
            for (to, body) in envelopes {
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
        self.bus.publish(to, format!("[{},{number},[{body}]]", self.node)).await;
    }
}
