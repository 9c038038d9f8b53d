//! What happened in a step, for animation and logs.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::blackjack::{DealerDecision, Settlement};
use crate::cows_and_bulls::Clue;
use crate::duel::Showdown;
use crate::video_poker::{Category, PokerPast};
use crate::{Action, Autopilot, Card, Chips, Landing, Name, PlayerId, Proof, SeatNumber, TableName};

/// Events are public. Among more than 100 players, those about one seat go only to that player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Joined {
        seat: SeatNumber,
        name: Name,
    },
    /// They will have left once the round or match in play is settled.
    Leaving {
        seat: SeatNumber,
        why: Departure,
    },
    Left {
        seat: SeatNumber,
        name: Name,
        why: Departure,
    },
    Away {
        seat: SeatNumber,
    },
    Back {
        seat: SeatNumber,
    },
    Renamed {
        seat: SeatNumber,
        from: Name,
        name: Name,
    },
    SatOut {
        seat: SeatNumber,
    },
    TimedOut {
        seat: SeatNumber,
    },
    ToppedUp {
        seat: SeatNumber,
        amount: Chips,
    },
    /// Started a new run.
    Restarted {
        seat: SeatNumber,
        bank: Chips,
    },
    AutopilotOn {
        seat: SeatNumber,
        #[serde(flatten)]
        autopilot: Autopilot,
    },
    AutopilotOff {
        seat: SeatNumber,
        why: Landing,
    },
    Locked {
        locked: bool,
    },
    /// The host has named the table, or with null removed its name.
    TableNamed {
        name: Option<TableName>,
    },
    /// The host has let someone who was kicked come back.
    Unkicked {
        player: PlayerId,
    },
    /// The server was put back to a backup, so the table has a new `commit`.
    Restored {
        /// The round that was in play. It has no result, and its stakes are returned.
        voided: Option<u64>,
    },
    /// Gave a seed for the next round.
    Seeded {
        seat: SeatNumber,
    },
    MatchBegan {},
    /// The match is cut short. Its `match_over` follows.
    MatchStopped {
        why: Stoppage,
    },
    MatchOver {
        winners: Vec<SeatNumber>,
    },
    /// Asked for a rematch.
    Rematch {
        seat: SeatNumber,
    },
    /// Too few of the last match's players are left for a rematch, so the table waits for its seats to fill.
    Reopened {},
    Bet {
        seat: SeatNumber,
        amount: Chips,
    },
    BetReturned {
        seat: SeatNumber,
        amount: Chips,
    },
    /// A round begins.
    Deal {
        round: u64,
    },
    /// A card to one of a seat's hands, and that hand's new total.
    Card {
        seat: SeatNumber,
        hand: usize,
        card: Card,
        total: u8,
        soft: bool,
    },
    /// A card to the dealer, null if face down, and the total showing.
    DealerCard {
        card: Option<Card>,
        total: u8,
        soft: bool,
    },
    /// An answer on insurance. An amount of 0 declines it.
    Insured {
        seat: SeatNumber,
        amount: Chips,
    },
    /// The dealer checked the hole card.
    Peeked {
        natural: bool,
    },
    Moved {
        seat: SeatNumber,
        hand: usize,
        action: Action,
    },
    /// The hole card is turned over.
    Revealed {
        card: Card,
        total: u8,
        soft: bool,
    },
    DealerDecided(DealerDecision),
    /// `paid` includes the stake, and is 0 if it was lost.
    InsuranceSettled {
        seat: SeatNumber,
        stake: Chips,
        paid: Chips,
    },
    Settled(Settlement),
    /// The shoe ran out within a round and was refilled.
    Refilled {
        cards: u32,
    },
    /// The shoe was made whole.
    Shuffled {
        cards: u32,
    },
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
    PokerDealt {
        cards: [Card; 5],
        hand: Category,
        coins: u32,
    },
    PokerDrawn(PokerPast),
    /// A turn of an arena begins.
    Turn {
        turn: u32,
    },
    Clue {
        seat: SeatNumber,
        turn: u32,
        #[serde(flatten)]
        clue: Clue,
    },
    Proof {
        proof: Box<Proof>,
    },
}

impl Event {
    /// The one seat that it is about. None if it is about the whole table.
    pub fn seat(&self) -> Option<SeatNumber> {
        match *self {
            Self::Joined { seat, .. }
            | Self::Leaving { seat, .. }
            | Self::Left { seat, .. }
            | Self::Away { seat }
            | Self::Back { seat }
            | Self::Renamed { seat, .. }
            | Self::SatOut { seat }
            | Self::TimedOut { seat }
            | Self::ToppedUp { seat, .. }
            | Self::Restarted { seat, .. }
            | Self::AutopilotOn { seat, .. }
            | Self::AutopilotOff { seat, .. }
            | Self::Seeded { seat }
            | Self::Rematch { seat }
            | Self::Bet { seat, .. }
            | Self::BetReturned { seat, .. }
            | Self::Card { seat, .. }
            | Self::Insured { seat, .. }
            | Self::Moved { seat, .. }
            | Self::InsuranceSettled { seat, .. }
            | Self::Settled(Settlement { seat, .. })
            | Self::DuelCard { seat, .. }
            | Self::Bust { seat }
            | Self::Clue { seat, .. } => Some(seat),
            _ => None,
        }
    }
}

/// Why a match ended before it was played out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stoppage {
    /// The host said `end`.
    Host,
    /// All who still had to play were disconnected for two whole turns.
    Abandoned,
}

/// Why a player is no longer at a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Departure {
    Left,
    Kicked,
    /// Made no move for ten minutes, and someone wanted the seat.
    Idle,
    /// Was disconnected when the others began a rematch.
    Absent,
    /// A bot at a standing table: a person wanted its seat, or the last one had gone.
    GaveWay,
    /// The server's operator closed the table.
    Closed,
}
