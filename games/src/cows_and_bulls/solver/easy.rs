//! An opponent with a short memory.

use cardroom_protocol::cows_and_bulls::{Digits, Guess};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::{Code, Position};

/// How many of its latest clues it keeps in mind.
const MEMORY: usize = 3;

/// After this many guesses it looks back one clue further each turn, or it could wander for ever.
const PATIENCE: usize = 8;

/// Any secret that fits the latest few clues and has not been guessed, picked by `salt`.
pub fn easy_guess(leading_zero: bool, guesses: &[Guess], salt: u64) -> Digits {
    let forgotten = guesses.len().min(PATIENCE).saturating_sub(MEMORY);
    let mut secrets = Position::after(leading_zero, &guesses[forgotten..]).secrets;
    // A guess that it remembers is ruled out by its own clue.
    secrets.retain(|&secret| guesses[..forgotten].iter().all(|guess| secret != guess.digits.into()));
    // Only false clues leave no secret.
    let choices = if secrets.is_empty() { Code::all(leading_zero) } else { &secrets };
    let mut random = Pcg64Mcg::seed_from_u64(salt);
    random.advance(guesses.len() as u128);
    choices[(random.next_u64() % choices.len() as u64) as usize].digits()
}
