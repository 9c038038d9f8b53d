//! Runs heavy sums off the async threads, a bounded number at a time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use cardroom_protocol::{Code, Refusal};
use tokio::sync::Semaphore;

use crate::door::Allowance;

/// About what it takes to hand a job over, and to store and send what comes of it.
const COST_BESIDE_THE_WORK: Duration = Duration::from_micros(300);

/// Each kind of work queues by itself, so that no amount of one holds up another.
#[derive(Clone, Copy)]
pub(crate) enum Lane {
    /// Moves that are read off a chart.
    QuickMoves,
    SlowMoves,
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
    /// Waits until the payer has CPU time left, and charges them for it.
    ///
    /// Dropping the future gives up its place in the queue. Work that has begun runs to its end.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        payer: &Arc<Allowance>,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let _turn = payer.wait_for_cpu(lane).await;
        let (permit, payer) = (self.lanes[lane as usize].clone().acquire_owned().await, payer.clone());
        let holding_the_lane = move || {
            let (_permit, began) = (permit, Instant::now());
            let result = work();
            payer.spend_cpu(began.elapsed() + COST_BESIDE_THE_WORK);
            result
        };
        tokio::task::spawn_blocking(holding_the_lane).await.map_err(|error| {
            if error.is_panic() {
                tracing::error!("a job on the pool panicked");
            }
            Refusal::new(Code::Unavailable, "The server could not work that out.")
        })
    }
}
