//! A table's latest chat lines, in memory only, for players who come back.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use cardroom_games::{Moment, Table};
use cardroom_protocol::{Chat, PlayerId};
use serde::{Deserialize, Serialize};

const MOST_LINES: usize = 50;
/// As JSON. It keeps the frame under 64 KiB.
const MOST_BYTES: usize = 32 * 1024;
/// How many more may be admitted before those who have gone are forgotten.
const ADMISSIONS_A_SWEEP: usize = 1024;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct ChatLog {
    /// Oldest first, each with its size.
    lines: VecDeque<(Arc<Chat>, usize)>,
    latest_ms: u64,
    /// For each player, the `latest_ms` at which they first came. Nothing up to then was said to them.
    came_after_ms: HashMap<PlayerId, u64>,
    kept_by_sweep: usize,
}

impl ChatLog {
    pub(super) fn admit(&mut self, player: PlayerId, table: &Table) {
        if self.came_after_ms.len() >= self.kept_by_sweep + ADMISSIONS_A_SWEEP {
            self.came_after_ms.retain(|&known, _| table.name_of(known).is_some());
            self.kept_by_sweep = self.came_after_ms.len();
        }
        self.came_after_ms.entry(player).or_insert(self.latest_ms);
    }

    /// Someone who was sent away is a newcomer if they are let back.
    pub(super) fn dismiss(&mut self, player: PlayerId) {
        self.came_after_ms.remove(&player);
    }

    /// The `at_ms` of the next line, which rises even if the clock does not.
    pub(super) fn stamp(&self, now: Moment) -> u64 {
        now.0.max(self.latest_ms + 1)
    }

    pub(super) fn add(&mut self, line: Arc<Chat>) {
        let bytes = serde_json::to_vec(&line).expect("a chat line serialises").len();
        self.latest_ms = line.at_ms;
        self.lines.push_back((line, bytes));
        while self.lines.len() > MOST_LINES
            || self.lines.iter().map(|(_, bytes)| bytes).sum::<usize>() > MOST_BYTES
        {
            self.lines.pop_front();
        }
    }

    pub(super) fn lines_for(&self, player: PlayerId) -> Vec<Chat> {
        let after_ms = self.came_after_ms.get(&player).copied().unwrap_or(self.latest_ms);
        self.lines
            .iter()
            .filter(|(line, _)| line.at_ms > after_ms)
            .map(|(line, _)| Chat::clone(line))
            .collect()
    }
}
