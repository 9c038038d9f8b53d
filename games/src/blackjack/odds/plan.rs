//! A dealer's ways of drawing, worked out once as a flat list of sums that holds for any shoe.
//!
//! Each set of cards that the dealer draws to gets a slot, whose value is the mean over the next card of the
//! slots that it leads to. A bust is worth nothing, so it needs no term.

use std::cmp::Reverse;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{EMPTY, Id, holdings};
use crate::cards::{Total, completes_natural};

/// The first slots hold the worth of standing on each total. Slot 0 holds zero.
pub(super) const TOTALS: usize = 22;

/// Where the dealer is sure to stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    Seventeen,
    HardSeventeen,
    /// On anything above this, which is at most 20.
    Above(u8),
}

impl Stop {
    pub(super) fn stands(self, total: Total) -> bool {
        let is_soft_17 = total.best() == 17 && total.is_soft();
        total.best() >= self.lowest() && !(self == Self::HardSeventeen && is_soft_17)
    }

    pub(super) fn lowest(self) -> u8 {
        match self {
            Self::Seventeen | Self::HardSeventeen => 17,
            Self::Above(total) => total + 1,
        }
    }
}

#[derive(Default)]
pub(super) struct Plan {
    pub weights: Vec<Weight>,
    /// Each fills the next slot from earlier ones.
    pub steps: Vec<Step>,
    /// The terms of every step, end to end.
    pub terms: Vec<Term>,
    /// The slot of each up card that was planned for. It leaves out the hole card that makes a natural.
    pub ups: Vec<u16>,
    /// The most cards that the dealer draws to.
    pub most_cards: u8,
}

/// The cards of this kind in the shoe (none, for `NO_KIND`), less those that the dealer holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Weight {
    pub kind: u8,
    pub held: u8,
}

pub(super) const NO_KIND: u8 = 10;

#[derive(Clone, Copy)]
pub(super) struct Step {
    /// The slot that the terms are added to.
    pub base: u16,
    pub terms: u8,
    /// The sum is divided by the cards left when the dealer holds this many. 0 leaves it as it is.
    pub cards: u8,
    /// The total that a dealer with a choice could stand on instead, or 0.
    pub total: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Term {
    pub weight: u8,
    pub slot: u16,
}

/// For one up card, or with `None` for all ten, which share most of their steps.
pub(super) fn plan(stop: Stop, up: Option<usize>) -> &'static Plan {
    static PLANS: [[OnceLock<Plan>; 11]; 23] = [const { [const { OnceLock::new() }; 11] }; 23];
    let row = match stop {
        Stop::Above(total) => usize::from(total),
        Stop::Seventeen => 21,
        Stop::HardSeventeen => 22,
    };
    PLANS[row][up.unwrap_or(10)].get_or_init(|| Planner::new(stop).finish(up.map_or(0..10, |up| up..up + 1)))
}

struct Planner {
    stop: Stop,
    plan: Plan,
    slots: FxHashMap<Id, u16>,
    bases: FxHashMap<(u8, bool), u16>,
}

impl Planner {
    fn new(stop: Stop) -> Self {
        Self { stop, plan: Plan::default(), slots: FxHashMap::default(), bases: FxHashMap::default() }
    }

    fn finish(mut self, ups: std::ops::Range<usize>) -> Plan {
        let ups: Vec<_> = ups.map(|up| (up, holdings::get(EMPTY).next()[up])).collect();
        let mut drawn_to: Vec<Id> = ups.iter().map(|&(_, id)| id).collect();
        let mut is_listed = vec![false; holdings::all().len()];
        let mut done = 0;
        while let Some(&id) = drawn_to.get(done) {
            for &next in holdings::get(id).next() {
                let draws = !self.stop.stands(holdings::get(next).total);
                if draws && !std::mem::replace(&mut is_listed[usize::from(next)], true) {
                    drawn_to.push(next);
                }
            }
            done += 1;
        }
        // Steps of one length run together, so that the processor foresees where each ends.
        let later = &mut drawn_to[ups.len()..];
        later.sort_by_cached_key(|&id| (Reverse(holdings::get(id).total.hard()), self.terms(id).len()));
        later.iter().for_each(|&id| self.add_draw(id));
        ups.iter().for_each(|&(up, id)| self.add_up_card(up, id));
        self.plan
    }

    /// The cards that the dealer stands after are summed once for each total, as if it held none of them. A
    /// set of cards then needs a term only for those that it does hold, and for those that it draws on from.
    fn terms(&self, id: Id) -> Vec<(usize, Id)> {
        let holding = holdings::get(id);
        let is_needed = |&(kind, next): &(usize, Id)| {
            holding.counts[kind] > 0 || !self.stop.stands(holdings::get(next).total)
        };
        holding.next().iter().copied().enumerate().filter(is_needed).collect()
    }

    fn add_draw(&mut self, id: Id) {
        let holding = holdings::get(id);
        let base = self.base(id);
        let term = |(kind, next): (usize, Id)| {
            let stands = self.stop.stands(holdings::get(next).total);
            (Weight { kind: if stands { NO_KIND } else { kind as u8 }, held: holding.counts[kind] }, next)
        };
        let terms = self.terms(id).into_iter().map(term).collect();
        let slot = self.push(base, terms, holding.size, holding.total.best());
        self.slots.insert(id, slot);
    }

    fn base(&mut self, id: Id) -> u16 {
        let holding = holdings::get(id);
        let key = (holding.total.best(), holding.total.is_soft());
        if let Some(&slot) = self.bases.get(&key) {
            return slot;
        }
        let last_cards =
            (0..).zip(holding.next()).filter(|&(_, &next)| self.stop.stands(holdings::get(next).total));
        let terms = last_cards.map(|(kind, &next)| (Weight { kind, held: 0 }, next)).collect();
        let slot = self.push(0, terms, 0, 0);
        self.bases.insert(key, slot);
        slot
    }

    fn add_up_card(&mut self, up: usize, id: Id) {
        let holes = holdings::get(id).next().iter().enumerate();
        let holes = holes.filter(|&(hole, _)| completes_natural(up) != Some(hole));
        let terms =
            holes.map(|(hole, &next)| (Weight { kind: hole as u8, held: u8::from(hole == up) }, next));
        let slot = self.push(0, terms.collect(), 1, 0);
        self.plan.ups.push(slot);
    }

    fn push(&mut self, base: u16, terms: Vec<(Weight, Id)>, cards: u8, total: u8) -> u16 {
        let plan = &mut self.plan;
        plan.steps.push(Step { base, terms: terms.len() as u8, cards, total });
        plan.most_cards = plan.most_cards.max(cards);
        for (weight, next) in terms {
            let weight = plan.weights.iter().position(|&known| known == weight).unwrap_or_else(|| {
                plan.weights.push(weight);
                plan.weights.len() - 1
            });
            let total = holdings::get(next).total;
            let slot = if self.stop.stands(total) { total.best().into() } else { self.slots[&next] };
            plan.terms.push(Term { weight: weight as u8, slot });
        }
        (TOTALS + plan.steps.len() - 1) as u16
    }
}
