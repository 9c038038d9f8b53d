//! Starting tasks. Every task of the server starts here, so that a simulation can freeze or kill a node's together.

#[cfg(test)]
mod process;

#[cfg(test)]
pub(crate) use process::{Process, in_this_process};
use tokio::task::JoinHandle;

/// For a task that is started by other means, such as a `JoinSet`.
#[cfg(not(test))]
pub(crate) fn in_this_process<F>(task: F) -> F {
    task
}

#[expect(clippy::disallowed_methods, reason = "this is the seam")]
pub(crate) fn spawn<T: Send + 'static>(task: impl Future<Output = T> + Send + 'static) -> JoinHandle<T> {
    tokio::spawn(in_this_process(task))
}

#[expect(clippy::disallowed_methods, reason = "this is the seam")]
pub(crate) fn spawn_blocking<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    // Another thread would finish at a moment that no seed decides.
    #[cfg(test)]
    if Process::current().is_some() {
        return spawn(async { job() });
    }
    tokio::task::spawn_blocking(job)
}
