//! Betting plans in words.

use cardroom_games::planning::SPREAD_OF_95;
use cardroom_protocol::{BettingPlan, Chips, CountRow, PlanVerdict, SavedPlan};
use indicatif::HumanCount;
use itertools::Itertools;

use super::figures::{percent, signed};
use super::{games::blackjack::rules, headed};

const WIDTH: usize = 80;
/// The counts at each end that come less often than this between them share a line.
const RARE: f64 = 0.005;

/// For a connection: an answer is told in full, and of the frames that follow it only the last.
pub(super) fn frame(plan: &BettingPlan) -> Vec<String> {
    match (plan.progress < 1.0, &plan.chart) {
        (true, None) => Vec::new(),
        (true, Some(_)) => {
            let so_far = format!("Working it out. A first estimate: {}", plan.summary);
            textwrap::wrap(&so_far, WIDTH).into_iter().map(String::from).collect()
        }
        (false, _) => [
            whole(plan),
            vec!["To keep it: plan save NAME. To train on it: practise, or practise bots=3".into()],
        ]
        .concat(),
    }
}

pub(crate) fn whole(plan: &BettingPlan) -> Vec<String> {
    let mut lines = rules::describe(&plan.rules);
    let dealt =
        100.0 * (1.0 - f64::from(plan.rules.reshuffle_below) / (52.0 * f64::from(plan.rules.decks))).max(0.0);
    let edge = signed(100.0 * plan.edge, 2);
    lines.push(format!("{} count, {dealt:.0}% dealt. Your edge off the top: {edge}%.", plan.system.title()));
    lines.extend(textwrap::wrap(&plan.summary, WIDTH).into_iter().map(String::from));
    lines.extend(headed(format!("Ramp {}", plan.ramp), by_count(plan)));
    lines.extend(headed(
        format!("From {} simulated rounds, with ± for 95% confidence:", HumanCount(plan.rounds)),
        figures(plan),
    ));
    lines
}

fn by_count(plan: &BettingPlan) -> Vec<[String; 4]> {
    let counts = &plan.counts[..];
    let first = counts.len().min(tail(counts.iter()));
    let last = (counts.len() - tail(counts.iter().rev())).max(first);
    let groups = [&counts[..first]].into_iter().chain(counts[first..last].chunks(1)).chain([&counts[last..]]);
    let heading = if plan.system.is_balanced() { "True count" } else { "Running count" };
    let row = |rows: &[CountRow]| {
        let (low, high) = (rows.first()?.true_count, rows.last()?.true_count);
        let frequency: f64 = rows.iter().map(|row| row.frequency).sum();
        let edge = rows.iter().map(|row| row.frequency * row.edge).sum::<f64>() / frequency;
        let error =
            rows.iter().map(|row| (row.frequency * row.stderr).powi(2)).sum::<f64>().sqrt() / frequency;
        let name = match low {
            _ if low == high => signed(low.into(), 0),
            _ if low == counts[0].true_count => format!("{} or less", signed(high.into(), 0)),
            _ => format!("{} or more", signed(low.into(), 0)),
        };
        let bet = if rows[0].bet == Chips::ZERO { "watch".into() } else { rows[0].bet.to_string() };
        Some([
            name,
            percent(frequency),
            format!("{}% ± {:.2}", signed(100.0 * edge, 2), 100.0 * SPREAD_OF_95 * error),
            bet,
        ])
    };
    std::iter::once([heading, "Rounds", "Edge", "Bet"].map(String::from))
        .chain(groups.filter_map(row))
        .collect()
}

/// How many counts from this end are rare, and have the same bet. At least one.
fn tail<'a>(counts: impl Iterator<Item = &'a CountRow>) -> usize {
    let (mut share, mut bet) = (0.0, None);
    let is_rare = |row: &&CountRow| {
        let is_rare = share < RARE && *bet.get_or_insert(row.bet) == row.bet;
        share += row.frequency;
        is_rare
    };
    counts.take_while(is_rare).count()
}

fn figures(plan: &BettingPlan) -> Vec<[String; 2]> {
    let with_error = |win: f64, stderr: f64, decimals| {
        format!("{} ± {:.decimals$}", signed(win, decimals), SPREAD_OF_95 * stderr)
    };
    let mut rows = vec![
        ("Win a round".to_owned(), with_error(plan.win_per_round, plan.stderr, 4)),
        (
            format!("Win an hour, of {} rounds", plan.rounds_per_hour),
            with_error(plan.win_per_hour, plan.stderr_per_hour, 2),
        ),
        (
            "Standard deviation".into(),
            format!("{:.2} a round, {:.2} an hour", plan.sd_per_round, plan.sd_per_hour),
        ),
        ("Average bet".into(), format!("{:.2}", plan.average_bet)),
    ];
    let [low, high] = plan.risk_interval.map(percent);
    rows.push((
        format!("Risk of ruin, with {}", plan.bankroll),
        format!("{}, from {low} to {high}", percent(plan.risk_of_ruin)),
    ));
    if let Some(n0) = plan.n0.filter(|_| plan.win_per_round > 0.0 && plan.verdict != PlanVerdict::TooClose) {
        rows.push(("N0".into(), format!("{} rounds, until the win is one deviation", HumanCount(n0 as u64))));
        rows.push(("SCORE".into(), format!("{:.1}, for comparing games", plan.score)));
    }
    rows.into_iter().map(|(name, value)| [name, value]).collect()
}

pub(super) fn saved(plans: &[SavedPlan]) -> Vec<String> {
    if plans.is_empty() {
        return vec!["You have no saved plans. To make one: plan vegas bankroll=10000".into()];
    }
    let row = |SavedPlan { name, request, .. }: &SavedPlan| {
        let changes =
            request.rules.iter().map(|(rule, value)| format!(" {rule}={value}").replace('"', "")).join("");
        let ramp = request.ramp.as_ref().map(ToString::to_string).unwrap_or_default();
        [name.to_string(), format!("{}{changes}", request.preset()), request.system.to_string(), ramp]
    };
    headed("Your plans, for plan open NAME, practise NAME or plan delete NAME:".into(), plans.iter().map(row))
}
