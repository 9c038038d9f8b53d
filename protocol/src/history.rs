//! What has been played: finished rounds.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::blackjack::{BlackjackPast, HandView};
use crate::cows_and_bulls::ArenaPast;
use crate::duel::DuelPast;
use crate::video_poker::PokerPast;
use crate::{Chips, Name, PlayerId, Proof, SeatNumber, Style, TableCode};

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
    /// Leaves out all but the first players. An arena's are in the order of their ranks.
    pub fn keep_first(&mut self, players: usize) {
        self.seats.truncate(players);
        if let PastGame::CowsAndBulls(past) = &mut self.game {
            past.ranking.truncate(players);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "game", rename_all = "kebab-case")]
pub enum PastGame {
    Blackjack(BlackjackPast),
    Duel(DuelPast),
    VideoPoker(PokerPast),
    CowsAndBulls(ArenaPast),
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
    /// In blackjack and the duel.
    pub hands: Vec<HandView>,
    /// Present if this seat took insurance. `net` is its `net` and the hands' together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub insurance: Option<PastInsurance>,
    /// This seat ran out of time in the round, and made no move after that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub timed_out: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PastInsurance {
    pub stake: Chips,
    /// What it gained or lost.
    pub net: Chips,
}
