//! What an actor's task keeps in every role and through every reload, and how it sends.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use cardroom_games::Moment;
use cardroom_protocol::Refusal;

use super::batch::Batch;
use super::mailbox::Mailbox;
use super::messages::{Envelope, Remote};
use super::remote_batch::Packer;
use super::{Actor, Recipient, Runtime, Subscribers, no_reply, out_of_reach};
use crate::clock::Clock;
use crate::ids::{ActorId, ConnectionId, NodeId};
use crate::outbox::{Delivery, Reply};

/// A request that no owner has within this long is refused, so that it cannot act after its connection has given up.
const SEND_WITHIN: Duration = Duration::from_secs(3);

pub(crate) struct Context<A: Actor> {
    pub id: ActorId,
    pub runtime: Arc<Runtime>,
    /// The actor's own, which it may set ahead.
    pub clock: Clock,
    /// By that clock, when the runtime last called the actor.
    pub now: Moment,
    pub resources: A::Resources,
    pub subscribers: Subscribers<A::Subscriber>,
    pub batch: Batch,
    /// The newest `seq` that every subscriber has been sent. The runtime clears it when that is in doubt.
    pub sent_seq: Option<u64>,
    /// Keeps a step that cannot be stored from being retried in a tight loop.
    pub timers_held_until: Moment,
    pub is_stopping: bool,
    /// Nothing has been stored since a storage fault, so requests may still be failing.
    pub(super) is_recovering: bool,
    /// A node that says it is the owner. It is believed if the store cannot be asked.
    pub(super) claimant: Option<NodeId>,
    pub(super) mailbox: Mailbox<A>,
    /// What came with a handover, until the actor is loaded.
    pub(super) inheritance: Option<Box<A::Transient>>,
    /// The requests from this node that another has yet to answer: one for each connection at most.
    pub(super) forwarded: BTreeMap<ConnectionId, Forwarded>,
}

pub(super) struct Forwarded {
    pub ticket: u32,
    pub to: NodeId,
    pub posted: Moment,
}

impl<A: Actor> Context<A> {
    pub(super) fn new(
        id: ActorId,
        runtime: Arc<Runtime>,
        resources: A::Resources,
        mailbox: Mailbox<A>,
    ) -> Self {
        Self {
            id,
            clock: runtime.clock.clone(),
            now: Moment(0),
            runtime,
            resources,
            subscribers: Subscribers::new(),
            batch: Batch::new(id),
            sent_seq: None,
            timers_held_until: Moment(0),
            is_stopping: false,
            is_recovering: false,
            claimant: None,
            inheritance: None,
            forwarded: BTreeMap::new(),
            mailbox,
        }
    }

    pub(super) fn read_clock(&mut self) -> &mut Self {
        self.now = self.clock.now();
        self
    }

    pub(super) fn is_local(&self, envelope: &Envelope<A>) -> bool {
        envelope.from.node == self.runtime.cluster.node
    }

    /// For a request from this node.
    pub(super) fn is_late(&self, envelope: &Envelope<A>) -> bool {
        self.runtime.clock.now().since(envelope.posted) >= SEND_WITHIN
    }

    pub(super) fn send(&self, to: NodeId, message: Remote<A>) {
        self.runtime.cluster.send(to, &(self.id, message));
    }

    /// Sends what the batch holds. Other nodes are told, with their deliveries, how their subscribers have changed.
    pub(super) fn release(&mut self) {
        let (mut packers, node) = (BTreeMap::<_, Packer<_>>::new(), self.runtime.cluster.node);
        for (id, subscriber) in self.subscribers.keep_changes().filter(|(id, _)| id.node != node) {
            packers.entry(id.node).or_default().add_subscriber(id, subscriber.cloned());
        }
        let is_few = self.batch.has_few_deliveries();
        for (Recipient { id, outbox }, delivery) in self.batch.take_deliveries() {
            match outbox {
                Some(outbox) if is_few => outbox.write_or_push(delivery),
                Some(outbox) => outbox.push(delivery),
                None => packers.entry(id.node).or_default().add(id, delivery),
            }
        }
        for (node, packer) in packers {
            packer.finish().for_each(|batch| self.send(node, Remote::Batch(batch)));
        }
    }

    /// For while nothing else is in the batch.
    pub(super) fn refuse(&mut self, envelope: &Envelope<A>, refusal: Refusal) {
        if let Some(to) = Recipient::find(&self.runtime, envelope.from) {
            self.batch.hold(&to, Delivery::Reply { ticket: envelope.ticket, reply: Err(refusal) });
            self.release();
        }
    }

    /// A reply to a connection on this node, which waits for no commit here.
    fn deliver(&self, to: ConnectionId, ticket: u32, reply: Result<Reply, Refusal>) {
        if let Some(outbox) = self.runtime.connections.outbox(to) {
            outbox.push(Delivery::Reply { ticket, reply });
        }
    }

    /// For a forwarded request that is answered or returned. False if it had been given up.
    pub(super) fn settle(&mut self, from: ConnectionId, ticket: u32) -> bool {
        let is_awaited = self.forwarded.get(&from).is_some_and(|it| it.ticket == ticket);
        is_awaited && self.forwarded.remove(&from).is_some()
    }

    /// Spares connections the wait for replies from a node that has died. One that is stopping still sends them.
    pub(super) fn give_up_on(&mut self, node: NodeId) {
        if !self.runtime.cluster.is_stopping(node) {
            let lost: Vec<_> = self.forwarded.extract_if(.., |_, it| it.to == node).collect();
            lost.into_iter().for_each(|(from, it)| self.deliver(from, it.ticket, Err(no_reply::<A>())));
        }
    }

    /// Tells the nodes whose connections were subscribed here to find the new owner.
    pub(super) fn dismiss_other_nodes(&mut self) {
        let nodes =
            self.subscribers.ids().map(|id| id.node).filter(|&node| node != self.runtime.cluster.node);
        for node in BTreeSet::from_iter(nodes) {
            self.subscribers.forget_node(node);
            self.send(node, Remote::NotOwner(None));
        }
    }

    /// Deals with a message that was meant for a role that this task does not have.
    pub(super) fn misdirected(&mut self, from: NodeId, message: Remote<A>) {
        match message {
            Remote::Request(envelope) => self.send(from, Remote::NotOwner(Some(envelope))),
            Remote::Detach(connection) => drop(self.subscribers.forget(connection)),
            Remote::Subscribers { .. } => self.send(from, Remote::NotOwner(None)),
            Remote::NotOwner(envelope) => {
                let Some(envelope) = envelope.filter(|it| self.settle(it.from, it.ticket)) else { return };
                if self.is_late(&envelope) {
                    return self.deliver(envelope.from, envelope.ticket, Err(out_of_reach::<A>()));
                }
                self.mailbox.backlog.push_back(envelope.into());
            }
            // A former owner's replies stand, but not its word on who has subscribed or left.
            Remote::Batch(batch) => {
                let changed: BTreeSet<_> = batch.subscribers.iter().map(|&(id, _)| id).collect();
                for (to, delivery) in batch.unpack(&mut Vec::new()) {
                    match delivery {
                        Delivery::Reply { ticket, reply } => {
                            self.settle(to, ticket);
                            self.deliver(
                                to,
                                ticket,
                                if changed.contains(&to) { Err(no_reply::<A>()) } else { reply },
                            );
                        }
                        // Connecting again is always safe, and it may not be told twice.
                        Delivery::Closing(why) => self
                            .runtime
                            .connections
                            .outbox(to)
                            .into_iter()
                            .for_each(|it| it.push(Delivery::Closing(why))),
                        _ => {}
                    }
                }
            }
            Remote::Claimed | Remote::Handover(_) => {}
        }
    }

    /// For while the actor is not loaded. Loading it will bring them up to date.
    pub(super) fn keep_subscribers(&mut self, list: Vec<(ConnectionId, A::Subscriber)>) {
        self.sent_seq = None;
        list.into_iter()
            .for_each(|(id, subscriber)| self.subscribers.keep(Recipient::remote(id), subscriber));
    }
}
