//! Help with play: advice on request, an autopilot, and the styles that it and the bots play in.

use std::str::FromStr;

use crate::derives::*;
use crate::{GameAdvice, Refusal, TableCode, did_you_mean, quoted};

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
    /// As `count`, with the count and the edge at each round since the shuffle.
    Shoe,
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

/// How a bot or an autopilot plays.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[display(rename_all = "snake_case")]
pub enum Style {
    /// In blackjack, basic strategy with flat bets. In the duel and the arena, the easy opponent.
    Basic,
    /// Blackjack only: bets, insurance and any index plays by a count.
    Counter,
    /// The strongest play. In blackjack, the exact odds with half-Kelly bets.
    Perfect,
}

impl Style {
    pub const ALL: [Self; 3] = [Self::Basic, Self::Counter, Self::Perfect];
}

impl FromStr for Style {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let word = match text.trim().to_lowercase() {
            word if word == "easy" => "basic".into(),
            word if word == "strong" => "perfect".into(),
            word => word,
        };
        let names = Self::ALL.map(|style| style.to_string());
        names.iter().position(|name| *name == word).map(|at| Self::ALL[at]).ok_or_else(|| {
            let (typed, suggestion) = (quoted(text), did_you_mean(text, names.iter().map(String::as_str)));
            Refusal::bad_value(format!(
                "There is no style {typed}.{suggestion} The styles are basic, counter and perfect."
            ))
        })
    }
}
