//! Puts the quizzes that a table sets to a trainee, and checks what they say the count is.

use cardroom_games::{Count, Observation};
use cardroom_protocol::{CountCheck, Quiz, Refusal, Standard, TableCode, Training, Tray};

#[derive(Default)]
pub(super) struct Quizzes {
    /// The quiz that this connection has put and that is still open: its table, and the round that it follows.
    open: Option<(TableCode, u64)>,
    /// Whether it asks for the true count. None once its answer has been given away.
    asks_true_count: Option<bool>,
}

#[derive(Clone, Copy)]
pub(in crate::connection) enum Said {
    RunningCount(i32),
    TrueCount(i32),
}

impl Quizzes {
    pub(super) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub(super) fn give_away(&mut self) {
        self.asks_true_count = None;
    }

    /// Whether this answers the open quiz. Checking the other count would show the answer, so that is refused.
    pub(super) fn is_answered_by(&self, said: Said) -> Result<bool, Refusal> {
        match (self.open.and(self.asks_true_count), said) {
            (Some(true), Said::RunningCount(said)) => {
                Err(Refusal::not_allowed(format!("This quiz asks for the true count, as in: true {said}")))
            }
            (Some(false), Said::TrueCount(said)) => Err(Refusal::not_allowed(format!(
                "This quiz asks for the running count, as in: count {said}"
            ))),
            (asked, _) => Ok(asked.is_some()),
        }
    }

    /// Returns a quiz that is yet to be put.
    pub(super) fn follow(&mut self, now: &Observation, settings: &Training) -> Option<Quiz> {
        let open =
            now.test.and_then(|test| test.quiz).filter(|_| settings.test).map(|_| (now.table, now.round));
        let is_new = std::mem::replace(&mut self.open, open) != open && open.is_some();
        let tray = now.count().filter(|_| asks_true_count(now, settings) == Some(true)).map(|count| Tray {
            running_count: count.running,
            decks: count.decks,
            filled: 1.0 - count.decks_left() / f64::from(count.decks),
        });
        if is_new {
            self.asks_true_count = Some(tray.is_some());
        }
        is_new.then_some(Quiz { table: now.table, seq: now.seq, tray })
    }
}

/// None if no quiz is open.
fn asks_true_count(now: &Observation, settings: &Training) -> Option<bool> {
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
