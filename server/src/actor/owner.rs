//! The role of the node that has an actor: drain the mailbox, decide, commit once, and only then send anything.

use std::pin::pin;
use std::time::Duration;

use cardroom_games::Moment;
use tokio::time::{Instant, sleep_until, timeout_at};

use super::messages::{Envelope, Mail, Remote, Request};
use super::{Actor, Context, Disruption, Recipient, Registry, UNLOAD_AFTER};
use crate::cluster::ClusterEvent;
use crate::ids::{ConnectionId, NodeId};
use crate::outbox::{HeldDeliveries, Lenient};
use crate::store::StoreError;

const MAIL_A_COMMIT: usize = 1024;
/// After a takeover. A subscriber who is named later counts as away until then.
const SUBSCRIBERS_NAMED_WITHIN: Duration = Duration::from_millis(400);

/// Why the actor in memory is thrown away.
pub(super) enum Fault {
    Store(StoreError),
    /// Another node may have become the owner.
    Doubt,
    /// It has expired.
    Erased,
    Panicked,
    /// It is damaged or from a newer version, and has been released in case another node can read it.
    Unreadable,
}

pub(super) enum OwnerEnd {
    /// The actor is unloaded, or the server is stopping.
    Finished,
    /// Everything is stored and answered, and this node is to have the actor.
    HandOver(NodeId),
}

pub(super) struct Owner<A> {
    actor: A,
    /// Of the claim that this copy rests on, and of the lease that the claim was made under.
    epoch: u64,
    term: Option<u64>,
    steps_since_snapshot: usize,
    /// Set while there is no subscriber.
    unload_at: Option<Moment>,
    successor: Option<NodeId>,
}

impl<A: Actor> Owner<A> {
    /// Claims the actor in the store.
    pub(super) async fn load(cx: &mut Context<A>, was_relay: bool) -> Result<Box<Self>, Fault> {
        let term = cx.runtime.journals.term();
        let journal = cx.runtime.journals.load(cx.id).await.map_err(Fault::Store)?.ok_or(Fault::Erased)?;
        if journal.is_inherited || was_relay {
            gather_subscribers(cx).await;
        }
        let mut actor = match A::load(&journal, cx.read_clock()) {
            Ok(actor) => actor,
            Err(why) => {
                tracing::error!(id = %cx.id, %why, "a {} cannot be loaded", A::NAME);
                let _ = cx.runtime.journals.release(cx.id, journal.epoch, None).await;
                return Err(Fault::Unreadable);
            }
        };
        cx.inheritance.take().into_iter().for_each(|transient| actor.inherit(cx, *transient));
        let (epoch, steps_since_snapshot) = (journal.epoch, journal.steps.len());
        let unload_at = cx.subscribers.is_empty().then_some(cx.now + UNLOAD_AFTER);
        let mut owner =
            Box::new(Self { actor, epoch, term, steps_since_snapshot, unload_at, successor: None });
        owner.commit_and_release(cx, false).await?;
        Ok(owner)
    }

    pub(super) async fn serve(
        &mut self,
        cx: &mut Context<A>,
        registry: &Registry<A>,
    ) -> Result<OwnerEnd, Fault> {
        let mut alarm = pin!(sleep_until(Instant::now()));
        loop {
            let wake_at = self.actor.deadline(cx).into_iter().chain(self.unload_at).min();
            if let Some(at) = wake_at.map(|at| cx.clock.instant(at)).filter(|&at| at != alarm.deadline()) {
                alarm.as_mut().reset(at);
            }
            let first = tokio::select! {
                biased;
                () = self.actor.job_finished() => cx.mailbox.try_next(),
                mail = cx.mailbox.next() => Some(mail),
                () = &mut alarm, if wake_at.is_some() => None,
            };
            let is_idle = Box::pin(self.serve_batch(cx, first)).await?;
            if cx.is_stopping || (is_idle && registry.unload(cx)) {
                return Ok(OwnerEnd::Finished);
            }
            if let Some(successor) = self.successor {
                return Ok(OwnerEnd::HandOver(successor));
            }
        }
    }

    pub(super) async fn hand_over(self, cx: &mut Context<A>, to: NodeId) -> Result<(), Fault> {
        cx.runtime.journals.release(cx.id, self.epoch, Some(to)).await.map_err(Fault::Store)?;
        cx.send(to, Remote::Handover(Lenient(Some(self.actor.into_transient()))));
        Ok(())
    }

    /// Returns whether the actor has had no subscriber for long enough to unload.
    async fn serve_batch(&mut self, cx: &mut Context<A>, first: Option<Mail<A>>) -> Result<bool, Fault> {
        // After a freeze, another node may have gone on. Even a read or a refusal could then be wrong.
        if self.term.is_none() || cx.runtime.journals.term() != self.term {
            first.into_iter().for_each(|mail| cx.mailbox.backlog.push_front(mail));
            return Err(Fault::Doubt);
        }
        // A fault costs nobody their turn: time-outs wait until a while after the store is known to work again.
        if cx.is_recovering {
            cx.is_recovering = first.is_some() || cx.runtime.health.check().await.is_err();
            self.actor.recover(cx.read_clock(), Disruption::Outage { announce: first.is_none() });
        }
        self.drain(cx, first).await?;
        self.actor.advance(cx.read_clock());

        let is_deserted = cx.subscribers.is_empty();
        let is_idle = self.unload_at.take_if(|at| !is_deserted || *at <= cx.now).is_some() && is_deserted;
        if is_deserted && self.unload_at.is_none() {
            self.unload_at = Some(cx.now + self.actor.unload_after(cx));
        }
        self.commit_and_release(cx, is_idle || cx.is_stopping || self.successor.is_some()).await?;
        Ok(is_idle)
    }

    async fn drain(&mut self, cx: &mut Context<A>, mut next: Option<Mail<A>>) -> Result<(), Fault> {
        let mut count = 0;
        while let Some(mail) = next {
            cx.read_clock();
            match mail {
                Mail::Request(envelope) => self.handle(cx, *envelope, count == 0).await?,
                Mail::Detach(connection) => self.detach(cx, connection),
                Mail::Remote(from, message) => match *message {
                    Remote::Subscribers { list, .. } => Box::pin(self.attach(cx, list)).await,
                    Remote::Handover(Lenient(Some(transient))) => self.actor.inherit(cx, transient),
                    // Only the store can say whether that claim is older than this node's.
                    Remote::Claimed => {
                        (self.term, cx.claimant) = (None, Some(from));
                        cx.mailbox.backlog.push_front(Mail::Cluster(ClusterEvent::Lapsed));
                        return Ok(());
                    }
                    message => cx.misdirected(from, message),
                },
                Mail::Cluster(event) => self.follow_cluster(cx, event),
                Mail::ClockJumped => self.actor.recover(cx, Disruption::ClockJumped),
                Mail::HandOver(to) => self.successor = Some(to),
                Mail::Stop => cx.is_stopping = true,
            }
            count += 1;
            // A snapshot that a request asks for is of the state that it left.
            next =
                (count < MAIL_A_COMMIT && !cx.batch.wants_snapshot).then(|| cx.mailbox.try_next()).flatten();
        }
        Ok(())
    }

    async fn handle(
        &mut self,
        cx: &mut Context<A>,
        envelope: Envelope<A>,
        is_first: bool,
    ) -> Result<(), Fault> {
        let from = match cx.subscribers.get(envelope.from) {
            Some((from, _)) => Some(from.clone()),
            // Its node's list of subscribers was lost. This brings another, and then the request again.
            None if !cx.is_local(&envelope) && envelope.refusal_for_outsider().is_some() => {
                cx.send(envelope.from.node, Remote::NotOwner(Some(envelope)));
                return Ok(());
            }
            None => Recipient::find(&cx.runtime, envelope.from),
        };
        // The connection closed while its request waited.
        let Some(from) = from else { return Ok(()) };
        cx.batch.begin_request(from.clone(), envelope.ticket);
        let seq = self.actor.seq();
        let reply = match envelope.request {
            Request::Handle(request) => self.actor.handle(cx, from, request).await,
            // No mail is read meanwhile, so nobody can subscribe to an actor that is half gone.
            Request::Expire(unused_at, done) if unused_at == seq && is_first && cx.subscribers.is_empty() => {
                while !cx.runtime.journals.erase_table(cx.id, self.epoch).await.map_err(Fault::Store)? {}
                tracing::debug!(id = %cx.id, "expired");
                cx.batch.reply(Ok(done.with(())), true);
                cx.release();
                return Err(Fault::Erased);
            }
            // It is in use after all, and a fresh snapshot says so.
            Request::Expire(_, done) => {
                cx.batch.wants_snapshot = true;
                Ok(done.with(()))
            }
        };
        cx.batch.reply(reply, self.actor.seq() != seq);
        Ok(())
    }

    async fn attach(&mut self, cx: &mut Context<A>, list: Vec<(ConnectionId, A::Subscriber)>) {
        let connections: Vec<_> = list.iter().map(|&(id, _)| id).collect();
        for (id, subscriber) in list {
            if cx.subscribers.get(id).is_none() {
                // First, since their node does not name them again if the store fails.
                cx.subscribers.keep(Recipient::remote(id), subscriber.clone());
                self.actor.attached(cx, Recipient::remote(id), subscriber).await;
            }
        }
        self.actor.recover(cx, Disruption::Gap(&connections));
    }

    fn detach(&mut self, cx: &mut Context<A>, connection: ConnectionId) {
        if let Some(subscriber) = cx.subscribers.forget(connection) {
            self.actor.detached(cx, subscriber);
        }
    }

    fn follow_cluster(&mut self, cx: &mut Context<A>, event: ClusterEvent) {
        let (ClusterEvent::Gap(node) | ClusterEvent::Silent(node) | ClusterEvent::Gone(node)) = event else {
            return;
        };
        if let ClusterEvent::Gone(_) = event {
            cx.give_up_on(node);
        }
        let connections: Vec<_> = cx.subscribers.ids().filter(|id| id.node == node).collect();
        match event {
            _ if connections.is_empty() => {}
            ClusterEvent::Gap(_) => self.actor.recover(cx, Disruption::Gap(&connections)),
            ClusterEvent::Silent(_) => self.actor.recover(cx, Disruption::Outage { announce: true }),
            _ => {
                self.actor.recover(cx, Disruption::Outage { announce: false });
                connections.into_iter().for_each(|connection| self.detach(cx, connection));
            }
        }
    }

    async fn commit_and_release(&mut self, cx: &mut Context<A>, is_last: bool) -> Result<(), Fault> {
        self.steps_since_snapshot += cx.batch.commit.steps.len();
        let is_unloading = is_last && self.steps_since_snapshot > 0;
        if is_unloading
            || cx.batch.wants_snapshot
            || self.steps_since_snapshot >= self.actor.steps_a_snapshot()
        {
            cx.batch.commit.snapshot = Some(self.actor.snapshot(cx.clock.wall_time()));
            self.steps_since_snapshot = 0;
        }
        self.actor.before_commit(cx, is_unloading);
        let mut commit = cx.batch.take_commit();
        let mut unsent = None;
        if !commit.is_empty() {
            let (began, lent) = (Instant::now(), cx.batch.lend_deliveries());
            (commit.epoch, commit.deliveries) = (self.epoch, lent.clone());
            let outcome = cx.runtime.journals.commit(commit).await;
            match lent.map(HeldDeliveries::take_back) {
                // The store has sent them, so the commit stands even if the wait for it ran out meanwhile.
                Some(None) => {}
                taken => unsent = outcome.map(|()| taken.flatten()).map_err(Fault::Store)?,
            }
            cx.runtime.metrics.committed(began.elapsed());
            cx.is_recovering = false;
        }
        self.actor.after_commit(cx);
        unsent.into_iter().flatten().for_each(|(outbox, delivery)| outbox.write_or_push(delivery));
        cx.release();
        Ok(())
    }
}

/// Comes before an actor that was taken over is loaded, so that nobody who stayed is taken to have gone.
async fn gather_subscribers<A: Actor>(cx: &mut Context<A>) {
    let (mut awaited, give_up_at) =
        (cx.runtime.cluster.reachable(), Instant::now() + SUBSCRIBERS_NAMED_WITHIN);
    cx.runtime.cluster.send_to_all(&(cx.id, Remote::<A>::Claimed));
    while !awaited.is_empty()
        && let Ok(Some(mail)) = timeout_at(give_up_at, cx.mailbox.next_new()).await
    {
        match mail {
            Mail::Remote(from, message) => match *message {
                Remote::Subscribers { list, is_last } => {
                    cx.keep_subscribers(list);
                    awaited.retain(|&node| node != from || !is_last);
                }
                message => cx.mailbox.backlog.push_back(Mail::Remote(from, Box::new(message))),
            },
            Mail::Cluster(ClusterEvent::Gone(node)) => {
                awaited.remove(&node);
                cx.give_up_on(node);
                cx.subscribers.forget_node(node);
            }
            mail => cx.mailbox.backlog.push_back(mail),
        }
    }
}
