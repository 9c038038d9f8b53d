//! A video poker machine: its rules, its screen, and a finished hand.

use super::{Category, Hold, Paytable};
use crate::derives::*;
use crate::{Card, Chips, MatchView, PlainSeat, SeatNumber, TableRules, TableView};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PokerRules {
    #[serde(flatten)]
    pub table: TableRules,
    pub paytable: Paytable,
    /// Whether `draw` may change the coins, after the five cards have been seen.
    pub late_bet: bool,
    /// A newcomer's chips.
    pub bank: Chips,
    pub top_up: bool,
    /// The length of a match; null for an open table.
    #[serde(default)]
    pub rounds: Option<u32>,
}

/// A finished hand stays in the view until the next deal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PokerView {
    #[serde(flatten)]
    pub table: TableView,
    pub phase: Phase,
    /// Five, or none before the player's first deal.
    pub cards: Vec<Card>,
    /// What those cards make.
    pub hand: Option<Category>,
    /// They hold one pair, which is below jacks and so pays nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub low_pair: bool,
    /// Bet on those cards.
    pub coins: Option<u32>,
    /// After the draw: the cards that were kept.
    pub held: Option<Hold>,
    /// After the draw: the chips returned.
    pub win: Option<Chips>,
    /// Best hand first.
    pub paytable: Vec<PayRow>,
    pub seats: Vec<PlainSeat>,
    /// Present under the rule `rounds`.
    #[serde(flatten)]
    pub contest: Option<MatchView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "PokerPhase")]
pub enum Phase {
    Betting,
    Drawing,
    /// Before a match.
    Waiting,
    /// After a match.
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PayRow {
    pub hand: Category,
    /// The chips returned for 1 to 5 coins.
    pub pays: [u32; 5],
    /// How many of the 2,598,960 possible deals are this hand.
    pub deals: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PokerPast {
    pub dealt: [Card; 5],
    pub held: Hold,
    /// After the draw.
    pub cards: [Card; 5],
    pub hand: Category,
    pub coins: u32,
    pub win: Chips,
}

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PokerYou {
    /// This player's cards in a duel, hidden ones too, or in video poker.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<Card>,
    /// With `deal`: what it bets unless told, which is the last bet or else the most.
    pub coins: Option<u32>,
    /// With `deal`, or with a `draw` that may change the bet: the most coins that this player can play.
    pub max_coins: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schemars(inline)]
pub enum PokerEvent {
    PokerDealt { cards: [Card; 5], hand: Category, coins: u32 },
    PokerDrawn(PokerPast),
}

impl PokerEvent {
    pub(crate) fn seat(&self) -> Option<SeatNumber> {
        None
    }
}
