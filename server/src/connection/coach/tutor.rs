//! Follows a trainee from round to round: which rounds count towards their luck, and when to quiz the count.

use cardroom_games::{Count, Puzzle};
use cardroom_protocol::{Chips, TableCode};

const ROUNDS_A_QUIZ: u64 = 3;

/// A fairly dealt round that the trainee bet on, on this connection, and played by themselves.
pub(super) struct PlayedRound {
    /// The table before the deal.
    pub before: Box<Puzzle>,
    pub bet: Chips,
    pub net: Chips,
}

#[derive(Default)]
pub(super) struct Tutor {
    /// The table as the trainee's latest bet found it.
    bet_on: Option<Box<Puzzle>>,
    /// The round after which the last quiz was set, or the test began.
    quizzed_at: Option<(TableCode, u64)>,
    /// The answer to a quiz that is open.
    quiz: Option<Count>,
}

impl Tutor {
    pub(super) fn note_bet(&mut self, before: Puzzle) {
        self.bet_on = Some(Box::new(before));
    }

    /// Returns the round that has just ended, if it counts.
    pub(super) fn follow(&mut self, now: &Puzzle) -> Option<PlayedRound> {
        self.bet_on.take_if(|before| now.autopilot || now.stacked || before.table != now.table);
        let interval = now.interval?;
        let before = self.bet_on.take_if(|before| before.round < now.round)?;
        let (bet, net) = interval.played.filter(|_| before.round + 1 == now.round)?;
        self.bet_on = interval.carried.then(|| Box::new(now.clone()));
        Some(PlayedRound { before, bet, net })
    }

    /// Between rounds, every few of them, unless the shoe has just been shuffled.
    pub(super) fn sets_quiz(&mut self, now: &Puzzle) -> bool {
        let Some(count) = now.count().filter(|_| now.interval.is_some()) else { return false };
        let since = self.quizzed_at.filter(|&(table, _)| table == now.table).map(|(_, round)| round);
        let is_due = since.is_some_and(|round| now.round >= round + ROUNDS_A_QUIZ) && !count.is_fresh;
        if is_due || since.is_none() {
            self.quizzed_at = Some((now.table, now.round));
        }
        // A quiz lapses once another round has been played: by then a count that is said is the new one.
        if since != Some(now.round) {
            self.quiz = is_due.then_some(count);
        }
        is_due
    }

    pub(super) fn take_quiz(&mut self, table: TableCode) -> Option<Count> {
        self.quiz.take().filter(|_| self.quizzed_at.is_some_and(|(quizzed, _)| quizzed == table))
    }
}
