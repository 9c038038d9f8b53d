//! The stored record of a finished round, and its reading back as history.

use cardroom_protocol::{
    Card, Chips, Drawn, GameKind, GameSeat, Name, PastGame, PastRound, PastSeat, PlayerId, PlayerSeed, Proof,
    Style, TableCode,
};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Score, Seat, TableState};
use crate::Moment;
use crate::stored::{self, UnreadableData};

/// A row to keep for good.
#[derive(Clone)]
pub struct FinishedRound {
    pub round: u64,
    pub ended_at: Moment,
    /// For [`read_round`](crate::read_round).
    pub record: String,
    /// For a round with more than 100 players: the same with only the first, which is quick to read.
    pub brief: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Record<P, G> {
    round: u64,
    ended_at: Moment,
    players: Vec<Player>,
    proof: Option<P>,
    game: GameKind,
    play: G,
}

#[derive(Serialize, Deserialize)]
struct Player {
    id: PlayerId,
    name: Name,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bot: Option<Style>,
    score: Score,
    bank: Chips,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    timed_out: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredProof {
    pub table: TableCode,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub played_at: Option<TableCode>,
    pub round: u64,
    pub commit: String,
    pub seed: String,
    pub seeds: Vec<PlayerSeed>,
    #[serde(flatten, with = "StoredDrawn")]
    pub drawn: Drawn,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Drawn", untagged)]
enum StoredDrawn {
    Cards { decks: u8, shoe: String, cards: Vec<Card> },
    Secret { leading_zero: bool, secret: String },
}

impl From<StoredProof> for Proof {
    fn from(StoredProof { table, played_at, round, commit, seed, seeds, drawn }: StoredProof) -> Self {
        Self { table, played_at, round, commit, seed, seeds, drawn }
    }
}

pub(super) fn write(
    table: &TableState,
    ended_at: Moment,
    game: GameKind,
    scores: &[Score],
    proof: Option<&StoredProof>,
    play: &impl Serialize,
) -> String {
    let player = |&score: &Score| {
        let Seat { account, timed_out_in, .. } = table.seat(score.seat);
        let (name, timed_out) = (account.name.clone(), *timed_out_in == Some(table.round));
        Player { id: account.player, name, bot: account.bot, score, bank: account.bank, timed_out }
    };
    let (round, players) = (table.round, scores.iter().map(player).collect());
    stored::write(&Record { round, ended_at, players, proof, game, play })
}

pub(crate) fn read_round(
    record: &str,
    recall: impl FnOnce(GameKind, &str, &mut [PastSeat]) -> Result<PastGame, UnreadableData>,
) -> Result<PastRound, UnreadableData> {
    let record: Record<StoredProof, &RawValue> = stored::read(record)?;
    let seat = |Player { id, name, bot, score, bank, timed_out }| {
        let Score { seat, bet, staked, net, .. } = score;
        PastSeat { seat, player: id, name, bot, bet, staked, net, bank, timed_out, game: GameSeat::default() }
    };
    let mut seats: Vec<_> = record.players.into_iter().map(seat).collect();
    let game = recall(record.game, record.play.get(), &mut seats)?;
    let proof = record.proof.map(Proof::from);
    Ok(PastRound { round: record.round, ended_at_ms: record.ended_at.0, seats, game, proof })
}
