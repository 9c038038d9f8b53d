//! The Cows & Bulls solver, behind bots, hints and reviews. It is given only one player's own guesses and clues.
//!
//! Without `leading_zero`, neither the secret nor a guess starts with 0.

mod code;
mod easy;
mod openings;
mod position;
mod relabel;
mod review;
mod search;
mod shortlist;
mod split;
#[cfg(test)]
mod tests;

use cardroom_protocol::cows_and_bulls::{Digits, Guess};
use code::{CLUES, ClueIndex, Code, FOUND, clue_index};
pub use easy::easy_guess;
use position::Position;
use relabel::Relabelling;
pub use review::review;
use search::{Effort, best_guess, is_as_good};
use split::{Split, Splitter};

/// The guess that finds the secret soonest on average, as far as a bounded search can tell.
///
/// `salt` picks among the guesses that differ from it only by a relabelling of digits and places.
pub fn strong_guess(leading_zero: bool, guesses: &[Guess], salt: u64) -> Digits {
    choose(&Position::after(leading_zero, guesses), salt, Effort::PLAY).digits()
}

fn choose(position: &Position, salt: u64, effort: Effort) -> Code {
    let relabelling = Relabelling::to_standard(position, salt);
    let standard = relabelling.position(position);
    relabelling.undo(openings::find(&standard).unwrap_or_else(|| best_guess(&standard, effort)))
}

/// How many secrets fit these clues.
pub(super) fn possible(leading_zero: bool, guesses: &[Guess]) -> u32 {
    Position::after(leading_zero, guesses).secrets.len() as u32
}

/// How many secrets are still possible after `next`, on average. Finding the secret leaves 1.
pub(super) fn expected_left(leading_zero: bool, guesses: &[Guess], next: Digits) -> f64 {
    Position::after(leading_zero, guesses).split(next.into()).expected_left()
}
