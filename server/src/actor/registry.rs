//! Finds the task of an actor of one kind, starting it if there is none, and sends it mail.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::{Code, Refusal};
use parking_lot::Mutex;

use tokio::time::timeout;
use tokio_util::task::TaskTracker;

use super::mailbox::{MailSender, mailbox};
use super::messages::{Envelope, Mail, Remote, Request, UnreadRequest};
use super::remote_batch::RemoteBatch;
use super::supervisor::supervise;
use super::{Actor, Context, Runtime, no_reply, stopping, too_busy};
use crate::cluster::ClusterEvent;
use crate::ids::{ActorId, ConnectionId, NodeId};
use crate::outbox::{ConnectionHandle, Delivery, ReplyType, Returns};

use crate::tasks::in_this_process;

/// While anyone holds one, its actor stays loaded.
pub(crate) struct ActorRef<A: Actor> {
    pub id: ActorId,
    mailbox: Arc<MailSender<A>>,
    runtime: Arc<Runtime>,
}

impl<A: Actor> Clone for ActorRef<A> {
    fn clone(&self) -> Self {
        Self { id: self.id, mailbox: self.mailbox.clone(), runtime: self.runtime.clone() }
    }
}

impl<A: Actor> ActorRef<A> {
    /// Returns the ticket that the reply will carry to the connection's outbox.
    pub(crate) async fn send(
        &self,
        from: &mut ConnectionHandle,
        request: A::Request,
    ) -> Result<u32, Refusal> {
        self.post(from, Request::Handle(request)).await
    }

    async fn post(&self, from: &mut ConnectionHandle, request: Request<A::Request>) -> Result<u32, Refusal> {
        let (ticket, posted) = (from.next_ticket(), self.runtime.clock.now());
        let envelope = Envelope { from: from.id, ticket, posted, request };
        self.mailbox.send_local(envelope).await.then_some(ticket).ok_or_else(stopping)
    }

    pub(crate) fn detach(self, connection: ConnectionId) {
        self.tell(Mail::Detach(connection));
    }

    fn tell(&self, mail: Mail<A>) {
        // This fails only when the server is stopping.
        let _ = self.mailbox.send(mail, None);
    }
}

pub(crate) struct Registry<A: Actor> {
    runtime: Arc<Runtime>,
    new_resources: Box<dyn Fn() -> A::Resources + Send + Sync>,
    loaded: Mutex<BTreeMap<ActorId, ActorRef<A>>>,
    /// Those among them that this node owns.
    pub(super) owned: Mutex<BTreeSet<ActorId>>,
    tasks: TaskTracker,
}

impl<A: Actor> Registry<A> {
    pub(crate) fn new(
        runtime: Arc<Runtime>,
        new_resources: impl Fn() -> A::Resources + Send + Sync + 'static,
    ) -> Arc<Self> {
        let (loaded, owned, tasks) = Default::default();
        Arc::new(Self { runtime, new_resources: Box::new(new_resources), loaded, owned, tasks })
    }

    pub(crate) fn is_loaded(&self, id: ActorId) -> bool {
        self.loaded.lock().contains_key(&id)
    }

    pub(crate) fn loaded(&self) -> Vec<ActorId> {
        self.loaded.lock().keys().copied().collect()
    }

    pub(crate) fn count_loaded(&self) -> usize {
        self.loaded.lock().len()
    }

    pub(crate) fn owned(&self) -> Vec<ActorId> {
        self.owned.lock().iter().copied().collect()
    }

    /// Asks an actor that this node owns to move to another.
    pub(crate) fn hand_over(&self, id: ActorId, to: NodeId) {
        self.loaded.lock().get(&id).into_iter().for_each(|actor| actor.tell(Mail::HandOver(to)));
    }

    /// For an actor that is known to be stored.
    pub(crate) fn start(self: &Arc<Self>, id: ActorId) -> Result<ActorRef<A>, Refusal> {
        let mut loaded = self.loaded.lock();
        if self.tasks.is_closed() {
            return Err(stopping());
        }
        let start = || {
            let (sender, mailbox) = mailbox();
            let cx = Context::new(id, self.runtime.clone(), (self.new_resources)(), mailbox);
            self.tasks.spawn(in_this_process(supervise(self.clone(), Box::new(cx))));
            ActorRef { id, mailbox: Arc::new(sender), runtime: self.runtime.clone() }
        };
        Ok(loaded.entry(id).or_insert_with(start).clone())
    }

    /// Asks and waits, for a caller with no socket.
    pub(crate) async fn call<T: ReplyType>(
        self: &Arc<Self>,
        id: ActorId,
        request: impl FnOnce(Returns<T>) -> A::Request,
        within: Duration,
    ) -> Result<T, Refusal> {
        self.post_and_wait(id, Request::Handle(request(Returns::new())), within).await
    }

    /// Erases the actor for good, if it has no subscriber and is still at this `seq`.
    pub(crate) async fn expire(
        self: &Arc<Self>,
        id: ActorId,
        seq: u64,
        within: Duration,
    ) -> Result<(), Refusal> {
        self.post_and_wait(id, Request::Expire(seq, Returns::new()), within).await
    }

    async fn post_and_wait<T: ReplyType>(
        self: &Arc<Self>,
        id: ActorId,
        request: Request<A::Request>,
        within: Duration,
    ) -> Result<T, Refusal> {
        let (actor, mut caller) = (self.start(id)?, self.runtime.connections.register());
        let call = async {
            actor.post(&mut caller, request).await?;
            loop {
                if let Delivery::Reply { reply, .. } = caller.outbox.pop().await {
                    return reply.map(T::from_reply);
                }
            }
        };
        timeout(within, call).await.unwrap_or(Ok(None))?.ok_or_else(no_reply::<A>)
    }

    /// Hands another node's message to its actor's task, or answers for a task that there is no reason to start.
    pub(crate) fn receive(self: &Arc<Self>, from: NodeId, json: &str) -> serde_json::Result<()> {
        let answer = |id, message: Remote<A>| self.runtime.cluster.send(from, &(id, message));
        let refuse = |id, to, ticket, why| answer(id, Remote::Batch(RemoteBatch::refusal(to, ticket, why)));
        let (id, message): (ActorId, Remote<A>) = serde_json::from_str(json).inspect_err(|_| {
            if let Ok((id, UnreadRequest::Request { from, ticket })) = serde_json::from_str(json) {
                let why = format!("The {}'s server is too old for that, so nothing was done.", A::NAME);
                refuse(id, from, ticket, Refusal::new(Code::Unavailable, why));
            }
        })?;
        let wants_owner = match &message {
            Remote::Request(_) | Remote::Handover(_) => true,
            Remote::Subscribers { list, .. } => !list.is_empty(),
            _ => false,
        };
        let actor = if wants_owner { self.start(id).ok() } else { self.loaded.lock().get(&id).cloned() };
        let mut room = None;
        if let (Some(actor), Remote::Request(envelope)) = (&actor, &message) {
            room = actor.mailbox.remote_room();
            if room.is_none() {
                refuse(id, envelope.from, envelope.ticket, too_busy::<A>());
                return Ok(());
            }
        }
        let mail = match message {
            Remote::Request(envelope) => envelope.into(),
            Remote::Detach(connection) => Mail::Detach(connection),
            message => Mail::Remote(from, Box::new(message)),
        };
        let unsent = match actor {
            Some(actor) => actor.mailbox.send(mail, room).err(),
            None => Some(mail),
        };
        match unsent {
            Some(Mail::Request(envelope)) => answer(id, Remote::NotOwner(Some(*envelope))),
            Some(Mail::Remote(_, message)) => match *message {
                Remote::Subscribers { .. } | Remote::Handover(_) if wants_owner => {
                    answer(id, Remote::NotOwner(None))
                }
                Remote::Claimed => answer(id, Remote::Subscribers { list: Vec::new(), is_last: true }),
                Remote::Batch(batch) => batch.recipients().for_each(|to| answer(id, Remote::Detach(to))),
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn notify(&self, event: ClusterEvent) {
        self.tell_all(|| Mail::Cluster(event));
    }

    pub(crate) fn notify_clock_jumped(&self) {
        self.tell_all(|| Mail::ClockJumped);
    }

    fn tell_all(&self, mail: impl Fn() -> Mail<A>) {
        self.loaded.lock().values().for_each(|actor| actor.tell(mail()));
    }

    /// Forgets a task that nobody has a use for, which must then end.
    pub(super) fn unload(&self, cx: &Context<A>) -> bool {
        // An `ActorRef` is handed out under this lock, so none can appear between the check and the removal.
        let mut loaded = self.loaded.lock();
        let is_unused = loaded.get(&cx.id).is_some_and(|actor| Arc::strong_count(&actor.mailbox) == 1);
        is_unused && cx.mailbox.is_empty() && !cx.subscribers.any_remote() && loaded.remove(&cx.id).is_some()
    }

    /// Returns when every actor has answered its mail and stored a snapshot.
    pub(crate) async fn stop(&self) {
        // `start` checks this under the lock that the next line takes, so no task is missed.
        self.tasks.close();
        self.tell_all(|| Mail::Stop);
        self.tasks.wait().await;
    }
}
