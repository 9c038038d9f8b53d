//! The duel's message types. It is blackjack between players, so its moves and outcomes are blackjack's.

use crate::blackjack::{Outcome, PastMove};
use crate::derives::*;
use crate::{Action, Card, Chips, MatchPlacing, SeatNumber, SeatView, TableRules, TableView};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DuelRules {
    #[serde(flatten)]
    pub table: TableRules,
    /// Shuffled before every round.
    pub decks: u8,
    /// The least stake, unless the smallest bank is less.
    pub min_bet: Chips,
    /// What everyone starts a match with.
    pub bank: Chips,
    /// A match starts only when the host says so, and nobody stands in for the table's creator.
    #[serde(default)]
    pub host_starts: bool,
    /// The length of a match; null for one that goes on until a bank is empty.
    #[serde(default)]
    pub rounds: Option<u32>,
}

/// A finished round stays in the view until the next deal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DuelView {
    #[serde(flatten)]
    pub table: TableView,
    pub phase: Phase,
    /// The seat that must name the stake, or move.
    pub turn: Option<SeatNumber>,
    /// The seat that opens the round in play, or between rounds the next.
    pub opener: Option<SeatNumber>,
    /// All that is staked on the round in play.
    pub pot: Chips,
    /// What decided the round on show, once it is settled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Verdict>,
    /// After a round that everyone tied: the stake that is about to be played for again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redeal: Option<Chips>,
    pub free_seats: u32,
    /// The occupied seats, in order.
    pub seats: Vec<DuelSeat>,
    /// Once the match is over: the seats that rank first.
    pub winners: Vec<SeatNumber>,
    /// Once the match is over: all who played it, first to last.
    pub ranking: Vec<DuelPlacing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "DuelPhase")]
pub enum Phase {
    Waiting,
    Betting,
    Playing,
    Over,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DuelSeat {
    #[serde(flatten)]
    pub sitter: SeatView,
    /// One, or none before the first deal.
    pub hands: Vec<DuelHand>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DuelHand {
    /// Until the round ends, all but the first are null and count in no total.
    pub cards: Vec<Option<Card>>,
    pub total: u8,
    pub soft: bool,
    pub bet: Chips,
    pub stood: bool,
    /// `bust` as soon as it happens; `win`, `lose` or `tie` when the round ends. A share of the pot is a win.
    pub outcome: Option<Outcome>,
    /// Once settled: what the hand gained or lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub net: Option<Chips>,
}

pub type DuelPlacing = MatchPlacing;

/// The end of a round, with every card face up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Showdown {
    pub why: Verdict,
    pub pot: Chips,
    /// From the opener on.
    pub hands: Vec<ShownHand>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ShownHand {
    pub seat: SeatNumber,
    pub cards: Vec<Card>,
    pub total: u8,
    pub outcome: Outcome,
    pub net: Chips,
}

/// What decided a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Highest,
    /// 21 in two cards, which beats any other 21.
    Natural,
    OthersBust,
    /// Everyone tied, so the stakes go back and the round is dealt again.
    AllTied,
    /// A player left, or the host ended the match. Those who were still in the round share the pot.
    Forfeit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DuelPast {
    pub opener: SeatNumber,
    pub why: Verdict,
    pub moves: Vec<PastMove>,
}

/// It sees what the player sees, and takes the others to draw to 17.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DuelAdvice {
    pub hint: String,
    /// Present when it is this player's turn to hit or stand.
    #[serde(flatten)]
    pub hand: Option<DuelOdds>,
    /// The stake to name, when that is this player's to do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bet: Option<Chips>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DuelOdds {
    pub best: Action,
    pub ev: DuelValues,
    /// The chance that the next card busts this hand.
    pub bust: f64,
}

/// Expected gains, per unit of stake.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DuelValues {
    pub hit: f64,
    pub stand: f64,
}

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DuelYou {
    /// With `hit` and `stand`: which of this player's hands is in play, from 0.
    pub hand: Option<usize>,
    /// This player's cards in a duel, hidden ones too, or in video poker.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<Card>,
    /// In a duel: what those cards make.
    pub total: Option<u8>,
    /// An ace is counting 11 in that total.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub soft: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schemars(inline)]
pub enum DuelEvent {
    /// A card in a duel: null unless it is the seat's first.
    DuelCard {
        seat: SeatNumber,
        card: Option<Card>,
    },
    /// In a duel. The cards stay hidden.
    Bust {
        seat: SeatNumber,
    },
    Showdown(Showdown),
}

impl DuelEvent {
    pub(crate) fn seat(&self) -> Option<SeatNumber> {
        if let Self::DuelCard { seat, .. } | Self::Bust { seat } = *self { Some(seat) } else { None }
    }
}
