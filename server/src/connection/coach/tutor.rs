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

    /// The first quiz is due some rounds from now.
    pub(super) fn start_counting(&mut self, now: &Puzzle) {
        (self.quizzed_at, self.quiz) = (Some((now.table, now.round)), None);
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

#[cfg(test)]
mod tests {
    use cardroom_games::{Interval, Opening, Table};
    use cardroom_protocol::{Overrides, PlayerId};

    use super::*;

    /// The table after this round, which the trainee played for 10 chips.
    fn after(round: u64, carried: bool) -> Puzzle {
        let (code, rules) = ("TEST".parse().unwrap(), &Overrides::new());
        let opening = Opening {
            code,
            preset: "classic",
            rules,
            stack: &[],
            drill: None,
            private: false,
            creator: None,
            replaces: None,
        };
        let puzzle = Table::open(&opening, &mut || [0; 32]).unwrap().puzzle(PlayerId::from_random([0; 16]));
        let mut puzzle = puzzle.unwrap();
        (puzzle.round, puzzle.interval) =
            (round, Some(Interval { played: Some((Chips::whole(10), Chips::ZERO)), carried }));
        puzzle
    }

    #[test]
    fn a_redeal_counts_towards_luck_and_a_round_bet_on_elsewhere_does_not() {
        let mut tutor = Tutor::default();
        tutor.note_bet(after(1, false));
        let counted = [after(1, false), after(2, true), after(2, true), after(3, false), after(4, false)]
            .map(|now| tutor.follow(&now).map(|round| round.before.round));
        assert_eq!(counted, [None, Some(1), None, Some(2), None]);
    }

    #[test]
    fn a_round_that_the_autopilot_had_a_hand_in_does_not_count() {
        let (mut tutor, mut flying) = (Tutor::default(), after(2, false));
        (flying.autopilot, flying.interval) = (true, None);
        tutor.note_bet(after(1, false));
        assert!(tutor.follow(&flying).is_none() && tutor.follow(&after(2, false)).is_none());
    }
}
