//! One connection's queue of things to send: ordered, bounded, and never a cause for an actor to wait.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::mem::discriminant;
use std::task::{Poll, Waker};

use parking_lot::Mutex;

use super::{Changed, Delivery, DirectWrite, LastSent};

/// Long enough that only a reader who is really behind loses events.
const UPDATES_KEPT: usize = 32;
/// Of a table's chat, and again of a club's and of the trainer's frames.
const OTHERS_KEPT: usize = 64;

#[derive(Default)]
pub(crate) struct Outbox(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    queue: VecDeque<Delivery>,
    changed: Vec<Changed>,
    /// The connection's task, while it waits.
    waiter: Option<Waker>,
    /// Whether all that was ever queued has been sent, so that a direct write overtakes nothing.
    is_idle: bool,
    direct: Option<DirectWrite>,
}

impl Outbox {
    pub(crate) fn push(&self, delivery: Delivery) {
        self.0.lock().push(delivery);
    }

    /// As `push`, but the caller may be the one who pays for the write.
    pub(crate) fn write_or_push(&self, delivery: Delivery) {
        self.write_with(DirectWrite::write, delivery);
    }

    /// As `write_or_push`, even for the answer to a move.
    pub(super) fn answer_or_push(&self, delivery: Delivery) {
        self.write_with(DirectWrite::answer, delivery);
    }

    fn write_with(
        &self,
        write: impl FnOnce(&mut DirectWrite, Delivery) -> Option<Delivery>,
        delivery: Delivery,
    ) {
        let contents = &mut *self.0.lock();
        let left = match &mut contents.direct {
            Some(direct) if contents.is_idle => write(direct, delivery),
            _ => Some(delivery),
        };
        left.into_iter().for_each(|delivery| contents.push(delivery));
    }

    pub(super) fn notify(&self, what: Changed) {
        let Contents { changed, waiter, .. } = &mut *self.0.lock();
        if !changed.contains(&what) {
            changed.push(what);
            waiter.take().into_iter().for_each(Waker::wake);
        }
    }

    /// Safe to cancel.
    pub(crate) fn pop(&self) -> impl Future<Output = Delivery> {
        self.wait_for(|contents| contents.queue.pop_front())
    }

    /// As `pop`, for a connection that is between commands. A change comes first, so that no flood holds off a ban.
    pub(crate) fn pop_unless_changed(&self) -> impl Future<Output = Result<Delivery, Changed>> {
        self.wait_for(|contents| {
            contents.changed.pop().map(Err).or_else(|| contents.queue.pop_front().map(Ok))
        })
    }

    fn wait_for<T>(&self, take: impl Fn(&mut Contents) -> Option<T>) -> impl Future<Output = T> {
        poll_fn(move |context| {
            let contents = &mut *self.0.lock();
            let taken = take(contents);
            if taken.is_none() && !contents.waiter.as_ref().is_some_and(|it| it.will_wake(context.waker())) {
                contents.waiter = Some(context.waker().clone());
            }
            taken.map_or(Poll::Pending, Poll::Ready)
        })
    }

    /// For a connection that has sent all that it popped. It must write nothing until it ends this.
    pub(crate) fn begin_direct_writes(&self, direct: DirectWrite) {
        let contents = &mut *self.0.lock();
        (contents.is_idle, contents.direct) = (contents.queue.is_empty(), Some(direct));
        // Most connections are idle most of the time, and need no queue then.
        if contents.is_idle {
            contents.queue.shrink_to_fit();
        }
    }

    pub(crate) fn end_direct_writes(&self) -> Option<LastSent> {
        self.0.lock().direct.take().map(|direct| direct.last)
    }
}

impl Contents {
    fn push(&mut self, mut delivery: Delivery) {
        let (queue, kind) = (&mut self.queue, discriminant(&delivery));
        let is_alike = |queued: &Delivery| discriminant(queued) == kind;
        let alike = || queue.iter().filter(|queued| is_alike(queued)).count();
        match &mut delivery {
            Delivery::Update(newest) if alike() >= UPDATES_KEPT => {
                queue.retain(|queued| !is_alike(queued));
                newest.skipped = true;
            }
            Delivery::Chat(_) | Delivery::ClubChat(_) | Delivery::Training(_) if alike() >= OTHERS_KEPT => {
                queue.remove(queue.iter().position(is_alike).expect("there are some to count"));
            }
            Delivery::Watchers(_) | Delivery::Plan(..) => queue.retain(|queued| !is_alike(queued)),
            Delivery::Club(newest) => {
                queue.retain(|queued| !matches!(queued, Delivery::Club(it) if it.club == newest.club))
            }
            _ => {}
        }
        queue.reserve_exact(usize::from(queue.capacity() == 0));
        queue.push_back(delivery);
        self.is_idle = false;
        self.waiter.take().into_iter().for_each(Waker::wake);
    }
}
