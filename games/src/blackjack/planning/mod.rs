//! Betting plans: a counted game is simulated once, and any ramp and bankroll are priced from that.

mod best_ramp;
mod figures;
mod ruin;
mod stored;
mod summary;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use cardroom_protocol::blackjack::{BlackjackRules, StrategyChart, Ties};
use cardroom_protocol::{
    BettingPlan, Chips, CountRow, Counting, PlanRequest, PlanVerdict, PresetInfo, Refusal, Spread,
};
use figures::Figures;
pub use stored::{read_plan, write_plan};

use super::cached_odds;
use super::counting::CountedGame;
use super::odds::{self, ShoeQuestion, Unseen};
pub use super::simulation::Survey;

/// Standard errors either side of the mean that hold 95% of a normal distribution.
pub const SPREAD_OF_95: f64 = 1.959_964;

/// A request that has been checked, with its gaps filled.
#[derive(Clone, Debug)]
pub struct PlanTerms {
    rules: BlackjackRules,
    counting: Counting,
    bankroll: Chips,
    spread: Spread,
    risk: f64,
    rounds_per_hour: u32,
    hours: u32,
    blocks: u64,
}

/// Terms with the same key can share a survey.
pub type SurveyKey = (CountedGame, Ties);

impl PlanTerms {
    /// Unless a request says how many rounds it wants.
    pub const USUAL_BLOCKS: u64 = 1536;

    pub fn new(preset: &PresetInfo, request: &PlanRequest) -> Result<Self, Refusal> {
        let rules = odds::rules(preset, &request.rules)?;
        let blocks = |rounds: u64| rounds.div_ceil(Survey::rounds_a_block(&rules)).max(Survey::BATCHES);
        let (bankroll, risk) = (request.bankroll.unwrap_or(rules.bank), request.risk.unwrap_or(0.05));
        if !(Chips::from_hundredths(1)..=Chips::MAX_BET).contains(&bankroll) {
            return Err(Refusal::bad_value(format!(
                "bankroll takes chips from 0.01 to {}, not {bankroll}.",
                Chips::MAX_BET
            )));
        }
        if risk <= 0.0 || risk >= 1.0 {
            return Err(Refusal::bad_value("risk is a chance above 0 and below 1, such as 0.05."));
        }
        Ok(Self {
            rules,
            counting: request.counting(),
            bankroll,
            spread: request.spread,
            risk,
            rounds_per_hour: within("rounds_per_hour", request.rounds_per_hour.unwrap_or(100), 1..=1000)?,
            hours: within("hours", request.hours.unwrap_or(500), 1..=100_000)?,
            blocks: request.rounds.map_or(Self::USUAL_BLOCKS, blocks),
        })
    }

    pub fn key(&self) -> SurveyKey {
        (CountedGame::new(&self.rules, &self.counting), self.rules.ties)
    }

    pub fn rules(&self) -> &BlackjackRules {
        &self.rules
    }

    pub fn bankroll(&self) -> Chips {
        self.bankroll
    }

    /// How many make its survey whole.
    pub fn blocks(&self) -> u64 {
        self.blocks
    }

    pub fn survey(&self, seed: u64, blocks: impl IntoIterator<Item = u64>) -> Survey {
        Survey::play(&self.rules, &self.counting, seed, blocks)
    }

    pub fn chart(&self) -> StrategyChart {
        self.key().0.playbook().printed()
    }

    /// The survey has at least `Survey::BATCHES` blocks. The plan has no chart.
    pub fn price(&self, survey: &Survey) -> BettingPlan {
        let results = survey.results();
        let ramp = self.counting.ramp.clone().unwrap_or_else(|| best_ramp::find(self, &results));
        let bet = |count| ramp.bet(count).to_f64();
        let (figures, stderr) = (Figures::of(&results, bet), survey.standard_error(|count| Some(bet(count))));
        let (Figures { win, variance, average_bet }, bankroll) = (figures, self.bankroll.to_f64());
        let risk_given = |win| Figures { win, ..figures }.risk_of_ruin(bankroll);
        let verdict = match self.counting.ramp.is_some() {
            _ if win.abs() <= SPREAD_OF_95 * stderr => PlanVerdict::TooClose,
            _ if risk_given(win) <= self.risk => PlanVerdict::Wins,
            true if win < 0.0 => PlanVerdict::Loses,
            true => PlanVerdict::Risky,
            false if win < 0.0 => PlanVerdict::Unbeatable,
            false => PlanVerdict::BankrollTooSmall,
        };
        let row = |result: &super::simulation::CountResult| CountRow {
            true_count: result.count,
            frequency: result.frequency,
            edge: result.edge,
            stderr: survey.standard_error(|count| (count == result.count).then_some(1.0)),
            bet: ramp.bet(result.count),
        };
        let per_hour = f64::from(self.rounds_per_hour);
        let (win_per_hour, sd_per_hour) = (win * per_hour, (variance * per_hour).sqrt());
        let needed = figures.bankroll_for(self.risk).map(|chips| Chips::whole(chips.ceil() as i64));
        let mut plan = BettingPlan {
            rules: self.rules,
            system: self.counting.system,
            tags: self.counting.system.tags(),
            starting_count: self.counting.system.start(self.rules.decks),
            bankroll: self.bankroll,
            rounds_per_hour: self.rounds_per_hour,
            edge: cached_odds::shoe(&ShoeQuestion {
                rules: (&self.rules).into(),
                unseen: Unseen::whole(self.rules.decks),
            })
            .edge,
            rounds: survey.rounds(),
            progress: (survey.blocks() as f64 / self.blocks as f64).min(1.0),
            verdict,
            summary: String::new(),
            counts: results.iter().map(row).collect(),
            average_bet,
            win_per_round: win,
            stderr,
            sd_per_round: variance.sqrt(),
            win_per_hour,
            stderr_per_hour: stderr * per_hour,
            sd_per_hour,
            n0: (win != 0.0).then(|| variance / (win * win)),
            score: if win == 0.0 { 0.0 } else { 1e6 * win * win / variance },
            risk_of_ruin: risk_given(win),
            risk_interval: [win + SPREAD_OF_95 * stderr, win - SPREAD_OF_95 * stderr].map(risk_given),
            bankroll_needed: needed.filter(|_| verdict != PlanVerdict::TooClose),
            fan: ruin::fan(bankroll, win_per_hour, sd_per_hour, self.hours.into()),
            chart: None,
            ramp,
        };
        plan.summary = summary::of(self, &plan);
        plan
    }
}

fn within(name: &str, number: u32, range: RangeInclusive<u32>) -> Result<u32, Refusal> {
    let why =
        || format!("{name} takes a whole number from {} to {}, not {number}.", range.start(), range.end());
    range.contains(&number).then_some(number).ok_or_else(|| Refusal::bad_value(why()))
}
