//! Roughly what a round is worth after each next card, per unit bet: by basic strategy, from an endless shoe.
//!
//! These know the hole card. They only steady an estimate, so an error in them costs precision and adds no bias.

use cardroom_protocol::Action;
use cardroom_protocol::blackjack::Dealer;

use crate::blackjack::odds::{Chart, Moves, OddsRules, Situation};
use crate::cards::{ACE, TEN, Total, completes_natural};

/// By the next card's place in `Counts`, padded to whole vectors.
pub(super) type ByCard = [f32; 12];

/// The hard totals to 21, each with and without an ace.
const STATES: usize = 44;
/// For a dealer who has one card only.
pub(super) const NO_HOLE: usize = 10;

pub(super) struct CardValues {
    pub first: ByCard,
    /// By the first card.
    pub up: [ByCard; 10],
    /// By the first card and the up card.
    pub second: Vec<[ByCard; 10]>,
    /// By the first card, the up card and the second.
    pub hole: Vec<[[ByCard; 10]; 10]>,
    /// By the up card and the hole card.
    pub draws: Vec<[Draws; 11]>,
    /// By the dealer's `state`, and the player's total.
    pub dealer: Vec<[ByCard; 22]>,
    /// A 1 for that value alone. Taking it from a whole vector is quicker than changing one number of it.
    pub one_card: [ByCard; 10],
}

/// The cards that a player takes against one dealer's hand.
pub(super) struct Draws {
    /// By `state`.
    pub hit: [ByCard; STATES],
    pub double: [ByCard; STATES],
    /// By the card that was split.
    pub after_split: [ByCard; 10],
    /// The dealer's second card, if that is still to come. By the player's total.
    pub late_card: [ByCard; 22],
}

#[inline]
pub(super) fn state(total: Total) -> usize {
    2 * usize::from(total.hard()) + usize::from(total.is_soft())
}

fn with(total: Total, kind: usize) -> Total {
    total.with(kind as u8 + 1)
}

fn total_of(kinds: &[usize]) -> Total {
    kinds.iter().copied().fold(Total::default(), with)
}

/// Every total that is not bust, the highest first, so that each comes after those that it can draw to.
fn totals() -> impl Iterator<Item = Total> {
    let both = |hard: u8| [Total::default().with(hard), Total::default().with(1).with(hard - 1)];
    (1..=21).rev().flat_map(both)
}

fn by_card(value: impl Fn(usize) -> f32) -> ByCard {
    std::array::from_fn(|kind| if kind <= TEN { value(kind) } else { 0.0 })
}

fn mean(values: ByCard) -> f32 {
    (values.iter().sum::<f32>() + 3.0 * values[TEN]) / 13.0
}

/// What standing on each total gains, by the dealer's `state`.
struct Showdowns([[f32; 22]; STATES]);

impl Showdowns {
    fn new(dealer: Dealer) -> Self {
        let mut all = Self([[0.0; 22]; STATES]);
        for (held, player) in totals().flat_map(|held| (0..22).map(move |player| (held, player))) {
            let draws = match dealer {
                Dealer::S17 => held.best() < 17,
                Dealer::H17 => held.best() < 17 || (held.best() == 17 && held.is_soft()),
                Dealer::Chase => held.best() <= player.min(20),
                Dealer::Optimal => held.best() < player,
            };
            let value = if draws {
                mean(all.after_a_card(held, player))
            } else {
                f32::from(player.cmp(&held.best()) as i8)
            };
            all.0[state(held)][usize::from(player)] = value;
        }
        all
    }

    fn after_a_card(&self, dealer: Total, player: u8) -> ByCard {
        by_card(|kind| {
            if with(dealer, kind).is_bust() {
                1.0
            } else {
                self.0[state(with(dealer, kind))][usize::from(player)]
            }
        })
    }
}

/// Basic strategy against one dealer's hand.
struct Contest<'a> {
    rules: &'a OddsRules,
    chart: &'a Chart,
    up: usize,
    natural_chance: f32,
    late_card: [ByCard; 22],
    stand: [f32; 22],
    /// By `state`, for a hand that can only hit or stand.
    played_on: [f32; STATES],
}

impl<'a> Contest<'a> {
    fn new(rules: &'a OddsRules, chart: &'a Chart, showdowns: &Showdowns, up: usize, hole: usize) -> Self {
        let is_natural = |kind| completes_natural(up) == Some(kind);
        let given = |kind, player: usize| {
            if is_natural(kind) { -1.0 } else { showdowns.0[state(total_of(&[up, kind]))][player] }
        };
        let known_or_mean = |values: ByCard| if hole == NO_HOLE { mean(values) } else { values[hole] };
        let late_card = std::array::from_fn(|player| by_card(|kind| given(kind, player)));
        let natural_chance = known_or_mean(by_card(|kind| is_natural(kind).into()));
        let mut contest = Self {
            rules,
            chart,
            up,
            natural_chance,
            late_card,
            stand: late_card.map(known_or_mean),
            played_on: [0.0; STATES],
        };
        for total in totals() {
            let hits = chart.play(Situation::by_total(total), up, Moves::default(), 0) == Action::Hit;
            contest.played_on[state(total)] =
                if hits { mean(contest.hit(total)) } else { contest.stand(total) };
        }
        contest
    }

    fn stand(&self, total: Total) -> f32 {
        if total.is_bust() { -1.0 } else { self.stand[usize::from(total.best())] }
    }

    fn hit(&self, total: Total) -> ByCard {
        by_card(
            |kind| if with(total, kind).is_bust() { -1.0 } else { self.played_on[state(with(total, kind))] },
        )
    }

    fn double(&self, total: Total) -> ByCard {
        by_card(|kind| 2.0 * self.stand(with(total, kind)))
    }

    fn after_split(&self, first: usize) -> ByCard {
        by_card(|second| match total_of(&[first, second]) {
            total if first == ACE && !self.rules.hit_split_aces => self.stand(total),
            total => {
                let double = self.rules.double_after_split && self.rules.double.allows(total.best());
                self.two_cards(Situation::by_total(total), total, Moves { double, ..Moves::default() })
            }
        })
    }

    fn opening(&self, first: usize, second: usize) -> f32 {
        let total = total_of(&[first, second]);
        let situation = if first == second && self.rules.max_hands > 1 {
            Situation::Pair(first as u8 + 1)
        } else {
            Situation::by_total(total)
        };
        match total.best() {
            21 => self.rules.natural_pays() as f32 * (1.0 - self.natural_chance),
            _ if self.natural_chance == 1.0 => -1.0,
            _ => self.two_cards(situation, total, self.rules.opening_moves(situation, self.up)),
        }
    }

    fn two_cards(&self, situation: Situation, total: Total, moves: Moves) -> f32 {
        match self.chart.play(situation, self.up, moves, 0) {
            Action::Surrender => -0.5,
            Action::Split => 2.0 * mean(self.after_split(usize::from(total.hard() / 2 - 1))),
            Action::Double => mean(self.double(total)),
            Action::Hit => mean(self.hit(total)),
            _ => self.stand(total),
        }
    }

    fn draws(&self) -> Draws {
        let (mut hit, mut double) = ([ByCard::default(); STATES], [ByCard::default(); STATES]);
        for total in totals() {
            (hit[state(total)], double[state(total)]) = (self.hit(total), self.double(total));
        }
        Draws {
            hit,
            double,
            after_split: std::array::from_fn(|first| self.after_split(first)),
            late_card: self.late_card,
        }
    }
}

impl CardValues {
    pub(super) fn new(rules: &OddsRules, chart: &Chart) -> Self {
        use std::array::from_fn;
        let showdowns = Showdowns::new(rules.dealer);
        let contests: Vec<[Contest; 11]> =
            (0..10).map(|up| from_fn(|hole| Contest::new(rules, chart, &showdowns, up, hole))).collect();
        let hole: Vec<[[ByCard; 10]; 10]> = (0..10)
            .map(|first| {
                from_fn(|up| from_fn(|second| by_card(|hole| contests[up][hole].opening(first, second))))
            })
            .collect();
        let before_the_hole = |first: usize, up: usize, second: usize| match rules.hole_card {
            true => mean(hole[first][up][second]),
            false => contests[up][NO_HOLE].opening(first, second),
        };
        let second: Vec<[ByCard; 10]> =
            (0..10).map(|first| from_fn(|up| by_card(|second| before_the_hole(first, up, second)))).collect();
        let up: [ByCard; 10] = from_fn(|first| by_card(|up| mean(second[first][up])));
        let mut dealer = vec![[ByCard::default(); 22]; STATES];
        for held in totals() {
            dealer[state(held)] = from_fn(|player| showdowns.after_a_card(held, player as u8));
        }
        let draws = contests.iter().map(|holes| holes.each_ref().map(Contest::draws)).collect();
        let one_card = from_fn(|drawn| by_card(|kind| (kind == drawn).into()));
        Self { first: by_card(|first| mean(up[first])), up, second, hole, draws, dealer, one_card }
    }
}
