//! Runs heavy sums off the async threads, a bounded number at a time.

use std::sync::Arc;

use cardroom_protocol::{Code, Refusal};
use tokio::sync::Semaphore;

/// Each kind of work queues by itself, so that no amount of one holds up another.
#[derive(Clone, Copy)]
pub(crate) enum Lane {
    /// Moves that are read off a chart.
    Moves,
    ExactMoves,
    /// Advice, live odds and grades.
    Advice,
}

/// A lane's queue is first come, first served, and bounded by its callers: a seat has one move in it at most, and
/// a connection three questions.
pub(crate) struct Pool {
    lanes: [Arc<Semaphore>; 3],
}

/// Half of the cores.
pub(crate) fn threads_a_lane() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2))
}

impl Default for Pool {
    fn default() -> Self {
        Self { lanes: std::array::from_fn(|_| Arc::new(Semaphore::new(threads_a_lane()))) }
    }
}

impl Pool {
    /// Dropping the future gives up its place in the queue. Work that has begun runs to its end.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let permit = self.lanes[lane as usize].clone().acquire_owned().await;
        let holding_the_lane = move || {
            let _permit = permit;
            work()
        };
        tokio::task::spawn_blocking(holding_the_lane).await.map_err(|error| {
            if error.is_panic() {
                tracing::error!("working out the odds panicked");
            }
            Refusal::new(Code::Unavailable, "The server could not work that out.")
        })
    }
}
