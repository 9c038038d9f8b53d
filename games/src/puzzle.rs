//! A table as one viewer may know it, in the form that advice, bots and the trainer work from.

use cardroom_protocol::{Advice, Chips, Command, GameAdvice, Grade, Standard, Style, TableCode, Topic};
use serde::{Deserialize, Serialize};

use crate::blackjack::BlackjackPuzzle;

/// It is cheap to make. Its methods can take tens of milliseconds, so run them away from the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Puzzle {
    pub table: TableCode,
    pub seq: u64,
    /// How many deals there have been.
    pub round: u64,
    pub stacked: bool,
    pub drill: bool,
    pub autopilot: bool,
    /// Present between rounds.
    pub interval: Option<Interval>,
    pub(crate) game: GamePuzzle,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    /// The viewer's opening bet in the last round and their gain from it, if they played it.
    pub played: Option<(Chips, Chips)>,
    /// That bet stays for the next round.
    pub carried: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum GamePuzzle {
    Blackjack(BlackjackPuzzle),
}

/// The move of a bot or an autopilot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub command: Command,
    pub reason: String,
}

pub struct Marked {
    pub grade: Grade,
    /// The chips that the move gives up on average beside exact play, whatever it was graded against.
    pub shortfall: f64,
}

/// The Hi-Lo count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    pub running: i32,
    pub per_deck: f64,
    /// No card has been shown since the shuffle.
    pub is_fresh: bool,
}

impl Puzzle {
    pub fn advise(&self, topic: Topic) -> Advice {
        let game = match &self.game {
            GamePuzzle::Blackjack(puzzle) => GameAdvice::Blackjack(puzzle.advise(topic, self.drill)),
        };
        Advice { table: self.table, seq: self.seq, topic, game }
    }

    /// Whether the two get the same advice.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.table, &self.game) == (other.table, &other.game)
    }

    /// Whether the viewer has a bet or a move to make.
    pub fn has_choice(&self) -> bool {
        match &self.game {
            GamePuzzle::Blackjack(puzzle) => puzzle.has_choice(),
        }
    }

    pub(crate) fn is_slow_for(&self, style: Style) -> bool {
        match &self.game {
            GamePuzzle::Blackjack(puzzle) => puzzle.is_slow_for(style),
        }
    }

    pub fn choose(&self, style: Style) -> Option<Choice> {
        match &self.game {
            GamePuzzle::Blackjack(puzzle) => puzzle.choose(style),
        }
    }

    /// Judges the command with which the viewer went on from here, unless it was not a decision on a hand.
    pub fn mark(&self, command: &Command, standard: Standard) -> Option<Marked> {
        match &self.game {
            GamePuzzle::Blackjack(puzzle) => puzzle.mark(self.table, self.seq + 1, command, standard),
        }
    }

    /// What the next round gains on average with best play, per unit bet.
    pub fn edge(&self) -> f64 {
        match &self.game {
            GamePuzzle::Blackjack(puzzle) => puzzle.next_round().edge,
        }
    }

    /// Quick, unlike the rest. None in a game where there is nothing to count.
    pub fn count(&self) -> Option<Count> {
        match &self.game {
            GamePuzzle::Blackjack(puzzle) => Some(puzzle.count()),
        }
    }
}
