//! What has been played: finished rounds, and each player's totals and rank.

use crate::derives::*;
use crate::{Chips, GameSeat, Name, PastGame, PlayerId, Proof, SeatNumber, Style, TableCode};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct History {
    pub table: TableCode,
    /// Newest first. Fewer than `limit` if more would not fit a frame.
    pub rounds: Vec<PastRound>,
    /// The `before` that gets the next page; null on the last.
    pub next: Option<u64>,
    /// Where to download every round. `totals.csv` and `proofs.jsonl` are beside it.
    pub csv: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PastRound {
    pub round: u64,
    /// Milliseconds since 1970, UTC.
    pub ended_at_ms: u64,
    pub seats: Vec<PastSeat>,
    #[serde(flatten)]
    pub game: PastGame,
    /// Null at a stacked table.
    pub proof: Option<Proof>,
}

impl PastRound {
    /// Leaves out all but the first players. A crowd is in the order of its ranks.
    pub fn keep_first(&mut self, players: usize) {
        self.seats.truncate(players);
        self.game.keep_first(players);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PastSeat {
    pub seat: SeatNumber,
    pub player: PlayerId,
    pub name: Name,
    /// Present for a bot: how it plays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot: Option<Style>,
    /// The opening bet.
    pub bet: Chips,
    /// With doubles, splits and insurance.
    pub staked: Chips,
    /// What the round gained or lost.
    pub net: Chips,
    /// After the round.
    pub bank: Chips,
    #[serde(flatten)]
    pub game: GameSeat,
    /// This seat ran out of time in the round, and made no move after that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub timed_out: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Standings {
    pub table: TableCode,
    /// Everyone with a bank at the table, by `net`; in an arena, by `points`. Those yet to play come last.
    pub standings: Vec<StandingsRow>,
    /// The `after` that gets the next page; null on the last.
    pub next: Option<u32>,
}

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Standing")]
pub struct StandingsRow {
    /// From 1.
    pub rank: u32,
    pub player: PlayerId,
    pub name: Name,
    /// Present for a bot: how it plays.
    pub bot: Option<Style>,
    pub seated: bool,
    /// With any chips that are staked on a round still to be settled.
    pub bank: Chips,
    /// The first bank, top-ups and fresh starts.
    pub bought: Chips,
    /// `bank` less `bought`.
    pub net: Chips,
    /// In an arena. Finding the secret earns one, and one more for each player who ranks lower.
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
