//! How long the writer waits for more commits. Most of a sync's cost is the same for one commit as for hundreds.

use std::collections::VecDeque;
use std::thread::sleep;
use std::time::{Duration, Instant};

use cardroom_protocol::TableCode;
use tokio::runtime::Handle;

use crate::store::group_commit_delay;

/// Fewer tables than this cannot be what keeps the server busy.
const MANY_TABLES: usize = 16;
/// That many tables within this long is about 800 moves a second.
const ACTIVE_FOR: Duration = Duration::from_millis(20);
const DELAY_FOR_MANY_TABLES: Duration = Duration::from_millis(4);
const LONGEST_WHILE_BUSY: Duration = Duration::from_millis(40);
const FORGOTTEN_AFTER: Duration = Duration::from_millis(100);
const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(4);

#[derive(Default)]
pub(crate) struct GroupCommit {
    /// The size of recent groups. It falls slowly, since a small group often comes between two large ones.
    size: usize,
    ended: Option<Instant>,
    /// The latest tables to commit, and when, oldest first. Moves that arrive evenly never make a group by themselves.
    active: VecDeque<(TableCode, Instant)>,
}

impl GroupCommit {
    /// For a group that is taken at `began`: for each write, its table if it is a commit.
    pub(crate) fn note(&mut self, began: Instant, writes: impl ExactSizeIterator<Item = Option<TableCode>>) {
        let is_recent = self.ended.is_some_and(|ended| began - ended < FORGOTTEN_AFTER);
        self.size = writes.len().max(if is_recent { self.size * 7 / 8 } else { 0 });
        self.active.retain(|&(_, at)| began - at < ACTIVE_FOR);
        for table in writes.flatten().take(MANY_TABLES) {
            self.active.retain(|&(other, _)| other != table);
            self.active.push_back((table, began));
        }
        self.active.drain(..self.active.len().saturating_sub(MANY_TABLES));
    }

    /// From the taking of one group to that of the next.
    fn delay(&self) -> Duration {
        let least = if self.active.len() == MANY_TABLES { DELAY_FOR_MANY_TABLES } else { Duration::ZERO };
        group_commit_delay(self.size).max(least)
    }

    /// For after that group has been stored.
    pub(crate) fn wait(&mut self, began: Instant, runtime: Option<&Handle>) {
        sleep(self.delay().saturating_sub(began.elapsed()));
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

#[cfg(test)]
mod tests {
    use super::*;

    /// After 100 commits, one in each group.
    fn after_even_commits(tables: u32, gap: Duration) -> Duration {
        let (mut group_commit, start) = (GroupCommit::default(), Instant::now());
        for number in 0..100 {
            let table = format!("T{}", number % tables).parse().unwrap();
            group_commit.note(start + gap * number, [Some(table)].into_iter());
        }
        group_commit.delay()
    }

    #[test]
    fn only_many_tables_at_once_wait_for_each_other() {
        let [often, seldom] = [Duration::from_micros(500), Duration::from_millis(10)];
        assert_eq!(after_even_commits(1, often), Duration::ZERO);
        assert_eq!(after_even_commits(100, seldom), Duration::ZERO);
        assert_eq!(after_even_commits(100, often), Duration::from_millis(4));
    }
}
