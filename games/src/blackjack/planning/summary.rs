//! Says what a plan's figures mean.

use cardroom_protocol::{BettingPlan, Chips, PlanVerdict};

use super::{PlanTerms, SPREAD_OF_95};

pub(super) fn of(terms: &PlanTerms, plan: &BettingPlan) -> String {
    let hourly = format!(
        "{} ± {} an hour",
        amount(plan.win_per_hour.abs()),
        amount(SPREAD_OF_95 * plan.stderr_per_hour)
    );
    let (bankroll, spread, wanted) = (plan.bankroll, terms.spread, percent(terms.risk));
    let (risk, needed) = (percent(plan.risk_of_ruin), plan.bankroll_needed.unwrap_or_default());
    let long_run = amount((plan.n0.unwrap_or_default() / f64::from(plan.rounds_per_hour)).ceil());
    let winning = format!(
        "You win {hourly} on average, but a typical hour ends {} either side of that, and even after {long_run} hours one player in six is behind. If you play on for ever, the chance of losing all {bankroll} is {risk}.",
        amount(plan.sd_per_hour.max(1.0).round()),
    );
    let verdict = match plan.verdict {
        _ if plan.average_bet == 0.0 => {
            "This ramp bets only at counts that never came, so it wins nothing.".into()
        }
        PlanVerdict::Wins => winning,
        PlanVerdict::Risky => format!(
            "{winning} That is too risky: for a risk of {wanted}, this ramp needs a bankroll of {needed}."
        ),
        PlanVerdict::Loses => {
            format!("This ramp loses {hourly} on average. Played for long enough, it loses any bankroll.")
        }
        PlanVerdict::TooClose => {
            let way = if plan.win_per_hour < 0.0 { "loses" } else { "wins" };
            format!(
                "This is too close to call: the ramp {way} {hourly}, which could be nothing. Do not count on beating this game with it."
            )
        }
        PlanVerdict::Unbeatable => format!(
            "No ramp wins: this game cannot be beaten by betting more as this count rises, with a spread of {spread}{}. The best loses {hourly} on average.",
            plan.rules
                .max_bet
                .map(|most| format!(" and bets of {} to {most}", plan.rules.min_bet))
                .unwrap_or_default()
        ),
        PlanVerdict::BankrollTooSmall => format!(
            "A bankroll of {bankroll} is too small. For a risk of {wanted}, the table's minimum of {} needs a bankroll of {needed}. That ramp wins {hourly} on average, and the chance that it loses all {bankroll} is {risk}.",
            plan.rules.min_bet
        ),
    };
    verdict + &beyond_the_limits(plan).unwrap_or_default()
}

fn beyond_the_limits(plan: &BettingPlan) -> Option<String> {
    let (min_bet, max_bet) = (plan.rules.min_bet, plan.rules.max_bet.unwrap_or(Chips::MAX_BET));
    plan.ramp.steps().iter().find_map(|&(_, bet)| match bet {
        Chips::ZERO => None,
        _ if bet < min_bet => Some(format!(" Its bet of {bet} is below this table's minimum of {min_bet}.")),
        _ if bet > max_bet => Some(format!(" Its bet of {bet} is above this table's maximum of {max_bet}.")),
        _ => None,
    })
}

/// A small one keeps two digits, so that an error never reads as none.
fn amount(chips: f64) -> String {
    match chips {
        1e-6..0.05 => format!("{chips:.*}", (1.0 - chips.log10().floor()) as usize),
        _ => Chips::from_hundredths((chips * 100.0).round() as i64).to_string(),
    }
}

fn percent(chance: f64) -> String {
    match 100.0 * chance {
        ..0.01 => "under 0.01%".into(),
        99.95.. => "over 99.9%".into(),
        percent @ ..1.0 => format!("{}%", (percent * 100.0).round() / 100.0),
        percent => format!("{}%", (percent * 10.0).round() / 10.0),
    }
}
