//! What happened in a step, for animation and logs.

use crate::derives::*;
use crate::{Action, Autopilot, Chips, GameEvent, Landing, Name, PlayerId, Proof, SeatNumber, TableName};

/// Events are public. Among more than 100 players, those about one seat go only to that player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schemars(transform = crate::schema::as_one_list)]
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
    /// Cannot afford the minimum bet, and watches the rest of a match of fixed length.
    Out {
        seat: SeatNumber,
    },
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
    Moved {
        seat: SeatNumber,
        hand: usize,
        action: Action,
    },
    /// The shoe ran out within a round and was refilled.
    Refilled {
        cards: u32,
    },
    /// The shoe was made whole.
    Shuffled {
        cards: u32,
    },
    Proof {
        proof: Box<Proof>,
    },
    #[serde(untagged)]
    Game(GameEvent),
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
            | Self::Out { seat }
            | Self::Bet { seat, .. }
            | Self::BetReturned { seat, .. }
            | Self::Moved { seat, .. } => Some(seat),
            Self::Game(ref event) => event.seat(),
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
