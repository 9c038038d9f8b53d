//! The stored record of a finished round, and its reading back as history.

use cardroom_protocol::blackjack::HandView;
use cardroom_protocol::{
    Card, Chips, Drawn, GameKind, Name, PastGame, PastInsurance, PastRound, PastSeat, PlayerId, PlayerSeed,
    Proof, SeatNumber, Style, TableCode,
};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::score::Score;
use super::seat::Seat;
use super::state::TableState;
use crate::stored::{self, UnreadableData};
use crate::{Moment, catalogue};

/// A row to keep for good.
#[derive(Clone)]
pub struct FinishedRound {
    pub round: u64,
    pub ended_at: Moment,
    /// For [`read_round`].
    pub record: String,
    /// For a round with more than 100 players: the same with only the first, which is quick to read.
    pub brief: Option<String>,
}

/// A game's own part of a finished round.
pub(crate) struct Recalled {
    pub game: PastGame,
    pub hands: Vec<(SeatNumber, HandView)>,
    pub insurance: Vec<(SeatNumber, PastInsurance)>,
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
    fn from(StoredProof { table, round, commit, seed, seeds, drawn }: StoredProof) -> Self {
        Self { table, round, commit, seed, seeds, drawn }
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
        let timed_out = *timed_out_in == Some(table.round);
        Player {
            id: account.player,
            name: account.name.clone(),
            bot: account.bot,
            score,
            bank: account.bank,
            timed_out,
        }
    };
    let (round, players) = (table.round, scores.iter().map(player).collect());
    stored::write(&Record { round, ended_at, players, proof, game, play })
}

pub fn read_round(record: &str) -> Result<PastRound, UnreadableData> {
    let record: Record<StoredProof, &RawValue> = stored::read(record)?;
    let Recalled { game, hands, insurance } = (catalogue::entry(record.game).recall)(record.play)?;
    let seat = |Player { id, name, bot, score, bank, timed_out }| {
        let Score { seat, bet, staked, net, .. } = score;
        let hands = hands.iter().filter(|(owner, _)| *owner == seat).map(|(_, hand)| hand.clone()).collect();
        PastSeat {
            seat,
            player: id,
            name,
            bot,
            bet,
            staked,
            net,
            bank,
            timed_out,
            hands,
            insurance: insurance.iter().find(|(owner, _)| *owner == seat).map(|&(_, taken)| taken),
        }
    };
    let seats = record.players.into_iter().map(seat).collect();
    Ok(PastRound {
        round: record.round,
        ended_at_ms: record.ended_at.0,
        seats,
        game,
        proof: record.proof.map(Proof::from),
    })
}
