//! A table's latest chat lines, in memory only, for players who come back.

use std::collections::HashMap;

use cardroom_games::Table;
use cardroom_protocol::{Chat, PlayerId};
use serde::{Deserialize, Serialize};

use crate::actor::RecentLines;

/// How many more may be admitted before those who have gone are forgotten.
const ADMISSIONS_A_SWEEP: usize = 1024;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct ChatLog {
    pub(super) lines: RecentLines<Chat>,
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
        self.came_after_ms.entry(player).or_insert(self.lines.latest_ms);
    }

    /// Someone who was sent away is a newcomer if they are let back.
    pub(super) fn dismiss(&mut self, player: PlayerId) {
        self.came_after_ms.remove(&player);
    }

    pub(super) fn lines_for(&self, player: PlayerId) -> Vec<Chat> {
        let after_ms = self.came_after_ms.get(&player).copied().unwrap_or(self.lines.latest_ms);
        self.lines.iter().filter(|line| line.at_ms > after_ms).cloned().collect()
    }
}
