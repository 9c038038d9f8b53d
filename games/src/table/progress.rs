//! How far a match of fixed length has got.

use std::collections::{BTreeMap, BTreeSet};

use cardroom_protocol::SeatNumber;
use serde::{Deserialize, Serialize};

use super::{Ranking, Score};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Progress {
    /// The length of each match.
    pub rounds: u32,
    /// Settled rounds. One that was voided is played again.
    pub played: u32,
    /// The last of those that each seat was in.
    pub lasted: BTreeMap<SeatNumber, u32>,
    pub out: BTreeSet<SeatNumber>,
    /// Empty until the match is over.
    pub ranking: Ranking,
}

impl Progress {
    pub(super) fn new(rounds: u32) -> Self {
        Self { rounds, ..Self::default() }
    }

    pub(super) fn count_round(&mut self, scores: &[Score]) {
        self.played += 1;
        self.lasted.extend(scores.iter().map(|score| (score.seat, self.played)));
    }
}
