//! Finds the count at which each move overtakes another.

use cardroom_protocol::blackjack::IndexPlay;
use cardroom_protocol::{Action, IndexSet};

use super::curve::{Curve, Prospects};
use super::shoes::{Bucket, Tags};
use super::{CountedGame, Playbook};
use crate::blackjack::odds::{
    self, Chart, Moves, PREFERENCE, Rows, Situation, Situation::Hard, Situation::Pair, Worths, rank_name,
};
use crate::cards::{ACE, TEN};

/// How many skewed shoes are worked out in full.
const SHOES: usize = 9;
/// Where a move such as surrender comes first, a lesser choice is still met about this often, as after a split.
const MET_ANYWAY: f64 = 0.02;

/// Hands, the up cards' values, and the move in question. The list is Don Schlesinger's; the numbers are not.
const ILLUSTRIOUS: [(Situation, &[usize], Action); 10] = [
    (Pair(10), &[5, 6], Action::Split),
    (Hard(16), &[9, 10], Action::Hit),
    (Hard(15), &[10], Action::Hit),
    (Hard(13), &[2, 3], Action::Hit),
    (Hard(12), &[2, 3, 4, 5, 6], Action::Hit),
    (Hard(11), &[1], Action::Double),
    (Hard(10), &[10, 1], Action::Double),
    (Hard(9), &[2, 7], Action::Double),
    (Hard(15), &[9, 10, 1], Action::Surrender),
    (Hard(14), &[10], Action::Surrender),
];

#[derive(Clone, Copy)]
pub(in crate::blackjack) struct Index {
    pub situation: Situation,
    /// A place in `Counts`.
    pub up: usize,
    /// The place in `PREFERENCE` of the move in question.
    rank: usize,
    pub count: i32,
    is_wanted_above: bool,
    /// In units a round.
    worth: f64,
}

impl Index {
    pub(super) fn printed(&self, chart: &Chart) -> IndexPlay {
        let Self { situation, up, rank, count, .. } = *self;
        let moves = Moves { surrender: rank == 0, split: rank <= 1, double: rank <= 2, no_hit: false };
        IndexPlay {
            hand: if let Pair(value) = situation {
                format!("pair {}", rank_name(usize::from(value) - 1))
            } else {
                situation.to_string()
            },
            up: rank_name(up).into(),
            index: count,
            below: chart.play(situation, up, moves, count - 1),
            from: chart.play(situation, up, moves, count),
            worth: 100.0 * self.worth,
        }
    }
}

pub(super) fn playbook(game: &CountedGame) -> Playbook {
    let (tags, basic) = (Tags::of(game.system), odds::chart(game.rules));
    let search = Search { game, buckets: tags.buckets(game), tags, basic: &basic };
    let mut indices = if matches!(game.indices, IndexSet::None | IndexSet::Insurance) {
        Vec::new()
    } else {
        search.plays()
    };
    indices.sort_by(|one, other| other.worth.total_cmp(&one.worth));
    let mut chart = Chart::clone(&basic);
    for &Index { situation, up, rank, count, is_wanted_above, .. } in &indices {
        let pairs = (1..=10)
            .map(Pair)
            .filter(|pair| pair.unsplit() == situation && search.follows_total(*pair, up, rank));
        pairs
            .chain([situation])
            .for_each(|situation| chart.set_index(situation, up, rank, count, is_wanted_above));
    }
    let insurance_index = search.insurance().filter(|_| game.indices != IndexSet::None);
    Playbook { rules: game.rules, chart, insurance_index, indices }
}

struct Search<'a> {
    game: &'a CountedGame,
    tags: Tags,
    buckets: Vec<Bucket>,
    basic: &'a Chart,
}

impl Search<'_> {
    fn insurance(&self) -> Option<i32> {
        let decks = self.game.rules.decks;
        let cards = 52.0 * f64::from(decks);
        let ace_alone =
            self.tags.after_showing(decks, 0.0, std::array::from_fn(|kind| f64::from(kind == ACE)));
        let pays = |bucket: &&Bucket| {
            let skew_before_the_ace = (bucket.skew - ace_alone) * (cards - 1.0) / cards;
            3.0 * self.tags.skewed(decks, skew_before_the_ace)[TEN] > cards - 1.0
        };
        self.buckets.iter().rev().take_while(pays).last().map(|bucket| bucket.count)
    }

    fn plays(&self) -> Vec<Index> {
        let rules = &self.game.rules;
        let skews = (0..SHOES).map(|shoe| self.tags.reach() * (2.0 * shoe as f64 / (SHOES - 1) as f64 - 1.0));
        let shoes: Vec<_> = skews
            .map(|skew| (skew, Rows::new(rules, self.tags.pool(rules.decks, skew), Some(self.basic))))
            .collect();
        let mut indices = Vec::new();
        for (situation, up) in Situation::all().flat_map(|situation| (0..10).map(move |up| (situation, up))) {
            let curve = |hands: fn(&Rows) -> &[[Worths; 10]]| {
                Curve::new(
                    &self.tags,
                    rules.decks,
                    shoes.iter().map(|(skew, rows)| (*skew, hands(rows)[situation.row()][up])),
                )
            };
            let opening_moves = rules.opening_moves(situation, up);
            let groups = [
                (curve(|rows| &rows.two_cards), opening_moves),
                (curve(|rows| &rows.longer), Moves::default()),
            ];
            for rank in (0..PREFERENCE.len()).filter(|&rank| self.is_sought(situation, up, rank)) {
                let gain = |bucket: &Bucket| {
                    let gains = groups
                        .iter()
                        .filter_map(|(curve, moves)| Some(gain(curve.as_ref()?.at(bucket), *moves, rank)));
                    bucket.chance * gains.sum::<f64>()
                };
                indices.extend(self.best_index(
                    situation,
                    up,
                    rank,
                    &self.buckets.iter().map(gain).collect::<Vec<_>>(),
                ));
            }
        }
        indices
    }

    fn is_sought(&self, situation: Situation, up: usize, rank: usize) -> bool {
        let is_listed = |&(listed, ups, action): &(_, &[usize], _)| {
            listed == situation && ups.contains(&(up + 1)) && action == PREFERENCE[rank]
        };
        !self.follows_total(situation, up, rank)
            && (self.game.indices == IndexSet::All || ILLUSTRIOUS.iter().any(is_listed))
    }

    /// A pair needs no index of its own for a choice that basic strategy makes as it does for the pair's total.
    fn follows_total(&self, situation: Situation, up: usize, rank: usize) -> bool {
        let wants = |situation, rank| self.basic.wants(situation, up, rank, 0);
        let is_against_splitting = match PREFERENCE[rank] {
            Action::Surrender => wants(situation, rank + 1),
            action => action == Action::Split,
        };
        matches!(situation, Pair(_))
            && !is_against_splitting
            && wants(situation, rank) == wants(situation.unsplit(), rank)
    }

    /// The one that gains most over basic strategy, given what the move `gains` in each bucket. None if none gains.
    fn best_index(&self, situation: Situation, up: usize, rank: usize, gains: &[f64]) -> Option<Index> {
        let is_basic = self.basic.wants(situation, up, rank, 0);
        let over_basic = |first: usize, is_wanted_above: bool| {
            let departs = move |&(at, _): &(usize, _)| ((at >= first) == is_wanted_above) != is_basic;
            self.buckets
                .iter()
                .zip(gains)
                .enumerate()
                .filter(departs)
                .map(move |(_, (bucket, gain))| (bucket, if is_basic { -gain } else { *gain }))
        };
        let candidates = (1..self.buckets.len()).flat_map(|first| [(first, true), (first, false)]);
        let scored = candidates.map(|(first, above)| {
            (over_basic(first, above).map(|(_, gain)| gain).sum::<f64>(), first, above)
        });
        let (_, first, is_wanted_above) =
            scored.filter(|&(gain, ..)| gain > 0.0).max_by(|one, other| one.0.total_cmp(&other.0))?;
        let worth = over_basic(first, is_wanted_above)
            .map(|(bucket, gain)| gain * self.tags.units(bucket.skew) as f64)
            .sum();
        Some(Index { situation, up, rank, count: self.buckets[first].count, is_wanted_above, worth })
    }
}

/// What the move at `rank` gains over the best of those after it, times the chance of facing that choice.
fn gain(Prospects { chance, moves: values }: Prospects, moves: Moves, rank: usize) -> f64 {
    if !moves.has(PREFERENCE[rank]) {
        return 0.0;
    }
    let is_open = |&rank: &usize| PREFERENCE.get(rank).is_none_or(|&action| moves.has(action));
    let best_from = |first: usize| {
        (first..values.len()).filter(is_open).map(|rank| values[rank]).fold(f64::MIN, f64::max)
    };
    let met = if best_from(0) > best_from(rank) { MET_ANYWAY } else { 1.0 };
    met * chance * (values[rank] - best_from(rank + 1))
}
