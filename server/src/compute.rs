//! Runs CPU-heavy work off the async threads, a bounded number of jobs at a time.

use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::{Code, Refusal};
use tokio::sync::Semaphore;
use tokio::time::Instant;

use crate::tasks;

/// Each kind of work queues by itself, so that no amount of one holds up another.
#[derive(Clone, Copy)]
pub(crate) enum Queue {
    /// Moves that are read off a chart.
    QuickMoves,
    SlowMoves,
    /// Advice, live odds and grades.
    Advice,
    /// Slices of betting plans, and the charts of a whole shoe.
    LongAdvice,
}

pub(crate) const QUEUES: usize = 4;

/// A queue is first come, first served, and bounded by its callers: a seat has one move in it at most, and
/// a connection four questions.
pub(crate) struct ComputePool {
    queues: [Arc<Semaphore>; QUEUES],
}

/// Half of the cores.
pub(crate) fn threads_a_queue() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2))
}

impl Default for ComputePool {
    fn default() -> Self {
        Self { queues: std::array::from_fn(|_| Arc::new(Semaphore::new(threads_a_queue()))) }
    }
}

impl ComputePool {
    /// Dropping the future gives up its place in the queue. Work that has begun runs to its end, and is charged.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        queue: Queue,
        work: impl FnOnce() -> T + Send + 'static,
        charge: impl FnOnce(Duration) + Send + 'static,
    ) -> Result<T, Refusal> {
        let permit = self.queues[queue as usize].clone().acquire_owned().await;
        let job = move || {
            let (_permit, began) = (permit, Instant::now());
            let result = work();
            charge(began.elapsed());
            result
        };
        tasks::spawn_blocking(job).await.map_err(|error| {
            if error.is_panic() {
                tracing::error!("a job on the pool panicked");
            }
            Refusal::new(Code::Unavailable, "The server could not work that out.")
        })
    }
}
