//! An arena's rules, and what everyone at it can see.

use super::{Clue, Digits, Guess};
use crate::derives::*;
use crate::{Name, PlayerId, SeatNumber, SeatView, TableCode, TableRules, TableView};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ArenaRules {
    #[serde(flatten)]
    pub table: TableRules,
    /// The match ends after this many turns.
    pub turn_limit: u32,
    /// Whether the secret, and a guess, may start with 0.
    pub leading_zero: bool,
    /// A match starts only when the host says so, and nobody stands in for the table's creator.
    #[serde(default)]
    pub host_starts: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ArenaView {
    #[serde(flatten)]
    pub table: TableView,
    pub phase: Phase,
    /// The turn in play or the last one played, from 1; 0 while waiting.
    pub turn: u32,
    pub turn_limit: u32,
    /// How many seats are taken, and how many are not.
    pub players: u32,
    pub free_seats: u32,
    /// How many have found the secret.
    pub found: u32,
    /// How many may still guess in this turn.
    pub to_guess: u32,
    /// The turn that each seat's `clues` begin with. It is 1 unless earlier ones would not fit a frame.
    pub first_turn: u32,
    /// The occupied seats, in order. Of more than 100 players, only the ten who lead; `board` pages through all.
    pub seats: Vec<ArenaSeat>,
    /// While playing: the numbers of those seats, leaders first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub leaders: Vec<SeatNumber>,
    /// How many of those connected have asked for a rematch.
    pub rematches: u32,
    /// Null until the match is over.
    pub secret: Option<Digits>,
    /// The winner's seat, if anyone has won.
    pub winners: Vec<SeatNumber>,
    /// Once the match is over: its first ten, whether or not they are still seated.
    pub ranking: Vec<Placing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ArenaPhase")]
pub enum Phase {
    Waiting,
    Playing,
    Over,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ArenaSeat {
    #[serde(flatten)]
    pub sitter: SeatView,
    #[serde(flatten)]
    pub search: Search,
}

/// One player's part in a match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Search {
    /// For each turn that they have played, `[bulls, cows]`, or null if they missed it.
    pub clues: Vec<Option<[u8; 2]>>,
    /// Once the match is over: what they guessed in those turns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub digits: Vec<Option<Digits>>,
    /// How many guesses they have made.
    pub guesses: u32,
    pub found: bool,
    /// The sum, over their turns, of the time that they took.
    pub time_ms: u64,
    /// Once the match is over: their place, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Placing {
    pub seat: SeatNumber,
    pub player: PlayerId,
    pub name: Name,
    #[serde(flatten)]
    pub search: Search,
}

/// A page of a match's players, leaders first, with all their turns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Board {
    pub table: TableCode,
    pub seq: u64,
    /// How many places come before this page.
    pub after: u32,
    pub places: Vec<Placing>,
    /// The `after` that gets the next page; null on the last.
    pub next: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ArenaPast {
    pub secret: Digits,
    pub turns: u32,
    /// How many played. In a frame, `ranking` and `seats` stop at as many as fit; the CSV has everyone.
    pub players: u32,
    pub ranking: Vec<Placing>,
}

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ArenaYou {
    /// For a player in an arena: their guesses in the match, in order.
    pub guesses: Option<Vec<Guess>>,
    /// In an arena whose `view.seats` leaves this player out: their own entry.
    pub own: Option<Box<ArenaSeat>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schemars(inline)]
pub enum ArenaEvent {
    /// A turn of an arena begins.
    Turn { turn: u32 },
    Clue {
        seat: SeatNumber,
        turn: u32,
        #[serde(flatten)]
        clue: Clue,
    },
}

impl ArenaEvent {
    pub(crate) fn seat(&self) -> Option<SeatNumber> {
        if let Self::Clue { seat, .. } = *self { Some(seat) } else { None }
    }
}
