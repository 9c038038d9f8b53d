//! Guesses for the first positions, which need a longer search than a move can wait for.
//!
//! Each line of `openings.txt` is a position in standard form and then its guess. A position is the number of
//! secrets at the start, and each guess with its bulls and cows. The test `the_openings_are_what_a_long_search_finds`
//! writes the file.

use std::sync::LazyLock;

use cardroom_protocol::cows_and_bulls::Digits;
use rustc_hash::FxHashMap;

use super::{Code, Position};

pub(super) const TEXT: &str = include_str!("openings.txt");

/// A position with fewer secrets is left to the search.
pub(super) const LEAST_SECRETS: usize = 50;

pub(super) fn find(standard: &Position) -> Option<Code> {
    static GUESSES: LazyLock<FxHashMap<&str, Code>> = LazyLock::new(|| {
        let entry = |line: &'static str| {
            let (position, guess) = line.split_once(" -> ")?;
            Some((position, guess.parse::<Digits>().ok()?.into()))
        };
        TEXT.lines().map(|line| entry(line).expect("an opening is a position and a guess")).collect()
    });
    if standard.secrets.len() < LEAST_SECRETS { None } else { GUESSES.get(name(standard).as_str()).copied() }
}

/// `5040 0123:02 1245:10`.
pub(super) fn name(standard: &Position) -> String {
    let clue = |guess: Code| standard.secrets[0].digits().clue(guess.digits());
    let step =
        |&(guess, _): &(Code, _)| format!(" {}:{}{}", guess.digits(), clue(guess).bulls, clue(guess).cows);
    Code::all(standard.leading_zero).len().to_string() + &standard.clues.iter().map(step).collect::<String>()
}
