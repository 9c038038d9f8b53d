//! Puts the quizzes that a table sets to a trainee, and checks what they say the count is.

use cardroom_games::{Count, Observation};
use cardroom_protocol::{CountCheck, Quiz, Standard, TableCode, Training, Tray};

/// The quiz that this connection has put and that is still open: its table, and the round that it follows.
#[derive(Default)]
pub(super) struct Quizzes(Option<(TableCode, u64)>);

#[derive(Clone, Copy)]
pub(in crate::connection) enum Said {
    RunningCount(i32),
    TrueCount(i32),
}

impl Quizzes {
    pub(super) fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// Returns a quiz that is yet to be put.
    pub(super) fn follow(&mut self, now: &Observation, settings: &Training) -> Option<Quiz> {
        let open =
            now.test.and_then(|test| test.quiz).filter(|_| settings.test).map(|_| (now.table, now.round));
        let is_new = std::mem::replace(&mut self.0, open) != open && open.is_some();
        let tray = now.count().filter(|_| asks_true_count(now, settings) == Some(true)).map(|count| Tray {
            running_count: count.running,
            decks: count.decks,
            filled: 1.0 - count.decks_left() / f64::from(count.decks),
        });
        is_new.then_some(Quiz { table: now.table, seq: now.seq, tray })
    }
}

/// None if no quiz is open.
pub(super) fn asks_true_count(now: &Observation, settings: &Training) -> Option<bool> {
    let number = now.test?.quiz?;
    Some(
        settings.standard == Standard::Count
            && settings.counting.system.is_balanced()
            && number.is_multiple_of(2),
    )
}

pub(super) fn check(said: Said, count: Count) -> CountCheck {
    let (said, correct, decks_left) = match said {
        Said::RunningCount(said) => (said, said == count.running, None),
        Said::TrueCount(said) => (said, count.estimates().contains(&said), Some(count.decks_left())),
    };
    CountCheck { said, correct, running_count: count.running, true_count: count.per_deck(), decks_left }
}
