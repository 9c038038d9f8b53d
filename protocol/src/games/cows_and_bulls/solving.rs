//! What the solver has to say: a hint in play, and a review afterwards.

use super::{Digits, Guess};
use crate::derives::*;
use crate::{Name, PlayerId, TableCode};

/// Worked out from this player's own clues alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ArenaAdvice {
    pub hint: String,
    /// How many secrets fit the clues so far.
    pub possible: u32,
    /// The solver's next guess, while this player is searching.
    pub guess: Option<Digits>,
    /// How many secrets that leaves possible, on average.
    pub expected_left: Option<f64>,
}

/// A player's guesses in a finished match, beside the solver's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Review {
    pub table: TableCode,
    pub round: u64,
    pub player: PlayerId,
    pub name: Name,
    pub secret: Digits,
    pub guesses: Vec<ReviewedGuess>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ReviewedGuess {
    /// How many secrets fitted the clues before it.
    pub possible: u32,
    pub made: Outlook,
    /// What the solver would have guessed, with the same clues.
    pub solver: Outlook,
}

/// What a guess does to the secrets that are possible.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Outlook {
    #[serde(flatten)]
    pub guess: Guess,
    /// It fitted all the clues before it, so it could have been the secret.
    pub fits: bool,
    /// How many secrets its clue leaves possible: 1 if it is the secret.
    pub left: u32,
    /// The same on average, had the secret been any that was possible.
    pub expected_left: f64,
}
