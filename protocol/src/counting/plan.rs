//! A betting plan for a game: what is asked, and the figures that answer it.

use std::fmt;
use std::str::FromStr;

use super::{CountSystem, Counting, IndexSet, Ramp, plain, text_type};
use crate::blackjack::{BlackjackRules, StrategyChart};
use crate::derives::*;
use crate::{Chips, Overrides, Refusal, TableName, quoted};

/// Works out a betting plan. The answer may be rough, and better `plan` frames then follow until `progress` is 1.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline)]
pub struct PlanRequest {
    /// A blackjack preset; `casino` if not given.
    pub preset: Option<String>,
    pub rules: Overrides,
    pub system: CountSystem,
    pub indices: IndexSet,
    /// The ramp to price. Without one, the best is found for `spread` and `risk`.
    pub ramp: Option<Ramp>,
    /// If not given, the rule `bank`.
    pub bankroll: Option<Chips>,
    pub spread: Spread,
    /// The highest chance of losing the bankroll that will do; 0.05 if not given.
    pub risk: Option<f64>,
    /// 100 if not given.
    pub rounds_per_hour: Option<u32>,
    /// How far `fan` reaches; 500 if not given.
    pub hours: Option<u32>,
    /// How many rounds to simulate at least, for a rougher plan than usual.
    pub rounds: Option<u64>,
}

impl PlanRequest {
    pub const DEFAULT_PRESET: &str = "casino";

    pub fn preset(&self) -> &str {
        self.preset.as_deref().unwrap_or(Self::DEFAULT_PRESET)
    }

    pub fn counting(&self) -> Counting {
        Counting { system: self.system, indices: self.indices, ramp: self.ramp.clone() }
    }
}

/// The largest bet in units, where one unit is the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spread {
    pub most_units: u32,
    /// Rounds that favour the house may be watched.
    pub may_watch: bool,
}

text_type!(
    Spread,
    "From 1-1 to 1-100 betting units. With 0 in place of the 1, bad counts are watched.",
    "1-12"
);

impl Default for Spread {
    fn default() -> Self {
        Self { most_units: 12, may_watch: false }
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", u8::from(!self.may_watch), self.most_units)
    }
}

impl FromStr for Spread {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let typed = plain(text).replace("to", "-").replace(':', "-");
        let (least, most) = typed.split_once('-').unwrap_or(("1", &typed));
        match (least.trim().parse::<u8>(), most.trim().parse()) {
            (Ok(least @ 0..=1), Ok(most_units @ 1..=100)) => Ok(Self { most_units, may_watch: least == 0 }),
            _ => Err(Refusal::bad_value(format!(
                "A spread is in units, from 1-1 to 1-100, or as 0-12 to watch the bad counts; not {}.",
                quoted(text)
            ))),
        }
    }
}

/// Reads `5%`, `5` or `0.05` as the chance 0.05.
pub fn read_risk(text: &str) -> Result<f64, Refusal> {
    let typed = plain(text).replace('٪', "%").replace(',', ".");
    let number = typed.trim_end_matches('%').trim().parse::<f64>().unwrap_or(f64::NAN);
    let risk = match number {
        _ if typed.ends_with('%') => number / 100.0,
        ..0.5 => number,
        0.5..1.0 => {
            return Err(Refusal::bad_value(format!(
                "{} is ambiguous: write {number}% or {:.0}%.",
                quoted(text),
                100.0 * number
            )));
        }
        _ => number / 100.0,
    };
    let why = || format!("A risk is above 0% and below 100%, such as 5%; not {}.", quoted(text));
    Some(risk).filter(|&risk| risk > 0.0 && risk < 1.0).ok_or_else(|| Refusal::bad_value(why()))
}

/// Money is in chips. With *w* as `win_per_round` and *s* as `sd_per_round`, the rest follows from those two.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BettingPlan {
    pub rules: BlackjackRules,
    pub system: CountSystem,
    /// The system's, for aces, twos, … nines and ten-values.
    pub tags: [i8; 10],
    /// The running count after a shuffle.
    pub starting_count: i32,
    pub bankroll: Chips,
    pub rounds_per_hour: u32,
    /// The exact edge of a whole shoe, with best play.
    pub edge: f64,
    /// How many rounds have been simulated.
    pub rounds: u64,
    /// From 0 to 1, when the figures are final.
    pub progress: f64,
    pub verdict: PlanVerdict,
    /// What the figures mean, in a few sentences.
    pub summary: String,
    /// The ramp that was given, or the best. If none wins or fits the bankroll, the one that comes nearest.
    pub ramp: Ramp,
    /// Each count at which a bet was made, rising.
    pub counts: Vec<CountRow>,
    /// Over all rounds, with those that are watched.
    pub average_bet: f64,
    pub win_per_round: f64,
    /// The standard error of *w*.
    pub stderr: f64,
    pub sd_per_round: f64,
    pub win_per_hour: f64,
    pub stderr_per_hour: f64,
    pub sd_per_hour: f64,
    /// *s*² ÷ *w*²: the rounds after which the mean result is one standard deviation. Null if *w* is 0.
    pub n0: Option<f64>,
    /// A million over `n0`.
    pub score: f64,
    /// exp(−2 *w* × bankroll ÷ *s*²), or 1 unless *w* is positive.
    pub risk_of_ruin: f64,
    /// The same, at each end of the 95% confidence interval of *w*, lowest first.
    pub risk_interval: [f64; 2],
    /// What this ramp needs to keep within the risk that was asked for. Null unless it wins.
    pub bankroll_needed: Option<Chips>,
    /// The bankroll at even steps from hour 0.
    pub fan: Vec<BankrollOutlook>,
    /// Left out of the frames that follow an answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chart: Option<StrategyChart>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PlanVerdict {
    /// The ramp wins, within the risk that was asked for.
    Wins,
    /// The ramp that was given wins, but risks more than that.
    Risky,
    /// The ramp that was given loses.
    Loses,
    /// The win or loss is within the sampling error.
    TooClose,
    /// No ramp within the spread wins.
    Unbeatable,
    /// Every ramp that wins risks too much, even from the table's minimum.
    BankrollTooSmall,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CountRow {
    /// Rounded down. For a count that does not balance, the running count.
    pub true_count: i32,
    /// The share of all rounds that are bet on at this count.
    pub frequency: f64,
    /// The mean gain of those rounds, per unit bet.
    pub edge: f64,
    /// Of `edge`. It says little where there were only a few rounds.
    pub stderr: f64,
    pub bet: Chips,
}

/// Where players who follow the plan stand after some hours. One who is ruined stays at 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BankrollOutlook {
    pub hours: f64,
    /// The bankrolls that 5%, 25%, 50%, 75% and 95% of them are below.
    pub bankrolls: [f64; 5],
    /// The share who have been ruined by then.
    pub ruined: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SavedPlan {
    pub name: TableName,
    /// Milliseconds since 1970, UTC.
    pub saved_at_ms: u64,
    /// With the ramp that the plan had.
    pub request: PlanRequest,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spread_and_a_risk_are_read_as_people_write_them() {
        for text in ["12", "1-12", "1–12", "1 to 12", "1:12", "１－１２"] {
            assert_eq!(text.parse(), Ok(Spread::default()), "{text}");
        }
        assert!(["2-12", "1-0", "1-101", "-12", ""].iter().all(|text| text.parse::<Spread>().is_err()));
        for text in ["5%", "5", "0.05", "0,05", " 5 % ", "５％"] {
            assert_eq!(read_risk(text), Ok(0.05), "{text}");
        }
        assert!(read_risk("0.5").unwrap_err().message.contains("write 0.5% or 50%"));
        assert!(["0", "100", "-5", "nan", "low"].iter().all(|text| read_risk(text).is_err()));
    }
}
