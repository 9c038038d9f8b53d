//! What can be seen of a blackjack table.

use super::Outcome;
use crate::derives::*;
use crate::{Card, Chips, SeatNumber, SeatView, TableView};

/// A finished round stays in the view until the next deal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BlackjackView {
    #[serde(flatten)]
    pub table: TableView,
    pub phase: Phase,
    /// The seat that must move.
    pub turn: Option<SeatNumber>,
    /// Which of that seat's hands is in play.
    pub hand: Option<usize>,
    pub cards_left: u32,
    pub dealer: DealerView,
    /// The occupied seats, in order.
    pub seats: Vec<BlackjackSeat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Betting,
    Insurance,
    Playing,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DealerView {
    /// A hidden card is null, and counts in no total.
    pub cards: Vec<Option<Card>>,
    pub total: u8,
    pub soft: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BlackjackSeat {
    #[serde(flatten)]
    pub sitter: SeatView,
    /// While betting: the bet placed for the next deal.
    pub bet: Option<Chips>,
    /// That bet stayed from a tie, and cannot be changed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub redeal: bool,
    /// The insurance stake, once this seat has answered; 0 if declined.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub insurance: Option<Chips>,
    pub hands: Vec<HandView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HandView {
    pub cards: Vec<Card>,
    pub total: u8,
    /// An ace is counting 11.
    pub soft: bool,
    /// All that is staked on this hand.
    pub bet: Chips,
    pub outcome: Option<Outcome>,
    /// Once settled: what the hand gained or lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub net: Option<Chips>,
}

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BlackjackYou {
    /// With `hit` and `stand`: which of this player's hands is in play, from 0.
    pub hand: Option<usize>,
    /// With `insure`: what it costs.
    pub insurance: Option<Chips>,
}
