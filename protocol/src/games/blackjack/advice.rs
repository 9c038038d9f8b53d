//! Blackjack's advice and grades.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{HandOdds, MoveValues, TotalChance};
use crate::{Action, Chips};

/// The hand's fields are there when this player has a choice to make. `edge`, `natural` and `totals` are there when
/// they have none, or the topic is `count`, but never in a drill.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BlackjackAdvice {
    /// What to do, and why, in a sentence.
    pub hint: String,
    /// How many aces, twos, … nines and ten-values have not been shown, the hole card among them.
    pub unseen: [u16; 10],
    /// How many that is in all.
    pub cards_left: u16,
    pub running_count: i32,
    pub true_count: f64,
    #[serde(flatten)]
    pub hand: Option<HandOdds>,
    /// Basic strategy's move, beside the exact `best`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub basic: Option<Action>,
    /// Whether to take the insurance that is on offer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub insure: Option<bool>,
    #[serde(flatten)]
    pub next_round: Option<NextRound>,
    /// Half Kelly within the table's limits, when this player can bet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bet: Option<Chips>,
}

/// A round dealt from the unseen cards to one player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct NextRound {
    /// The expected gain per unit of opening bet, with best play.
    pub edge: f64,
    /// The chance of being dealt a natural.
    pub natural: f64,
    /// The chance of each two-card total, from 4 to 21.
    pub totals: Vec<TotalChance>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BlackjackGrade {
    pub made: Action,
    /// What the standard does. For `insure`, `correct` says whether the answer matched.
    pub best: Action,
    /// Not given for insurance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ev: Option<MoveValues>,
}
