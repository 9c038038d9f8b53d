//! The styles that bots and autopilots play in.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Refusal, did_you_mean, quoted};

/// How a bot or an autopilot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    /// In blackjack, basic strategy with flat bets. In the duel and the arena, the easy opponent.
    Basic,
    /// Blackjack only: basic strategy, with bets and insurance by the Hi-Lo count.
    Counter,
    /// The strongest play. In blackjack, the exact odds with half-Kelly bets.
    Perfect,
}

impl Style {
    pub const ALL: [Self; 3] = [Self::Basic, Self::Counter, Self::Perfect];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Basic => "basic",
            Self::Counter => "counter",
            Self::Perfect => "perfect",
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl FromStr for Style {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let word = match text.trim().to_lowercase() {
            word if word == "easy" => "basic".into(),
            word if word == "strong" => "perfect".into(),
            word => word,
        };
        Self::ALL.into_iter().find(|style| style.as_str() == word).ok_or_else(|| {
            Refusal::bad_value(format!(
                "There is no style {}.{} The styles are basic, counter and perfect.",
                quoted(text),
                did_you_mean(text, Self::ALL.map(Self::as_str))
            ))
        })
    }
}
