//! Exact sums over simulated rounds, and the edge and standard error that follow from them.

use std::iter::Sum;

use cardroom_protocol::Chips;

/// Tallies add up to the same in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    rounds: u64,
    bets: i128,
    nets: i128,
    bets_squared: i128,
    nets_squared: i128,
    products: i128,
}

impl Tally {
    #[inline]
    pub(super) fn count(&mut self, bet: Chips, net: Chips) {
        let (bet, net) = (i128::from(bet.hundredths()), i128::from(net.hundredths()));
        self.add(Self {
            rounds: 1,
            bets: bet,
            nets: net,
            bets_squared: bet * bet,
            nets_squared: net * net,
            products: bet * net,
        });
    }

    #[inline]
    fn add(&mut self, other: Self) {
        self.rounds += other.rounds;
        self.bets += other.bets;
        self.nets += other.nets;
        self.bets_squared += other.bets_squared;
        self.nets_squared += other.nets_squared;
        self.products += other.products;
    }

    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// All that was gained over all the opening bets. A redeal's bet counts again, as its round does.
    pub fn edge(&self) -> f64 {
        self.nets as f64 / self.bets.max(1) as f64
    }

    /// Of `edge`, as a ratio of sums over independent rounds. One round gives none.
    pub fn standard_error(&self) -> Option<f64> {
        let (edge, rounds) = (self.edge(), self.rounds as f64);
        let residuals = self.nets_squared as f64 - 2.0 * edge * self.products as f64
            + edge * edge * self.bets_squared as f64;
        (self.rounds > 1).then(|| (residuals.max(0.0) * rounds / (rounds - 1.0)).sqrt() / self.bets as f64)
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        let mut sum = Self::default();
        tallies.for_each(|tally| sum.add(tally));
        sum
    }
}
