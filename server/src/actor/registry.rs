//! Finds the task of an actor of one kind, starting it if there is none, and sends it mail.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::Refusal;
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

use super::mailbox::Mailbox;
use super::messages::{Envelope, Mail, Remote, Request};
use super::supervisor::supervise;
use super::{Actor, Context, Runtime, no_reply, stopping};
use crate::cluster::ClusterEvent;
use crate::ids::{ActorId, ConnectionId, NodeId};
use crate::outbox::{ConnectionHandle, Delivery, ReplyType, Returns};

/// A connection has one request in flight, so only a crowd fills this, and then waits its turn.
const MAILBOX_SIZE: usize = 256;

/// While anyone holds one, its actor stays loaded.
pub(crate) struct ActorRef<A: Actor> {
    pub id: ActorId,
    mailbox: mpsc::Sender<Mail<A>>,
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
        self.mailbox.send(envelope.into()).await.map(|()| ticket).map_err(|_| stopping())
    }

    pub(crate) async fn detach(self, connection: ConnectionId) {
        // This fails only when the server is stopping.
        let _ = self.mailbox.send(Mail::Detach(connection)).await;
    }
}

pub(crate) struct Registry<A: Actor> {
    runtime: Arc<Runtime>,
    new_resources: Box<dyn Fn() -> A::Resources + Send + Sync>,
    loaded: Mutex<BTreeMap<ActorId, ActorRef<A>>>,
    tasks: TaskTracker,
}

impl<A: Actor> Registry<A> {
    pub(crate) fn new(
        runtime: Arc<Runtime>,
        new_resources: impl Fn() -> A::Resources + Send + Sync + 'static,
    ) -> Arc<Self> {
        let (loaded, tasks) = Default::default();
        Arc::new(Self { runtime, new_resources: Box::new(new_resources), loaded, tasks })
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

    /// For an actor that is known to be stored.
    pub(crate) fn start(self: &Arc<Self>, id: ActorId) -> Result<ActorRef<A>, Refusal> {
        let mut loaded = self.loaded.lock();
        if self.tasks.is_closed() {
            return Err(stopping());
        }
        let start = || {
            let (sender, receiver) = mpsc::channel(MAILBOX_SIZE);
            let mailbox = Mailbox { receiver, backlog: Default::default() };
            let cx = Context::new(id, self.runtime.clone(), (self.new_resources)(), mailbox);
            self.tasks.spawn(supervise(self.clone(), Box::new(cx)));
            ActorRef { id, mailbox: sender, runtime: self.runtime.clone() }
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
    pub(crate) async fn receive(self: &Arc<Self>, from: NodeId, json: &str) -> serde_json::Result<()> {
        let (id, message): (ActorId, Remote<A>) = serde_json::from_str(json)?;
        let wants_owner = match &message {
            Remote::Request(_) => true,
            Remote::Subscribers { list, .. } => !list.is_empty(),
            _ => false,
        };
        let actor = if wants_owner { self.start(id).ok() } else { self.loaded.lock().get(&id).cloned() };
        if let Some(actor) = actor
            && let Ok(place) = actor.mailbox.reserve().await
        {
            place.send(match message {
                Remote::Request(envelope) => envelope.into(),
                Remote::Detach(connection) => Mail::Detach(connection),
                message => Mail::Remote(from, Box::new(message)),
            });
            return Ok(());
        }
        let answer = |message: Remote<A>| self.runtime.cluster.send(from, &(id, message));
        match message {
            Remote::Request(envelope) => answer(Remote::NotOwner(Some(envelope))),
            Remote::Subscribers { .. } if wants_owner => answer(Remote::NotOwner(None)),
            Remote::Claimed => answer(Remote::Subscribers { list: Vec::new(), is_last: true }),
            Remote::Batch(batch) => batch.recipients().for_each(|id| answer(Remote::Detach(id))),
            _ => {}
        }
        Ok(())
    }

    pub(crate) async fn notify(&self, event: ClusterEvent) {
        self.send_to_all(|| Mail::Cluster(event)).await;
    }

    pub(crate) async fn notify_clock_jumped(&self) {
        self.send_to_all(|| Mail::ClockJumped).await;
    }

    async fn send_to_all(&self, mail: impl Fn() -> Mail<A>) {
        let actors: Vec<_> = self.loaded.lock().values().cloned().collect();
        for actor in actors {
            let _ = actor.mailbox.send(mail()).await;
        }
    }

    /// Forgets a task that nobody has a use for, which must then end.
    pub(super) fn unload(&self, cx: &Context<A>) -> bool {
        // An `ActorRef` is handed out under this lock, so none can appear between the check and the removal.
        let mut loaded = self.loaded.lock();
        cx.mailbox.is_unused() && !cx.subscribers.any_remote() && loaded.remove(&cx.id).is_some()
    }

    /// Returns when every actor has answered its mail and stored a snapshot.
    pub(crate) async fn stop(&self) {
        // `start` checks this under the lock that the next line takes, so no task is missed.
        self.tasks.close();
        self.send_to_all(|| Mail::Stop).await;
        self.tasks.wait().await;
    }
}
