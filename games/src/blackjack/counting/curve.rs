//! How one cell's hands fare as the shoe's skew changes.

use super::shoes::{Bucket, Tags};
use crate::blackjack::odds::Worths;

/// One cell's hands, at one count or one skew.
#[derive(Clone, Copy)]
pub(super) struct Prospects {
    pub chance: f64,
    /// Per unit bet, in the order of `Worths::moves`.
    pub moves: [f64; 5],
}

/// By rising skew, which is that with the hand and the up card showing.
pub(super) struct Curve(Vec<(f64, Prospects)>);

impl Curve {
    /// From the worths in shoes of these skews. None if too few of them deal such hands.
    pub(super) fn new(tags: &Tags, decks: u8, samples: impl Iterator<Item = (f64, Worths)>) -> Option<Self> {
        let point = |(skew, Worths { chance, moves, showing }): (f64, Worths)| {
            let skew = tags.after_showing(decks, skew, showing.map(|cards| cards / chance));
            (skew, Prospects { chance, moves: moves.map(|worth| worth / chance) })
        };
        let points: Vec<_> = samples.filter(|(_, worths)| worths.chance > 1e-12).map(point).collect();
        (points.len() >= 5).then_some(Self(points))
    }

    /// The mean over a bucket's shoes: the value at their mean skew, and what the curve's bend adds to that.
    pub(super) fn at(&self, bucket: &Bucket) -> Prospects {
        let points = &self.0;
        let after = points.partition_point(|point| point.0 < bucket.skew).clamp(1, points.len() - 1);
        let ((from, low), (to, high)) = (points[after - 1], points[after]);
        let between = |low: f64, high: f64| low + (high - low) * (bucket.skew - from) / (to - from);
        let [first, middle, last] =
            [-2, 0, 2].map(|step| points[(points.len() / 2).saturating_add_signed(step)]);
        let half_bend = |rank: usize| {
            let slope = |one: (f64, Prospects), next: (f64, Prospects)| {
                (next.1.moves[rank] - one.1.moves[rank]) / (next.0 - one.0)
            };
            (slope(middle, last) - slope(first, middle)) / (last.0 - first.0)
        };
        Prospects {
            chance: between(low.chance, high.chance).max(low.chance.min(high.chance) / 2.0),
            moves: std::array::from_fn(|rank| {
                between(low.moves[rank], high.moves[rank]) + half_bend(rank) * bucket.excess_variance
            }),
        }
    }
}
