//! What can be seen of a blackjack table.

use super::Outcome;
use crate::derives::*;
use crate::{Card, Chips, CountSystem, MatchView, SeatNumber, SeatView, TableView};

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
    /// In a match: the seat that plays first in this round, or between rounds in the next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<SeatNumber>,
    /// The bets now being taken are for a match's last round, and are hidden until all are in.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hides_bets: bool,
    /// In a drill that sets the count, while a round is in play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<ShownCount>,
    /// Present under the rule `rounds`.
    #[serde(flatten)]
    pub contest: Option<MatchView>,
}

/// With every card now showing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ShownCount {
    pub system: CountSystem,
    pub running_count: i32,
    /// Rounded down. For a count that does not balance, the running count.
    pub true_count: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Betting,
    Insurance,
    Playing,
    /// Before a match.
    Waiting,
    /// After a match.
    Over,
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
    /// Has placed a hidden bet. Until the deal `bet` is null, and the chips stay in `bank`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bet_hidden: bool,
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
    /// This player's bet, while it is hidden from the others.
    pub hidden_bet: Option<Chips>,
}
