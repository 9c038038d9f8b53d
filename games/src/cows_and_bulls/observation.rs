//! A player's own guesses, as the solver is given them, for a hint or a bot's guess.

use std::sync::Arc;

use cardroom_protocol::cows_and_bulls::{ArenaAdvice, ArenaMove, Guess};
use cardroom_protocol::{GameAdvice, SeatNumber, Style, Topic};
use serde::{Deserialize, Serialize};

use super::{Arena, solver};
use crate::observation::{Choice, Strategy};
use crate::table::{Observable, TableState};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ArenaObservation {
    leading_zero: bool,
    /// None unless the viewer is searching.
    guesses: Option<Vec<Guess>>,
    may_guess: bool,
    /// Everyone sees a bot's clues, so guesses that could be predicted would give the secret away.
    salt: u64,
}

impl Observable for Arena {
    fn observation(&self, table: &TableState, viewer: Option<SeatNumber>) -> Arc<dyn Strategy> {
        let playing = self.live().zip(viewer);
        let searcher =
            playing.map(|(current, seat)| &current.searchers[&seat]).filter(|searcher| !searcher.has_found());
        Arc::new(ArenaObservation {
            leading_zero: self.rules.leading_zero,
            guesses: searcher.map(|searcher| searcher.guesses().collect()),
            may_guess: playing.is_some_and(|(current, seat)| current.may_guess(seat)),
            salt: playing.map_or(0, |(_, seat)| table.salt(seat)),
        })
    }
}

impl ArenaObservation {
    fn advice(&self) -> ArenaAdvice {
        let guesses = self.guesses.as_deref().unwrap_or_default();
        let possible = solver::possible(self.leading_zero, guesses);
        if self.guesses.is_none() {
            let hint = "You have no guess to make just now.".into();
            return ArenaAdvice { hint, possible, guess: None, expected_left: None };
        }
        let guess = solver::strong_guess(self.leading_zero, guesses, self.salt);
        let left = solver::expected_left(self.leading_zero, guesses, guess);
        let hint = match possible {
            1 => format!("Guess {guess}: no other secret fits your clues."),
            _ => format!(
                "Guess {guess}: of the {possible} secrets that are possible, it leaves {left:.1} on average."
            ),
        };
        ArenaAdvice { hint, possible, guess: Some(guess), expected_left: Some(left) }
    }
}

impl Strategy for ArenaObservation {
    fn advise(&self, _: Topic, _: bool) -> GameAdvice {
        GameAdvice::CowsAndBulls(self.advice())
    }

    fn has_choice(&self) -> bool {
        self.may_guess
    }

    fn is_slow_for(&self, style: Style) -> bool {
        style == Style::Perfect
    }

    fn choose(&self, style: Style) -> Option<Choice> {
        let guesses = self.guesses.as_deref().filter(|_| self.may_guess)?;
        if style == Style::Perfect {
            let ArenaAdvice { guess, hint, .. } = self.advice();
            return Some(Choice::new(ArenaMove::Guess { digits: guess? }, hint));
        }
        let digits = solver::easy_guess(self.leading_zero, guesses, self.salt);
        Some(Choice::new(ArenaMove::Guess { digits }, "It goes by the latest clues."))
    }
}
