//! The role of a node while another has the actor: it passes requests on, and hands out what comes back.
//!
//! It keeps the subscribers that are on this node, so that it can name them to a new owner, or become that owner.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, timeout_at};

use super::context::Forwarded;
use super::messages::{Envelope, Mail, Remote};
use super::remote_batch::RemoteBatch;
use super::{Actor, Context, Recipient, Registry, out_of_reach};
use crate::cluster::ClusterEvent;
use crate::ids::NodeId;
use crate::outbox::{Delivery, Lenient, SharedPart};

const RETRY_EVERY: Duration = Duration::from_millis(40);
const CHECK_EVERY: Duration = Duration::from_secs(1);
/// When this node stops: how long the replies that are on their way get.
const LAST_REPLIES: Duration = Duration::from_millis(150);
/// By then no connection waits for a reply.
const GIVEN_UP_AFTER: Duration = Duration::from_secs(5);
const SUBSCRIBERS_A_MESSAGE: usize = 1000;

/// It outlasts a change of owner.
pub(super) struct Relay<A: Actor> {
    /// Requests that no owner has read.
    held: VecDeque<Envelope<A>>,
    shared_parts: Vec<Arc<SharedPart>>,
}

pub(super) enum RelayEnd {
    Finished,
    OwnerInDoubt,
}

impl<A: Actor> Default for Relay<A> {
    fn default() -> Self {
        Self { held: VecDeque::new(), shared_parts: Vec::new() }
    }
}

impl<A: Actor> Relay<A> {
    pub(super) async fn run(
        &mut self,
        cx: &mut Context<A>,
        registry: &Registry<A>,
        mut owner: NodeId,
    ) -> RelayEnd {
        (cx.sent_seq, cx.is_recovering, cx.inheritance) = (None, false, None);
        cx.dismiss_other_nodes();
        if !cx.subscribers.is_empty() {
            name_subscribers(cx, owner);
        }
        // Set once the owner is in doubt. The pause keeps a handover from being polled in a tight loop.
        let (mut ask_again_at, mut stop_at) = (None, cx.is_stopping.then(Instant::now));
        let mut check_at = Instant::now() + CHECK_EVERY;
        let end = loop {
            self.send_held(cx, Some(owner).filter(|_| ask_again_at.is_none()));
            let retry_at = (!self.held.is_empty()).then(|| Instant::now() + RETRY_EVERY);
            let wake_at =
                [ask_again_at, stop_at, retry_at].into_iter().flatten().fold(check_at, Instant::min);
            let mail = timeout_at(wake_at, cx.mailbox.next()).await.ok();
            let now = Instant::now();
            match mail {
                Some(Mail::Request(envelope)) if cx.is_local(&envelope) => self.held.push_back(*envelope),
                Some(Mail::Request(envelope)) => {
                    cx.send(envelope.from.node, Remote::NotOwner(Some(*envelope)))
                }
                // If this is lost, the gap that it leaves brings an update, which is answered with another.
                Some(Mail::Detach(connection)) if connection.node == cx.runtime.cluster.node => {
                    cx.subscribers.forget(connection);
                    self.held.retain(|held| held.from != connection);
                    cx.forwarded.remove(&connection);
                    cx.send(owner, Remote::Detach(connection));
                }
                Some(Mail::Remote(from, message)) => match *message {
                    Remote::Batch(batch) if from == owner => self.hand_out(cx, owner, batch),
                    Remote::Claimed => {
                        (owner, ask_again_at) = (from, None);
                        name_subscribers(cx, owner);
                    }
                    Remote::Handover(Lenient(transient)) if stop_at.is_none() => {
                        cx.inheritance = transient.map(Box::new);
                        break RelayEnd::OwnerInDoubt;
                    }
                    Remote::NotOwner(envelope) => {
                        self.held.extend(envelope.filter(|it| cx.settle(it.from, it.ticket)));
                        ask_again_at = ask_again_at.or((from == owner).then_some(now + RETRY_EVERY));
                    }
                    message => cx.misdirected(from, message),
                },
                Some(Mail::Cluster(ClusterEvent::Gap(node))) if node == owner => {
                    self.shared_parts = Vec::new();
                    name_subscribers(cx, owner);
                }
                Some(Mail::Cluster(ClusterEvent::Gone(node))) => {
                    cx.give_up_on(node);
                    ask_again_at = (node == owner).then_some(now).or(ask_again_at);
                }
                Some(Mail::Cluster(ClusterEvent::Lapsed)) => ask_again_at = Some(now),
                Some(Mail::Stop) => (cx.is_stopping, stop_at) = (true, stop_at.or(Some(now + LAST_REPLIES))),
                Some(Mail::Detach(_) | Mail::Cluster(_) | Mail::ClockJumped | Mail::HandOver(_)) | None => {}
            }
            if now >= check_at {
                check_at = now + CHECK_EVERY;
                let now_by_clock = cx.runtime.clock.now();
                cx.forwarded.retain(|_, it| now_by_clock.since(it.posted) < GIVEN_UP_AFTER);
                if registry.unload(cx) {
                    break RelayEnd::Finished;
                }
                ask_again_at = ask_again_at.or((!cx.runtime.cluster.holds_lease(owner)).then_some(now));
            }
            match (stop_at, ask_again_at) {
                (Some(at), _) if at <= now => break RelayEnd::Finished,
                (None, Some(at)) if at <= now => break RelayEnd::OwnerInDoubt,
                (Some(_), _) => ask_again_at = None,
                _ => {}
            }
        };
        self.held.drain(..).rev().for_each(|envelope| cx.mailbox.backlog.push_front(envelope.into()));
        end
    }

    /// To an owner that can be heard, since a frozen one could act on a request long after it was given up on.
    fn send_held(&mut self, cx: &mut Context<A>, owner: Option<NodeId>) {
        let owner = owner.filter(|&owner| cx.runtime.cluster.is_reachable(owner));
        while let Some(envelope) = self.held.pop_front_if(|envelope| owner.is_some() || cx.is_late(envelope))
        {
            let refusal =
                cx.subscribers.get(envelope.from).is_none().then(|| envelope.refusal_for_outsider());
            match (refusal.flatten(), owner.filter(|_| !cx.is_late(&envelope))) {
                (None, Some(owner)) => {
                    let Envelope { from, ticket, posted, .. } = envelope;
                    cx.forwarded.insert(from, Forwarded { ticket, to: owner, posted });
                    cx.send(owner, Remote::Request(envelope));
                }
                (refusal, _) => cx.refuse(&envelope, refusal.unwrap_or_else(out_of_reach::<A>)),
            }
        }
    }

    fn hand_out(&mut self, cx: &mut Context<A>, owner: NodeId, mut batch: RemoteBatch<A::Subscriber>) {
        let mut leavers = Vec::new();
        for (id, subscriber) in std::mem::take(&mut batch.subscribers) {
            match Recipient::find(&cx.runtime, id).zip(subscriber) {
                Some((to, subscriber)) => cx.subscribers.keep(to, subscriber),
                None => leavers.extend(cx.subscribers.forget(id).map(|_| id)),
            }
        }
        let mut strangers = BTreeSet::new();
        for (id, delivery) in batch.unpack(&mut self.shared_parts) {
            if let Delivery::Reply { ticket, .. } = delivery {
                cx.settle(id, ticket);
            }
            let outbox = cx.subscribers.get(id).and_then(|(to, _)| to.outbox.clone());
            let is_update = matches!(delivery, Delivery::Update(_) | Delivery::Club(_));
            if outbox.is_none() && is_update && !leavers.contains(&id) {
                strangers.insert(id);
            } else if let Some(outbox) = outbox.or_else(|| cx.runtime.connections.outbox(id)) {
                outbox.push(delivery);
            }
        }
        // One with a request on its way may be entering, and this would overtake the answer and undo that.
        strangers
            .retain(|&id| !cx.forwarded.contains_key(&id) || cx.runtime.connections.outbox(id).is_none());
        strangers.into_iter().for_each(|id| cx.send(owner, Remote::Detach(id)));
    }
}

fn name_subscribers<A: Actor>(cx: &mut Context<A>, owner: NodeId) {
    // One can close while word of its subscribing is on the way.
    let closed: Vec<_> =
        cx.subscribers.ids().filter(|&id| cx.runtime.connections.outbox(id).is_none()).collect();
    closed.into_iter().for_each(|id| drop(cx.subscribers.forget(id)));
    let mut all = cx.subscribers.iter().map(|(to, subscriber)| (to.id, subscriber.clone()));
    loop {
        let list = all.by_ref().take(SUBSCRIBERS_A_MESSAGE).collect();
        cx.send(owner, Remote::Subscribers { list, is_last: all.len() == 0 });
        if all.len() == 0 {
            return;
        }
    }
}
