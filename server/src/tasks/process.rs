//! A simulated process: a group of tasks on one thread, which can be frozen, thawed and killed.

use std::future::{pending, poll_fn};
use std::sync::Arc;
use std::task::{Poll, Waker};

use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

tokio::task_local!(static CURRENT: Process);

#[derive(Clone, Default)]
pub(crate) struct Process {
    pub killed: CancellationToken,
    /// While it is frozen: the tasks that would have run.
    frozen: Arc<Mutex<Option<Vec<Waker>>>>,
}

impl Process {
    pub(super) fn current() -> Option<Self> {
        CURRENT.try_with(Self::clone).ok()
    }

    pub(crate) fn freeze(&self) {
        self.frozen.lock().get_or_insert_default();
    }

    pub(crate) fn thaw(&self) {
        self.frozen.lock().take().into_iter().flatten().for_each(Waker::wake);
    }

    /// The task, and all that it starts, belong to this process. If that is killed they are dropped and never finish.
    pub(crate) async fn run<T>(self, task: impl Future<Output = T>) -> T {
        let mut task = Box::pin(CURRENT.scope(self.clone(), task));
        let (frozen, killed) = (self.frozen, self.killed.clone());
        let unless_frozen = poll_fn(move |context| {
            if let Some(waiting) = &mut *frozen.lock() {
                waiting.push(context.waker().clone());
                return Poll::Pending;
            }
            if killed.is_cancelled() { Poll::Pending } else { task.poll_unpin(context) }
        });
        match self.killed.run_until_cancelled_owned(unless_frozen).await {
            Some(output) => output,
            None => pending().await,
        }
    }
}

pub(crate) fn in_this_process<F: Future>(task: F) -> impl Future<Output = F::Output> {
    match Process::current() {
        Some(process) => process.run(task).left_future(),
        None => task.right_future(),
    }
}
