//! Exact sums over simulated rounds, and the edge and standard error that follow from them.

use cardroom_protocol::Chips;
use derive_more::{Add, AddAssign, Sum};

/// Tallies add up to the same in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Add, AddAssign, Sum)]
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
        let (bets_squared, nets_squared, products) = (bet * bet, net * net, bet * net);
        *self += Self { rounds: 1, bets: bet, nets: net, bets_squared, nets_squared, products };
    }

    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// All that was gained over all the opening bets. A redeal's bet counts again, as its round does.
    pub fn edge(&self) -> f64 {
        self.nets as f64 / self.bets.max(1) as f64
    }

    /// Of `edge`, as a ratio of sums over independent rounds. One round gives none, nor does a player who never bet.
    pub fn standard_error(&self) -> Option<f64> {
        let (edge, rounds) = (self.edge(), self.rounds as f64);
        let residuals = self.nets_squared as f64 - 2.0 * edge * self.products as f64
            + edge * edge * self.bets_squared as f64;
        (self.rounds > 1 && self.bets > 0)
            .then(|| (residuals.max(0.0) * rounds / (rounds - 1.0)).sqrt() / self.bets as f64)
    }
}
