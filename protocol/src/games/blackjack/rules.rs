//! The rules that a blackjack table can be given.

use crate::derives::*;
use crate::{Chips, TableRules};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BlackjackRules {
    #[serde(flatten)]
    pub table: TableRules,
    pub dealer: Dealer,
    pub decks: u8,
    /// The shoe is made whole when a round leaves fewer cards than this.
    pub reshuffle_below: u16,
    pub blackjack_pays: BlackjackPays,
    pub ties: Ties,
    pub double: Double,
    pub double_after_split: bool,
    /// How many hands splitting may make; 1 means no split.
    pub max_hands: u8,
    pub split_by: SplitBy,
    /// A split ace that gets another ace may split again.
    #[serde(default)]
    pub resplit_aces: bool,
    /// Split aces are played on like any split hand.
    #[serde(default)]
    pub hit_split_aces: bool,
    /// If false, the dealer takes its second card only after the players have finished.
    #[serde(default = "crate::command::yes")]
    pub hole_card: bool,
    pub surrender: Surrender,
    pub insurance: bool,
    pub min_bet: Chips,
    pub max_bet: Option<Chips>,
    /// A newcomer's chips.
    pub bank: Chips,
    /// Whether a player may refill their bank between rounds.
    pub top_up: bool,
    /// The length of a match; null for an open table.
    #[serde(default)]
    pub rounds: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Dealer {
    /// Draws to 17 and stands on soft 17.
    S17,
    /// Draws to 17, and on soft 17.
    H17,
    /// Draws until it beats every live hand.
    Chase,
    /// Draws exactly when that raises the house's expected take.
    Optimal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub enum BlackjackPays {
    #[serde(rename = "3:2")]
    ThreeToTwo,
    #[serde(rename = "6:5")]
    SixToFive,
    #[serde(rename = "1:1")]
    Even,
}

impl BlackjackPays {
    /// Chips won, and the chips staked to win them.
    pub fn odds(self) -> (i64, i64) {
        match self {
            Self::ThreeToTwo => (3, 2),
            Self::SixToFive => (6, 5),
            Self::Even => (1, 1),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ties {
    /// The stake is returned.
    Push,
    /// The opening bet stays for the next round.
    Redeal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Double {
    None,
    AnyTwo,
    /// Only on those hard totals.
    #[serde(rename = "9-11")]
    NineToEleven,
    #[serde(rename = "10-11")]
    TenOrEleven,
}

impl Double {
    /// For two cards that make this total, with an ace as 11. No soft total is as low as 11.
    #[inline]
    pub fn allows(self, total: u8) -> bool {
        match self {
            Self::None => false,
            Self::AnyTwo => true,
            Self::NineToEleven => (9..=11).contains(&total),
            Self::TenOrEleven => (10..=11).contains(&total),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SplitBy {
    /// K-K splits; K-J does not.
    Rank,
    Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Surrender {
    None,
    /// After the dealer has checked for a natural.
    Late,
    /// With no hole card: half the bet comes back whatever the dealer then gets.
    Early,
    /// As `early`, but not against an ace.
    EarlyTen,
}

impl Surrender {
    #[inline]
    pub fn allows(self, is_against_ace: bool) -> bool {
        self != Self::None && !(self == Self::EarlyTen && is_against_ace)
    }
}
