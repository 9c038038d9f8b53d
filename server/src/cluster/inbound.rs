//! Acts on what other nodes send, on what they fail to, and on their leases ending.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use async_nats::Subscriber;
use futures_util::StreamExt;
use serde_json::value::RawValue;
use tokio::time::{Instant, interval};

use super::{Known, Message, PULSE, SILENCE};
use crate::admin;
use crate::hall::Hall;
use crate::ids::NodeId;
use crate::store::Membership;
use crate::tables::Upset;

pub(crate) struct Inbound {
    subscription: Subscriber,
    known: Arc<Known>,
    /// Of the latest envelope from each node.
    numbers: HashMap<NodeId, u64>,
    silent: BTreeSet<NodeId>,
    /// Nodes that have said farewell, until the database says so too.
    departed: BTreeSet<NodeId>,
}

impl Inbound {
    pub(super) fn new(subscription: Subscriber, known: Arc<Known>) -> Self {
        Self {
            subscription,
            known,
            numbers: HashMap::new(),
            silent: BTreeSet::new(),
            departed: BTreeSet::new(),
        }
    }

    pub(crate) async fn run(mut self, hall: Arc<Hall>) {
        let (mut changes, mut pulse) = (self.known.membership.clone(), interval(PULSE));
        let mut membership = changes.borrow_and_update().clone();
        loop {
            tokio::select! {
                Some(envelope) = self.subscription.next() => self.open(&hall, &envelope.payload).await,
                Ok(()) = changes.changed() => {
                    let before = std::mem::replace(&mut membership, changes.borrow_and_update().clone());
                    self.follow(&hall, &before, &membership).await;
                }
                _ = pulse.tick() => self.note_silences(&hall, &membership).await,
            }
        }
    }

    async fn open(&mut self, hall: &Arc<Hall>, envelope: &[u8]) {
        let Ok((from, number, messages)) = serde_json::from_slice::<(NodeId, u64, Vec<&RawValue>)>(envelope)
        else {
            return tracing::warn!("a message on this node's subject is not from a cardroom");
        };
        self.known.heard_at.lock().insert(from, Instant::now());
        // The first from a node counts as a gap, which also lets that node hear from this one at once.
        if self.numbers.insert(from, number) != Some(number.wrapping_sub(1)) {
            self.resync(hall, from).await;
        }
        for message in messages {
            match serde_json::from_str(message.get()) {
                Ok(Message::Table(table, note)) => hall.tables.deliver(hall, from, table, note).await,
                Ok(Message::Resync) => hall.tables.upset(Upset::Gap(from)).await,
                Ok(Message::LobbyChanged) => hall.switchboard.lobby_changed(),
                Ok(Message::SanctionsChanged) => {
                    let hall = hall.clone();
                    tokio::spawn(async move { admin::read_sanctions(&hall).await });
                }
                Ok(Message::WhichTables(asked)) => admin::answer_census(hall, from, asked),
                Ok(Message::Tables { asked, tables, is_last }) => {
                    hall.census.note(asked, from, tables, is_last)
                }
                Ok(Message::Farewell) => {
                    self.departed.insert(from);
                    hall.tables.upset(Upset::Gone(from)).await;
                }
                Err(_) => tracing::warn!(%from, "another node sent what this version cannot read"),
            }
        }
    }

    async fn resync(&self, hall: &Hall, node: NodeId) {
        hall.peers().send(node, &Message::Resync);
        hall.switchboard.lobby_changed();
        hall.tables.upset(Upset::Gap(node)).await;
    }

    async fn follow(&mut self, hall: &Hall, before: &Membership, now: &Membership) {
        if now.term != before.term {
            tracing::warn!("this node's lease ran out, so it checks which tables are still its own");
            hall.tables.upset(Upset::Lapsed).await;
        }
        for &node in before.others.difference(&now.others) {
            tracing::info!(%node, "a node has gone");
            self.numbers.remove(&node);
            hall.switchboard.lobby_changed();
            if !self.departed.remove(&node) {
                hall.tables.upset(Upset::Gone(node)).await;
            }
        }
        // It may be one that was given up for gone, and whose players must be let in again.
        for &node in now.others.difference(&before.others) {
            tracing::info!(%node, "a node has joined");
            self.resync(hall, node).await;
        }
    }

    async fn note_silences(&mut self, hall: &Hall, membership: &Membership) {
        let silent: BTreeSet<_> =
            membership.others.iter().copied().filter(|&node| !self.known.is_heard(node)).collect();
        for &node in silent.difference(&self.silent) {
            hall.tables.upset(Upset::Silent(node)).await;
        }
        self.silent = silent;
        // One that lost its lease may have relayed on for a while, and no lease will now say that it has stopped.
        let is_gone =
            |node: &NodeId, at: &mut Instant| !membership.others.contains(node) && at.elapsed() >= SILENCE;
        let gone: Vec<_> = self.known.heard_at.lock().extract_if(is_gone).collect();
        for (node, _) in gone {
            self.numbers.remove(&node);
            hall.tables.upset(Upset::Gone(node)).await;
        }
    }
}
