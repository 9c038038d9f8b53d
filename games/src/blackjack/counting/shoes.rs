//! The average shoe at each count, and how often each count comes.
//!
//! A shoe's *skew* is how far the running count is above its mean for that depth, for each card unseen. In a balanced
//! system that is the true count over 52. On average, each value's share of the unseen cards falls in proportion to
//! the skew and to that value's tag.

use std::collections::BTreeMap;

use cardroom_protocol::CountSystem;
use cardroom_protocol::blackjack::BlackjackRules;

use super::CountedGame;
use crate::blackjack::odds::Pool;
use crate::cards::{Count, Unseen};

/// Indices are looked for as far as this Hi-Lo true count either way, or its like in another system.
const REACH: f64 = 16.0;
/// And among the counts that come at least this often.
const LEAST_CHANCE: f64 = 1e-5;
/// The largest bet of the usual ramp, in units.
const MOST_UNITS: i64 = 8;
/// A hand and an up card.
const FEWEST_SEEN: u16 = 3;
/// About what one player's round takes.
const CARDS_A_ROUND: u16 = 5;

pub(super) struct Tags {
    system: CountSystem,
    mean: f64,
    /// Less their mean.
    centred: [f64; 10],
    variance: f64,
}

/// The decisions that are made at one count.
pub(super) struct Bucket {
    pub count: i32,
    pub chance: f64,
    /// Their mean skew.
    pub skew: f64,
    /// The variance of their skews, less that which a whole shoe hides. A whole shoe is the average of all the
    /// smaller ones that could be left of it, so what it gives is already smoothed over their skews.
    pub excess_variance: f64,
}

impl Tags {
    pub(super) fn of(system: CountSystem) -> Self {
        let mean = f64::from(system.imbalance()) / 52.0;
        let centred = system.tags().map(|tag| f64::from(tag) - mean);
        let variance = centred
            .iter()
            .zip(Unseen::whole(1).0)
            .map(|(tag, cards)| tag * tag * f64::from(cards))
            .sum::<f64>()
            / 52.0;
        Self { system, mean, centred, variance }
    }

    /// What a skew of 1 comes to as a Hi-Lo true count that is as rare.
    fn hi_lo_scale(&self) -> f64 {
        52.0 * (Self::of(CountSystem::HI_LO).variance / self.variance).sqrt()
    }

    /// The largest skew that is looked at. It leaves at least a quarter of each value's cards.
    pub(super) fn reach(&self) -> f64 {
        let largest_tag = self.centred.iter().fold(0.0, |largest: f64, tag| largest.max(tag.abs()));
        (REACH / self.hi_lo_scale()).min(0.75 * self.variance / largest_tag)
    }

    /// One unit, and from a Hi-Lo true count of 2 as many as that count.
    pub(super) fn units(&self, skew: f64) -> i64 {
        ((skew * self.hi_lo_scale() + 1e-9) as i64).clamp(1, MOST_UNITS)
    }

    /// What this count stands for. A running count is taken to be met two thirds of the way to the shuffle.
    pub(super) fn usual_skew(&self, rules: &BlackjackRules, count: i32) -> f64 {
        if self.system.is_balanced() {
            return f64::from(count) / 52.0;
        }
        let cards = 52.0 * f64::from(rules.decks);
        let seen = (cards - f64::from(rules.reshuffle_below)).max(0.0) * 2.0 / 3.0;
        (f64::from(count - self.system.start(rules.decks)) - seen * self.mean) / (cards - seen)
    }

    /// As many cards as a whole shoe, in the proportions of this skew. At that size, taking a hand out of it has just
    /// the effect that holding that hand has on the cards unseen, at any depth.
    pub(super) fn skewed(&self, decks: u8, skew: f64) -> [f64; 10] {
        let whole = Unseen::whole(decks).0;
        std::array::from_fn(|kind| f64::from(whole[kind]) * (1.0 - skew * self.centred[kind] / self.variance))
    }

    pub(super) fn pool(&self, decks: u8, skew: f64) -> Pool {
        Pool::new(self.skewed(decks, skew))
    }

    /// The skew of that shoe once these cards of it are showing.
    pub(super) fn after_showing(&self, decks: u8, skew: f64, showing: [f64; 10]) -> f64 {
        let cards = 52.0 * f64::from(decks);
        let tags: f64 = showing.iter().zip(self.centred).map(|(cards, tag)| cards * tag).sum();
        (skew * cards + tags) / (cards - showing.iter().sum::<f64>())
    }

    /// By rising count. Every depth up to the shuffle is as likely as any other, and the running count at each is
    /// taken to be normal.
    pub(super) fn buckets(&self, game: &CountedGame) -> Vec<Bucket> {
        let decks = game.rules.decks;
        let cards = 52 * u16::from(decks);
        let depths = FEWEST_SEEN
            ..=(cards.saturating_sub(game.reshuffle_below) + CARDS_A_ROUND).min(cards - 2 * CARDS_A_ROUND);
        let mut sums = BTreeMap::<i32, [f64; 3]>::new();
        for seen in depths {
            let (mean, unseen) = (f64::from(seen) * self.mean, f64::from(cards - seen));
            let variance = f64::from(seen) * self.variance * unseen / f64::from(cards - 1);
            let deviation = variance.sqrt();
            for tags in (mean - 5.0 * deviation) as i32..=(mean + 5.0 * deviation) as i32 {
                let above = f64::from(tags) - mean;
                let weight = (-above * above / (2.0 * variance)).exp() / deviation;
                let running = self.system.start(decks) + tags;
                let count = Count {
                    running,
                    is_balanced: self.system.is_balanced(),
                    decks,
                    cards_unseen: cards - seen,
                };
                let [weights, skews, squares] = sums.entry(count.whole()).or_default();
                *weights += weight;
                *skews += weight * above / unseen;
                *squares += weight * (above * above - variance) / (unseen * unseen);
            }
        }
        let total: f64 = sums.values().map(|sum| sum[0]).sum();
        let bucket = |(count, [weight, skews, squares]): (i32, [f64; 3])| {
            let skew = skews / weight;
            Bucket { count, chance: weight / total, skew, excess_variance: squares / weight - skew * skew }
        };
        let is_in_reach =
            |bucket: &Bucket| bucket.chance >= LEAST_CHANCE && bucket.skew.abs() <= self.reach();
        sums.into_iter().map(bucket).filter(is_in_reach).collect()
    }
}
