//! What a ramp wins in a round, how widely that varies, and the risk that follows.

use crate::blackjack::simulation::CountResult;

#[derive(Clone, Copy)]
pub(super) struct Figures {
    pub win: f64,
    pub variance: f64,
    pub average_bet: f64,
}

impl Figures {
    pub(super) fn of(results: &[CountResult], bet: impl Fn(i32) -> f64) -> Self {
        let mean = |term: fn(&CountResult, f64) -> f64| {
            results.iter().map(|it| it.frequency * term(it, bet(it.count))).sum::<f64>()
        };
        let win = mean(|result, bet| bet * result.edge);
        let variance = (mean(|result, bet| bet * bet * result.mean_square) - win * win).max(0.0);
        Self { win, variance, average_bet: mean(|_, bet| bet) }
    }

    /// Of ever losing it all, playing on for ever.
    pub(super) fn risk_of_ruin(self, bankroll: f64) -> f64 {
        if self.win > 0.0 { (-2.0 * self.win * bankroll / self.variance).exp() } else { 1.0 }
    }

    /// None unless it wins.
    pub(super) fn bankroll_for(self, risk: f64) -> Option<f64> {
        (self.win > 0.0).then(|| -risk.ln() * self.variance / (2.0 * self.win))
    }
}
