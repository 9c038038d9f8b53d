//! How long the writer waits for more commits. Most of a sync's cost is the same for one commit as for hundreds.

use std::thread::sleep;
use std::time::{Duration, Instant};

use tokio::runtime::Handle;

use crate::store::group_commit_delay;

/// Fewer tables than this cannot be what keeps the server busy.
const MANY_TABLES: usize = 16;
const LONGEST_WHILE_BUSY: Duration = Duration::from_millis(40);
const FORGOTTEN_AFTER: Duration = Duration::from_millis(100);
const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(4);

#[derive(Default)]
pub(crate) struct GroupCommit {
    /// The size of recent groups. It falls slowly, since a small group often comes between two large ones.
    size: usize,
    ended: Option<Instant>,
}

impl GroupCommit {
    /// For after a group that was taken at `began` has been stored.
    pub(crate) fn wait(&mut self, commits: usize, began: Instant, runtime: Option<&Handle>) {
        let is_recent = self.ended.is_some_and(|ended| began - ended < FORGOTTEN_AFTER);
        self.size = commits.max(if is_recent { self.size * 7 / 8 } else { 0 });
        sleep(group_commit_delay(self.size).saturating_sub(began.elapsed()));
        // Answers that were ready sooner would only queue for a core.
        while self.size >= MANY_TABLES
            && began.elapsed() < LONGEST_WHILE_BUSY
            && runtime.is_some_and(is_saturated)
        {
            sleep(LOOK_AGAIN_AFTER);
        }
        self.ended = Some(Instant::now());
    }
}

fn is_saturated(runtime: &Handle) -> bool {
    let metrics = runtime.metrics();
    // The count is odd while a worker sleeps.
    (0..metrics.num_workers()).all(|worker| metrics.worker_park_unpark_count(worker).is_multiple_of(2))
}
