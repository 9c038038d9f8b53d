//! Each player's totals at a table, and how they rank.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Chips, Name, PlayerId, Style, TableCode};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Standings {
    pub table: TableCode,
    /// Everyone with a bank at the table, by `net`; in an arena, by `points`. Those yet to play come last.
    pub standings: Vec<StandingsRow>,
    /// The `after` that gets the next page; null on the last.
    pub next: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Standing")]
pub struct StandingsRow {
    /// From 1.
    pub rank: u32,
    pub player: PlayerId,
    pub name: Name,
    /// Present for a bot: how it plays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot: Option<Style>,
    pub seated: bool,
    /// With any chips that are staked on a round still to be settled.
    pub bank: Chips,
    /// The first bank, top-ups and fresh starts.
    pub bought: Chips,
    /// `bank` less `bought`.
    pub net: Chips,
    /// In an arena. Finding the secret earns one, and one more for each player who ranks lower.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<u64>,
    #[serde(flatten)]
    pub totals: Totals,
}

/// A round is won, lost or tied by what it did to the bank. In an arena, all but the winner lose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Totals {
    pub rounds: u64,
    pub won: u64,
    pub lost: u64,
    pub tied: u64,
    pub staked: Chips,
}

/// Play since a player's last fresh bank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Run {
    pub rounds: u64,
    pub won: u64,
    pub best_bank: Chips,
}
