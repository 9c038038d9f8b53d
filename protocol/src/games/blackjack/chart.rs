//! A strategy chart, and the counts at which its plays change.

use std::collections::BTreeMap;

use crate::Action;
use crate::derives::*;

/// By a row's name, a cell for each card of `up`: the move, and then those to fall back on when it is not allowed.
pub type ChartRows = BTreeMap<String, Vec<Vec<Action>>>;

/// Basic strategy for some rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StrategyChart {
    /// The dealer's up cards: `2` to `9`, `T` and `A`.
    pub up: Vec<String>,
    /// From `4` to `20`.
    pub hard: ChartRows,
    /// From `12` to `20`.
    pub soft: ChartRows,
    /// Named as `8,8`, `T,T` and `A,A`. Empty where nobody can split.
    pub pairs: ChartRows,
    #[serde(flatten)]
    pub departures: Option<Departures>,
}

/// Where a counter leaves basic strategy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Departures {
    /// The count from which insurance pays, where it is offered. Null if this count never shows that.
    pub insurance_index: Option<i32>,
    /// The most valuable first.
    pub indices: Vec<IndexPlay>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct IndexPlay {
    /// Such as `hard 16`, `soft 19` or `pair T`.
    pub hand: String,
    /// `2` to `9`, `T` or `A`.
    pub up: String,
    pub index: i32,
    /// The move at counts below `index`.
    pub below: Action,
    /// The move from `index` upwards.
    pub from: Action,
    /// What it gains over basic strategy in 100 rounds, in units, for bets of 1 to 8 units by the count.
    pub worth: f64,
}
