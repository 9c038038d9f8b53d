//! An actor's latest chat lines, in memory only.

use std::collections::VecDeque;
use std::sync::Arc;

use cardroom_games::Moment;
use serde::{Deserialize, Serialize};

const MOST_LINES: usize = 50;
/// As JSON. It keeps a frame of them under 64 KiB.
const MOST_BYTES: usize = 32 * 1024;

#[derive(Serialize, Deserialize)]
pub(crate) struct RecentLines<T> {
    /// Oldest first, each with its size.
    lines: VecDeque<(Arc<T>, usize)>,
    pub latest_ms: u64,
}

impl<T> Default for RecentLines<T> {
    fn default() -> Self {
        Self { lines: VecDeque::new(), latest_ms: 0 }
    }
}

impl<T: Serialize> RecentLines<T> {
    /// `line` is given its time in milliseconds, which rises even if the clock does not.
    pub(crate) fn add(&mut self, now: Moment, line: impl FnOnce(u64) -> T) -> Arc<T> {
        self.latest_ms = now.0.max(self.latest_ms + 1);
        let line = Arc::new(line(self.latest_ms));
        self.lines
            .push_back((line.clone(), serde_json::to_vec(&line).expect("a chat line serialises").len()));
        while self.lines.len() > MOST_LINES
            || self.lines.iter().map(|(_, bytes)| bytes).sum::<usize>() > MOST_BYTES
        {
            self.lines.pop_front();
        }
        line
    }

    pub(crate) fn retain(&mut self, is_kept: impl Fn(&T) -> bool) {
        self.lines.retain(|(line, _)| is_kept(line));
    }

    /// Oldest first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.lines.iter().map(|(line, _)| &**line)
    }
}
