//! A player's guesses beside the solver's.

use cardroom_protocol::cows_and_bulls::{Digits, Guess, Outlook, ReviewedGuess};

use super::{Code, Effort, Position, choose, is_as_good};

/// How many different positions get the search that a hint gets. Only a player who tries to learn slowly has more.
const POSITIONS_IN_FULL: usize = 8;

/// For the rest, so that no review is slow.
const BRIEF: Effort = Effort { work: Effort::PLAY.work / 20, ..Effort::PLAY };

/// Where the player's guess is as good as the solver's, it is given as the solver's too. So is any first guess.
pub fn review(leading_zero: bool, secret: Digits, guesses: &[Digits]) -> Vec<ReviewedGuess> {
    let mut position = Position::after(leading_zero, &[]);
    // It stands until a guess rules something out.
    let mut choice = None;
    let review_one = |&digits: &Digits| {
        let (made, before) = (Code::from(digits), position.secrets.len());
        let effort = if position.clues.len() <= POSITIONS_IN_FULL { Effort::PLAY } else { BRIEF };
        let solver = if position.clues.is_empty() {
            made
        } else {
            let choice = *choice.get_or_insert_with(|| choose(&position, 0, effort));
            if is_as_good(&position, made, choice, effort) { made } else { choice }
        };
        let [made_outlook, solver] = [made, solver].map(|guess| outlook(&position, secret, guess));
        position.learn(made, made.clue(secret.into()));
        if position.secrets.len() < before {
            choice = None;
        }
        ReviewedGuess { possible: before as u32, made: made_outlook, solver }
    };
    guesses.iter().map(review_one).collect()
}

fn outlook(position: &Position, secret: Digits, guess: Code) -> Outlook {
    let (split, digits) = (position.split(guess), guess.digits());
    Outlook {
        guess: Guess { digits, clue: digits.clue(secret) },
        fits: split.fits(),
        left: split.0[guess.clue(secret.into())].into(),
        expected_left: split.expected_left(),
    }
}
