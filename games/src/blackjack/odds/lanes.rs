//! Runs a dealer's plan for several shoes at once, one in each lane of the processor's vectors.
//!
//! Nothing is fused or reordered, so every processor gets the same bits.

use super::{NO_KIND, Plan, Step, TOTALS, Term};
use crate::cards::completes_natural;

pub(super) const LANES: usize = 8;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Lanes(pub [f64; LANES]);

impl Lanes {
    #[inline(always)]
    pub(super) fn from_fn(mut value: impl FnMut(usize) -> f64) -> Self {
        let mut lanes = [0.0; LANES];
        for (lane, slot) in lanes.iter_mut().enumerate() {
            *slot = value(lane);
        }
        Self(lanes)
    }
}

/// Working space for one plan. The caller fills `shoe` and the first `TOTALS` of `values`, and of `takes`.
#[derive(Default)]
pub(super) struct Run {
    /// With the up card still in it. The last entry, `NO_KIND`, stays zero.
    pub shoe: [Lanes; NO_KIND as usize + 1],
    pub values: Vec<Lanes>,
    /// The house's take, beyond what a bust leaves it. Only a dealer who chooses has them.
    pub takes: Vec<Lanes>,
    weights: Vec<Lanes>,
    shares: Vec<Lanes>,
}

impl Run {
    pub(super) fn fit(&mut self, plan: &Plan) {
        let grow =
            |slots: &mut Vec<Lanes>, length: usize| slots.resize(length.max(slots.len()), Lanes::default());
        grow(&mut self.values, TOTALS + plan.steps.len());
        grow(&mut self.takes, TOTALS + plan.steps.len());
        grow(&mut self.weights, 1 << u8::BITS);
        grow(&mut self.shares, TOTALS);
    }

    /// A set of cards that a lane's shoe cannot supply gets a meaningless value there. It is finite, and is
    /// only ever multiplied by a weight of zero.
    #[inline(always)]
    fn weigh(&mut self, plan: &Plan) {
        for (lanes, weight) in self.weights.iter_mut().zip(&plan.weights) {
            let cards = &self.shoe[usize::from(weight.kind)];
            *lanes = Lanes::from_fn(|lane| cards.0[lane] - f64::from(weight.held));
        }
        let mut left = Lanes::default();
        for cards in &self.shoe {
            left = Lanes::from_fn(|lane| left.0[lane] + cards.0[lane]);
        }
        self.shares[0] = Lanes([1.0; LANES]);
        for held in 1..=plan.most_cards {
            self.shares[usize::from(held)] = Lanes::from_fn(|lane| {
                let left = left.0[lane] - f64::from(held);
                1.0 / if left > 1.0 { left } else { 1.0 }
            });
        }
    }

    /// The chance that the hole card makes no natural, in the shoes of the last run.
    #[inline(always)]
    pub(super) fn no_natural(&self, up: usize) -> Lanes {
        let holes = &self.shoe[completes_natural(up).unwrap_or(NO_KIND.into())];
        Lanes::from_fn(|lane| 1.0 - holes.0[lane] * self.shares[1].0[lane])
    }

    /// For a dealer who draws wherever the plan does.
    #[inline(always)]
    pub(super) fn follow(&mut self, plan: &Plan) {
        self.weigh(plan);
        let (values, weights, shares) =
            (&mut self.values[..], &self.weights[..1 << u8::BITS], &self.shares[..]);
        let mut rest = &plan.terms[..];
        for (step, slot) in plan.steps.iter().zip(TOTALS..) {
            let terms;
            (terms, rest) = rest.split_at(step.terms.into());
            values[slot] = mean(step, terms, values, weights, shares);
        }
    }

    /// For a dealer who draws only where that raises its take by more than `tolerance`.
    #[inline(always)]
    pub(super) fn choose(&mut self, plan: &Plan, tolerance: f64) {
        self.weigh(plan);
        let (values, takes) = (&mut self.values[..], &mut self.takes[..]);
        let (weights, shares) = (&self.weights[..1 << u8::BITS], &self.shares[..]);
        let mut rest = &plan.terms[..];
        for (step, slot) in plan.steps.iter().zip(TOTALS..) {
            let terms;
            (terms, rest) = rest.split_at(step.terms.into());
            let mut value = mean(step, terms, values, weights, shares);
            let mut take = mean(step, terms, takes, weights, shares);
            if step.total > 0 {
                let (stood, kept) = (values[usize::from(step.total)], takes[usize::from(step.total)]);
                let drawn = take;
                let draws = |lane: usize| drawn.0[lane] > kept.0[lane] + tolerance;
                value = Lanes::from_fn(|lane| if draws(lane) { value.0[lane] } else { stood.0[lane] });
                take = Lanes::from_fn(|lane| if draws(lane) { drawn.0[lane] } else { kept.0[lane] });
            }
            (values[slot], takes[slot]) = (value, take);
        }
    }
}

#[inline(always)]
fn mean(step: &Step, terms: &[Term], slots: &[Lanes], weights: &[Lanes], shares: &[Lanes]) -> Lanes {
    let mut sum = slots[usize::from(step.base)];
    for term in terms {
        let (weight, value) = (&weights[usize::from(term.weight)], &slots[usize::from(term.slot)]);
        sum = Lanes::from_fn(|lane| sum.0[lane] + weight.0[lane] * value.0[lane]);
    }
    let share = &shares[usize::from(step.cards)];
    Lanes::from_fn(|lane| sum.0[lane] * share.0[lane])
}
