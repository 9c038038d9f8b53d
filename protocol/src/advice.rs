//! Help with play: advice on request, and an autopilot.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{GameAdvice, Style, TableCode};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Advice {
    pub table: TableCode,
    /// Of the update that it is for.
    pub seq: u64,
    pub topic: Topic,
    #[serde(flatten)]
    pub game: GameAdvice,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// The odds of the choice in hand, or of the next round if there is none.
    #[default]
    Odds,
    /// The same, told in one line on a socket that answers in words.
    Hint,
    /// The next round's odds too, even with a choice in hand.
    Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Autopilot {
    pub style: Style,
    pub until: Until,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Until {
    /// In every game but blackjack, that is the end of the round.
    Shuffle,
    Stopped,
}

/// Why an autopilot has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Landing {
    /// The player stopped it, sat out or left.
    Asked,
    Shuffled,
    Disconnected,
    OutOfChips,
}
