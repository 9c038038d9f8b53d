//! An actor's mail. Only a request ever waits for room or is turned away, so no actor can hold up its node.
//!
//! Other mail is bounded by its causes: it reports on a connection, a request or a node. A tokio channel would do the
//! same job, but keeps 1.8 KiB for an idle actor.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{Notify, Semaphore};

use super::Actor;
use super::messages::{Envelope, Mail};

/// A connection has one request in flight, so only a crowd fills this, and then waits its turn.
const LOCAL_REQUESTS: usize = 256;
/// These cannot wait anywhere else, so there is room for the largest crowd.
const REMOTE_REQUESTS: usize = 16 * 1024;

/// The limit that a request counts against while it is queued.
#[derive(Clone, Copy)]
pub(super) enum Room {
    Local,
    Remote,
}

pub(super) struct MailSender<A: Actor>(Arc<Queue<A>>);

pub(super) struct Mailbox<A: Actor> {
    queue: Arc<Queue<A>>,
    /// Mail that was put aside. It comes first.
    pub backlog: VecDeque<Mail<A>>,
}

struct Queue<A: Actor> {
    posted: Mutex<VecDeque<(Mail<A>, Option<Room>)>>,
    arrived: Notify,
    /// By `Room`. The local one is closed with the mailbox, under the lock above.
    rooms: [Semaphore; 2],
}

pub(super) fn mailbox<A: Actor>() -> (MailSender<A>, Mailbox<A>) {
    let rooms = [LOCAL_REQUESTS, REMOTE_REQUESTS].map(Semaphore::new);
    let queue = Arc::new(Queue { posted: Mutex::default(), arrived: Notify::new(), rooms });
    (MailSender(queue.clone()), Mailbox { queue, backlog: VecDeque::new() })
}

impl<A: Actor> Queue<A> {
    fn room(&self, room: Room) -> &Semaphore {
        &self.rooms[room as usize]
    }

    fn is_closed(&self) -> bool {
        self.room(Room::Local).is_closed()
    }

    fn pop(&self) -> Option<Mail<A>> {
        let (mail, room) = self.posted.lock().pop_front()?;
        room.into_iter().for_each(|room| self.room(room).add_permits(1));
        Some(mail)
    }
}

impl<A: Actor> MailSender<A> {
    /// The mail comes back if the task has ended.
    pub(super) fn send(&self, mail: Mail<A>, room: Option<Room>) -> Result<(), Mail<A>> {
        let mut posted = self.0.posted.lock();
        if self.0.is_closed() {
            return Err(mail);
        }
        posted.push_back((mail, room));
        drop(posted);
        self.0.arrived.notify_one();
        Ok(())
    }

    /// False if the task has ended.
    pub(super) async fn send_local(&self, envelope: Envelope<A>) -> bool {
        let has_room = self.0.room(Room::Local).acquire().await.map(|permit| permit.forget()).is_ok();
        has_room && self.send(envelope.into(), Some(Room::Local)).is_ok()
    }

    /// Taken until the request that is sent with it has been read.
    pub(super) fn remote_room(&self) -> Option<Room> {
        self.0.room(Room::Remote).try_acquire().map(|permit| permit.forget()).ok().map(|()| Room::Remote)
    }
}

impl<A: Actor> Mailbox<A> {
    /// Passes over the backlog. None once the mailbox is closed and empty. Safe to cancel.
    pub(super) async fn next_new(&mut self) -> Option<Mail<A>> {
        // Or an actor that always has mail would keep its thread.
        tokio::task::consume_budget().await;
        loop {
            match self.queue.pop() {
                None if !self.queue.is_closed() => self.queue.arrived.notified().await,
                next => return next,
            }
        }
    }

    /// Safe to cancel.
    pub(super) async fn next(&mut self) -> Mail<A> {
        match self.backlog.pop_front() {
            Some(mail) => mail,
            None => self.next_new().await.unwrap_or(Mail::Stop),
        }
    }

    pub(super) fn try_next(&mut self) -> Option<Mail<A>> {
        self.backlog.pop_front().or_else(|| self.queue.pop())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.backlog.is_empty() && self.queue.posted.lock().is_empty()
    }

    pub(super) fn close(&mut self) {
        let _posted = self.queue.posted.lock();
        self.queue.room(Room::Local).close();
    }
}

impl<A: Actor> Drop for Mailbox<A> {
    fn drop(&mut self) {
        self.close();
    }
}
