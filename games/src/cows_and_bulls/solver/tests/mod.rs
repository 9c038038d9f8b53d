//! The solver's tests, and what they share.

mod long_search;
mod reviews;
mod strength;

use cardroom_protocol::cows_and_bulls::{Digits, Guess};

fn digits(text: &str) -> Digits {
    text.parse().unwrap()
}

fn clued(secret: Digits, guesses: &[Digits]) -> Vec<Guess> {
    guesses.iter().map(|&digits| Guess { digits, clue: digits.clue(secret) }).collect()
}

/// The guesses of a player who goes on until the secret is found.
fn play(secret: Digits, mut player: impl FnMut(&[Guess]) -> Digits) -> Vec<Digits> {
    let mut guesses = Vec::new();
    while guesses.last() != Some(&secret) {
        assert!(guesses.len() < 100, "{secret} is never found");
        guesses.push(player(&clued(secret, &guesses)));
    }
    guesses
}
