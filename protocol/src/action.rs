//! The moves that a table can offer.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A move, named by its command's `type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Bet,
    Hit,
    Stand,
    Double,
    Split,
    Surrender,
    Insure,
    Deal,
    Draw,
    Guess,
    TopUp,
    Again,
}

impl Action {
    /// Whether it is one that no round waits for.
    pub fn is_banking(self) -> bool {
        matches!(self, Self::TopUp | Self::Again)
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Bet => "bet",
            Self::Hit => "hit",
            Self::Stand => "stand",
            Self::Double => "double",
            Self::Split => "split",
            Self::Surrender => "surrender",
            Self::Insure => "insure",
            Self::Deal => "deal",
            Self::Draw => "draw",
            Self::Guess => "guess",
            Self::TopUp => "top_up",
            Self::Again => "again",
        }
    }
}
