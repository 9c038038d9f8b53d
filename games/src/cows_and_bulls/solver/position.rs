//! What a player knows: their clues, and the secrets that fit them.

use cardroom_protocol::cows_and_bulls::Guess;

use super::{CLUES, ClueIndex, Code, Split, clue_index};

#[derive(Clone)]
pub(super) struct Position {
    pub leading_zero: bool,
    /// Only the guesses that ruled something out. Any other would hide a symmetry, or an opening.
    pub clues: Vec<(Code, ClueIndex)>,
    /// In ascending order.
    pub secrets: Vec<Code>,
}

impl Position {
    pub(super) fn after(leading_zero: bool, guesses: &[Guess]) -> Self {
        let mut position =
            Self { leading_zero, clues: Vec::new(), secrets: Code::all(leading_zero).to_vec() };
        for guess in guesses {
            position.learn(guess.digits.into(), clue_index(guess.clue));
        }
        position
    }

    pub(super) fn learn(&mut self, guess: Code, clue: ClueIndex) {
        let before = self.secrets.len();
        self.secrets.retain(|&secret| guess.clue(secret) == clue);
        if self.secrets.len() < before {
            self.clues.push((guess, clue));
        }
    }

    pub(super) fn split(&self, guess: Code) -> Split {
        let mut counts = [0; CLUES];
        for &secret in &self.secrets {
            counts[guess.clue(secret)] += 1;
        }
        Split(counts)
    }

    /// A bit for each digit that has been guessed.
    pub(super) fn tried(&self) -> u16 {
        self.clues.iter().fold(0, |tried, (guess, _)| tried | guess.digit_set())
    }
}
