//! A bankroll over the hours, as a random walk with a drift that ends if it reaches zero.

use std::f64::consts::SQRT_2;

use cardroom_protocol::BankrollOutlook;

const STEPS: u32 = 25;
const SHARES: [f64; 5] = [0.05, 0.25, 0.5, 0.75, 0.95];

pub(super) fn fan(bankroll: f64, win_per_hour: f64, sd_per_hour: f64, hours: f64) -> Vec<BankrollOutlook> {
    let outlook = |step| {
        let hours = hours * f64::from(step) / f64::from(STEPS);
        let walk =
            Walk { start: bankroll, drift: win_per_hour * hours, deviation: sd_per_hour * hours.sqrt() };
        match walk.deviation > 0.0 {
            true => BankrollOutlook {
                hours,
                bankrolls: SHARES.map(|share| walk.quantile(share)),
                ruined: walk.share_up_to(0.0),
            },
            false => BankrollOutlook { hours, bankrolls: [bankroll; 5], ruined: 0.0 },
        }
    };
    (0..=STEPS).map(outlook).collect()
}

struct Walk {
    start: f64,
    drift: f64,
    deviation: f64,
}

impl Walk {
    /// By the reflection principle: those who would end there anyway, and those who end above it but touched zero.
    fn share_up_to(&self, bankroll: f64) -> f64 {
        let Self { start, drift, deviation } = *self;
        let below = |sigmas: f64| libm::erfc(-sigmas / SQRT_2) / 2.0;
        // In logarithms, since for a loser one factor is vast and the other tiny.
        let touched = (below((drift - start - bankroll) / deviation).ln()
            - 2.0 * drift * start / deviation.powi(2))
        .exp();
        (below((bankroll - start - drift) / deviation) + touched).min(1.0)
    }

    fn quantile(&self, share: f64) -> f64 {
        let (mut low, mut high) = (0.0, self.start + self.drift.max(0.0) + 2.0 * self.deviation);
        for _ in 0..40 {
            let middle = (low + high) / 2.0;
            *(if self.share_up_to(middle) < share { &mut low } else { &mut high }) = middle;
        }
        (low * 100.0).round() / 100.0
    }
}
