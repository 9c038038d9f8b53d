//! Video poker's exact odds, advice and grades.

use std::collections::BTreeMap;

use super::{Category, Hold};
use crate::Card;
use crate::derives::*;

/// The chance of ending with each hand. One that cannot be made is left out.
pub type Chances = BTreeMap<Category, f64>;

/// Five cards that are waiting for the draw. Values are returns for each coin, so 1 breaks even.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PokerOdds {
    pub cards: [Card; 5],
    /// Every hold that has the highest value.
    pub best: Vec<Hold>,
    pub ev: f64,
    /// All 32, best first.
    pub holds: Vec<HoldOdds>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HoldOdds {
    pub hold: Hold,
    /// Such as `low pair` or `four to a flush`.
    pub name: String,
    pub ev: f64,
    pub chances: Chances,
}

/// A hand that is yet to be dealt, played with the best holds and the coins that were bet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MachineOdds {
    /// What each coin returns on average.
    #[serde(rename = "return")]
    pub payback: f64,
    /// `return` less 1.
    pub edge: f64,
    pub chances: Chances,
}

/// The hand's fields are there when this player has cards to hold, and the machine's otherwise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PokerAdvice {
    /// What to do, and why, in a sentence or two.
    pub hint: String,
    /// The coins to play, which the figures are for.
    pub coins: u32,
    #[serde(flatten)]
    pub hand: Option<PokerOdds>,
    #[serde(flatten)]
    pub machine: Option<MachineOdds>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PokerGrade {
    pub made: Hold,
    pub best: Vec<Hold>,
    /// The returns for each coin of the hold made, and of the best.
    pub made_ev: f64,
    pub best_ev: f64,
}
