//! A counter's play for any rules and system: the indices, and the bets by the count.
//!
//! `shoes` gives the average shoe at each count, the odds engine values every hand in a few of those, `curve` reads
//! the rest off between them, and `indices` finds where one move overtakes another.

mod curve;
mod indices;
mod shoes;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use cardroom_protocol::blackjack::{BlackjackRules, Departures, StrategyChart};
use cardroom_protocol::{Chips, CountSystem, Counting, IndexSet};
pub(super) use indices::Index;
use shoes::Tags;

use super::cache::Cache;
use super::odds::{self, Chart, OddsRules};

/// All that indices depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CountedGame {
    pub(super) rules: OddsRules,
    pub(super) reshuffle_below: u16,
    pub(super) system: CountSystem,
    pub(super) indices: IndexSet,
}

static PLAYBOOKS: LazyLock<Cache<CountedGame, Arc<Playbook>>> = LazyLock::new(|| Cache::new(128));

impl CountedGame {
    pub fn new(rules: &BlackjackRules, counting: &Counting) -> Self {
        let Counting { system, indices, .. } = *counting;
        Self { rules: rules.into(), reshuffle_below: rules.reshuffle_below, system, indices }
    }

    /// Worked out the first time that it is asked for.
    pub fn playbook(&self) -> Arc<Playbook> {
        PLAYBOOKS.answer(self, |game| Arc::new(game.work_out()))
    }

    /// As `playbook`, but always afresh, for the benchmark.
    #[doc(hidden)]
    pub fn work_out(&self) -> Playbook {
        indices::playbook(self)
    }

    pub(super) fn has_playbook(&self) -> bool {
        PLAYBOOKS.has(self)
    }
}

/// A chart with its indices.
pub struct Playbook {
    rules: OddsRules,
    pub(super) chart: Chart,
    pub(super) insurance_index: Option<i32>,
    /// The most valuable first.
    pub(super) indices: Vec<Index>,
}

impl Playbook {
    #[inline]
    pub(super) fn insures(&self, count: i32) -> bool {
        self.insurance_index.is_some_and(|index| count >= index)
    }

    /// Basic strategy, with the departures from it.
    pub fn printed(&self) -> StrategyChart {
        let indices = self.indices.iter().map(|index| index.printed(&self.chart)).collect();
        let departures = Some(Departures { insurance_index: self.insurance_index, indices });
        StrategyChart { departures, ..odds::chart(self.rules).rows(&self.rules) }
    }
}

/// What a counter's ramp asks for at this count, whatever the table's limits.
pub(super) fn ramp_bet(rules: &BlackjackRules, counting: &Counting, count: i32) -> Chips {
    match &counting.ramp {
        Some(ramp) => ramp.bet(count),
        None => {
            let tags = Tags::of(counting.system);
            let bet = odds::in_units(rules, tags.units(tags.usual_skew(rules, count)));
            bet.min(rules.max_bet.unwrap_or(Chips::MAX_BET))
        }
    }
}
