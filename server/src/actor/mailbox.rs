//! An actor's mail. Only a request ever waits for room or is turned away, so no actor can hold up its node.
//!
//! Other mail is bounded by its causes: it reports on a connection, a request or a node.

use std::collections::VecDeque;
use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

use super::Actor;
use super::messages::{Envelope, Mail};

/// A connection has one request in flight, so only a crowd fills this, and then waits its turn.
const LOCAL_REQUESTS: usize = 256;
/// These cannot wait anywhere else, so there is room for the largest crowd.
const REMOTE_REQUESTS: usize = 16 * 1024;

type Posted<A> = (Mail<A>, Option<OwnedSemaphorePermit>);

pub(super) struct MailSender<A: Actor> {
    sender: mpsc::UnboundedSender<Posted<A>>,
    local_room: Arc<Semaphore>,
    remote_room: Arc<Semaphore>,
}

pub(super) struct Mailbox<A: Actor> {
    receiver: mpsc::UnboundedReceiver<Posted<A>>,
    /// Mail that was put aside. It comes first.
    pub backlog: VecDeque<Mail<A>>,
}

pub(super) fn mailbox<A: Actor>() -> (MailSender<A>, Mailbox<A>) {
    let (sender, receiver) = mpsc::unbounded_channel();
    let [local_room, remote_room] = [LOCAL_REQUESTS, REMOTE_REQUESTS].map(Semaphore::new).map(Arc::new);
    (MailSender { sender, local_room, remote_room }, Mailbox { receiver, backlog: VecDeque::new() })
}

impl<A: Actor> MailSender<A> {
    /// The mail comes back if the task has ended.
    pub(super) fn send(&self, mail: Mail<A>, room: Option<OwnedSemaphorePermit>) -> Result<(), Mail<A>> {
        self.sender.send((mail, room)).map_err(|unsent| unsent.0.0)
    }

    /// False if the task has ended.
    pub(super) async fn send_local(&self, envelope: Envelope<A>) -> bool {
        let room = self.local_room.clone().acquire_owned().await;
        self.send(envelope.into(), room.ok()).is_ok()
    }

    pub(super) fn remote_room(&self) -> Option<OwnedSemaphorePermit> {
        self.remote_room.clone().try_acquire_owned().ok()
    }
}

impl<A: Actor> Mailbox<A> {
    /// Passes over the backlog. None once the mailbox is closed and empty. Safe to cancel.
    pub(super) async fn next_new(&mut self) -> Option<Mail<A>> {
        self.receiver.recv().await.map(|(mail, _)| mail)
    }

    /// Safe to cancel.
    pub(super) async fn next(&mut self) -> Mail<A> {
        match self.backlog.pop_front() {
            Some(mail) => mail,
            None => self.next_new().await.unwrap_or(Mail::Stop),
        }
    }

    pub(super) fn try_next(&mut self) -> Option<Mail<A>> {
        self.backlog.pop_front().or_else(|| self.receiver.try_recv().ok().map(|(mail, _)| mail))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.backlog.is_empty() && self.receiver.is_empty()
    }

    pub(super) fn close(&mut self) {
        self.receiver.close();
    }
}
