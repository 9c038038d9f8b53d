//! How a rival's hand may end, given its up card and what the rival has done.

use std::array;

use cardroom_protocol::Card;
use rustc_hash::FxHashMap;

use super::{Counts, Rival, RivalState};
use crate::cards::{Total, value};

pub(in crate::duel) const STANDS_ON: u8 = 17;

/// A hand's total, or one of the two below. The higher wins.
pub(super) type Score = usize;
const BUST: Score = 0;
pub(super) const NATURAL: Score = 22;

impl Rival {
    fn could_end_with(&self, hand: &Hand) -> bool {
        match self.state {
            RivalState::ToPlay => true,
            RivalState::Stood => hand.cards == self.cards && !hand.total.is_bust(),
            RivalState::Bust => hand.cards == self.cards && hand.total.is_bust(),
        }
    }
}

/// One score that a rival may end on.
struct Ending {
    score: Score,
    /// Given what the rival has been seen to do.
    chance: f64,
    /// What that is multiplied by when a card of each value turns out to be elsewhere.
    without: [f64; 10],
}

pub(super) struct Forecast {
    /// Never empty.
    endings: Vec<Ending>,
    /// How many times likelier the rival's play is if a card of each value is known to be elsewhere.
    pub without: [f64; 10],
}

impl Forecast {
    pub(super) fn new(rival: &Rival, unseen: Counts) -> Self {
        let endings_if = |draws: &dyn Fn(Total, usize) -> bool| {
            let hands = finished_hands(rival.up, unseen, draws);
            endings(hands.iter().filter(|hand| rival.could_end_with(hand)), unseen)
        };
        let endings = endings_if(&|total, _| total.best() < STANDS_ON)
            .or_else(|| endings_if(&|total, cards| cards < rival.cards && !total.is_bust()))
            .unwrap_or_else(|| {
                // The shoe cannot make such a hand, so nothing follows from it.
                let score = if rival.state == RivalState::Bust { BUST } else { STANDS_ON.into() };
                vec![Ending { score, chance: 1.0, without: [1.0; 10] }]
            });
        let without = array::from_fn(|kind| endings.iter().map(|end| end.chance * end.without[kind]).sum());
        Self { endings, without }
    }

    /// The chances that the rival ends below `score` and on it, once the `drawn` cards have gone elsewhere.
    pub(super) fn behind_and_equal(&self, score: Score, drawn: Counts) -> (f64, f64) {
        let (mut behind, mut equal, mut all) = (0.0, 0.0, 0.0);
        for ending in &self.endings {
            let mut weight = ending.chance;
            for (without, count) in ending.without.iter().zip(drawn) {
                (0..count).for_each(|_| weight *= without);
            }
            all += weight;
            if ending.score < score {
                behind += weight;
            } else if ending.score == score {
                equal += weight;
            }
        }
        // Those cards may leave the rival no hand that fits the model.
        if all > 0.0 { (behind / all, equal / all) } else { self.behind_and_equal(score, Counts::default()) }
    }
}

#[derive(Clone, Copy)]
struct Hand {
    hidden: Counts,
    total: Total,
    cards: usize,
    /// Of being dealt the hidden cards, in any order that the rival would have drawn them.
    chance: f64,
}

impl Hand {
    fn score(&self) -> Score {
        match self.total.best() {
            22.. => BUST,
            21 if self.cards == 2 => NATURAL,
            total => total.into(),
        }
    }
}

fn size(counts: Counts) -> f64 {
    counts.into_iter().map(f64::from).sum()
}

/// Every hand that a rival may stop on, who takes a card whenever `draws` says so of a total and a number of cards.
fn finished_hands(up: Card, unseen: Counts, draws: &dyn Fn(Total, usize) -> bool) -> Vec<Hand> {
    let first = Hand { hidden: [0; 10], total: Total::default().with(value(up)), cards: 1, chance: 1.0 };
    let (mut drawing, mut finished) = (vec![first], Vec::new());
    let mut cards_left = size(unseen);
    while !drawing.is_empty() {
        let mut longer = FxHashMap::default();
        for hand in drawing.drain(..) {
            for kind in (0..10).filter(|&kind| hand.hidden[kind] < unseen[kind]) {
                let mut hidden = hand.hidden;
                hidden[kind] += 1;
                let total = hand.total.with(kind as u8 + 1);
                let next = Hand { hidden, total, cards: hand.cards + 1, chance: 0.0 };
                let chance = hand.chance * f64::from(unseen[kind] - hand.hidden[kind]) / cards_left;
                longer.entry(hidden).or_insert(next).chance += chance;
            }
        }
        for hand in longer.into_values() {
            if draws(hand.total, hand.cards) { &mut drawing } else { &mut finished }.push(hand);
        }
        cards_left -= 1.0;
    }
    finished
}

/// None if there are no hands.
fn endings<'a>(hands: impl Iterator<Item = &'a Hand>, unseen: Counts) -> Option<Vec<Ending>> {
    let mut sums = [(0.0, [0.0; 10]); NATURAL + 1];
    let cards_left = size(unseen);
    for hand in hands {
        let (chance, without) = &mut sums[hand.score()];
        *chance += hand.chance;
        // By Bayes' rule: how likely a card is among those that this hand leaves, over how likely it was before.
        let scale = hand.chance * cards_left / (cards_left - size(hand.hidden)).max(1.0);
        for kind in 0..10 {
            without[kind] +=
                scale * f64::from(unseen[kind] - hand.hidden[kind]) / f64::from(unseen[kind].max(1));
        }
    }
    let all: f64 = sums.iter().map(|(chance, _)| chance).sum();
    let ending = |(score, (chance, without)): (Score, (f64, [f64; 10]))| {
        let without = without.map(|sum| sum / chance);
        (chance > 0.0).then_some(Ending { score, chance: chance / all, without })
    };
    (all > 0.0).then(|| sums.into_iter().enumerate().filter_map(ending).collect())
}
