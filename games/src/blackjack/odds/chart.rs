//! A chart for any rules: the move by total or pair, and for a counter by the count too.

use std::sync::{Arc, LazyLock};

use cardroom_protocol::Action;
use cardroom_protocol::blackjack::{ChartRows, StrategyChart};

use super::{Moves, OddsRules, ROWS, Rows, Situation, rank_name};
use crate::blackjack::cache::Cache;
use crate::cards::Unseen;

/// The first of these that is wanted and open is made. If there is none, the hand stands.
pub(in crate::blackjack) const PREFERENCE: [Action; 4] =
    [Action::Surrender, Action::Split, Action::Double, Action::Hit];

static CHARTS: LazyLock<Cache<OddsRules, Arc<Chart>>> = LazyLock::new(|| Cache::new(512));

/// Basic strategy: the best move for the two-card hands of a full shoe. It is worked out the first time that these
/// rules are asked for, which takes about as long as `shoe_odds`.
pub fn chart(rules: OddsRules) -> Arc<Chart> {
    CHARTS.answer(&rules, |rules| Arc::new(Chart::new(rules)))
}

pub(in crate::blackjack) fn is_charted(rules: OddsRules) -> bool {
    CHARTS.has(&rules)
}

/// The counts at which each move of `PREFERENCE` is wanted: from the first, and below the second.
type Cell = [(i16, i16); 4];

const ALWAYS: (i16, i16) = (i16::MIN, i16::MAX);
const NEVER: (i16, i16) = (0, 0);

#[derive(Clone, Debug)]
pub struct Chart {
    cells: [[Cell; 10]; ROWS],
}

impl Chart {
    fn new(rules: &OddsRules) -> Self {
        let rows = Rows::new(rules, Unseen::whole(rules.decks.max(1)).into(), None);
        let mut cells = [[[NEVER; 4]; 10]; ROWS];
        for (situation, up) in Situation::all().flat_map(|situation| (0..10).map(move |up| (situation, up))) {
            let (worths, moves) =
                (rows.two_cards[situation.row()][up].moves, rules.opening_moves(situation, up));
            let mut best = worths[PREFERENCE.len()];
            for (rank, &action) in PREFERENCE.iter().enumerate().rev() {
                if moves.has(action) && worths[rank] > best {
                    (best, cells[situation.row()][up][rank]) = (worths[rank], ALWAYS);
                }
            }
        }
        Self { cells }
    }

    /// From now on the move at `rank` in `PREFERENCE` is wanted from `index` upwards, or else only below it.
    pub(in crate::blackjack) fn set_index(
        &mut self,
        situation: Situation,
        up: usize,
        rank: usize,
        index: i32,
        is_wanted_above: bool,
    ) {
        let index = index as i16;
        self.cells[situation.row()][up][rank] =
            if is_wanted_above { (index, i16::MAX) } else { (i16::MIN, index) };
    }

    #[inline(always)]
    pub(in crate::blackjack) fn wants(
        &self,
        situation: Situation,
        up: usize,
        rank: usize,
        count: i32,
    ) -> bool {
        let (from, below) = self.cells[situation.row()][up][rank];
        (count >= from.into()) & (count < below.into())
    }

    /// Always a legal move. `up` is a place in `Counts`. Basic strategy takes no notice of `count`.
    #[inline(always)]
    pub(in crate::blackjack) fn play(
        &self,
        situation: Situation,
        up: usize,
        moves: Moves,
        count: i32,
    ) -> Action {
        // Not a chain of `if`s: a simulation pays for every branch that the processor cannot foresee.
        let is_made =
            |rank, is_open: bool| u32::from(self.wants(situation, up, rank, count) & is_open) << rank;
        let made = is_made(0, moves.surrender)
            | is_made(1, moves.split)
            | is_made(2, moves.double)
            | is_made(3, true);
        let action = [Action::Surrender, Action::Split, Action::Double, Action::Hit, Action::Stand]
            [(made | 1 << 4).trailing_zeros() as usize];
        // Aces that cannot draw do better apart than standing on 12.
        if moves.no_hit { Action::Split } else { action }
    }

    /// As it is printed, at a count of 0.
    pub fn rows(&self, rules: &OddsRules) -> StrategyChart {
        let ups = || (1..10).chain([0]);
        let row = |situation| ups().map(|up| self.preferences(situation, up)).collect();
        let totals = |situation: fn(u8) -> Situation, least: u8| -> ChartRows {
            (least..=20).map(|total| (total.to_string(), row(situation(total)))).collect()
        };
        let pair = |kind| (format!("{0},{0}", rank_name(kind)), row(Situation::Pair(kind as u8 + 1)));
        StrategyChart {
            up: ups().map(|up| rank_name(up).into()).collect(),
            hard: totals(Situation::Hard, 4),
            soft: totals(Situation::Soft, 12),
            pairs: ups().filter(|_| rules.max_hands > 1).map(pair).collect(),
            departures: None,
        }
    }

    /// The best move, and then those to fall back on.
    fn preferences(&self, situation: Situation, up: usize) -> Vec<Action> {
        let (mut open, mut wanted) = (Moves::ALL, Vec::new());
        loop {
            let action = self.play(situation, up, open, 0);
            wanted.push(action);
            match action {
                Action::Surrender => open.surrender = false,
                Action::Double => open.double = false,
                // A pair that cannot be split is looked up by its total.
                _ => return wanted,
            }
        }
    }
}
