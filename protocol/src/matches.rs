//! What is shown of a match that is played for chips.

use crate::derives::*;
use crate::{Chips, Name, PlayerId, SeatNumber};

/// What a game that is usually an open table adds to its view under the rule `rounds`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MatchView {
    pub free_seats: u32,
    /// Once the match is over: the seats that rank first.
    pub winners: Vec<SeatNumber>,
    /// Once the match is over: all who played it, first to last.
    pub ranking: Vec<MatchPlacing>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MatchPlacing {
    /// From 1. Equal players share a rank.
    pub rank: u32,
    pub seat: SeatNumber,
    pub player: PlayerId,
    pub name: Name,
    pub bank: Chips,
    /// They left the match, or ended one of fixed length, and so rank last.
    pub left: bool,
    /// In a match of fixed length: how many rounds they lasted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u32>,
    /// In a match of fixed length: they could no longer afford the minimum bet.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub out: bool,
}
