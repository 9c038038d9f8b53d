//! The commands `advice`, `train` and `count`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use cardroom_games::Puzzle;
use cardroom_protocol::{Code, CountCheck, Frame, Refusal, Standard, Topic, Training};
use tokio::time::timeout_at;

use super::is_on;
use super::marker::Job;
use crate::connection::limits::Limited;
use crate::connection::{Connection, Failure};
use crate::pool::Lane;
use crate::tables::{Answer, Ask};

const UTC_OFFSETS: RangeInclusive<i16> = -12 * 60..=14 * 60;

impl Connection {
    pub(in crate::connection) async fn advise(&mut self, topic: Topic) -> Result<Frame, Failure> {
        self.refuse_in_test()?;
        self.limits.admit(Limited::Advice)?;
        let puzzle = self.fetch_puzzle(self.wants_puzzles()).await?;
        let busy =
            |_| Refusal::new(Code::Unavailable, "The server is too busy to work out the odds. Try again.");
        let advice = self.hall.pool.run(Lane::Advice, move || puzzle.advise(topic));
        Ok(Frame::Advice(Box::new(timeout_at(self.answer_by, advice).await.map_err(busy)??)))
    }

    pub(in crate::connection) fn refuse_in_test(&self) -> Result<(), Refusal> {
        if self.training().test {
            return Err(Refusal::not_allowed(
                "A test has no advice or autopilot. Act to get the answer, type your count to check it (count 3), or end it: test off",
            ));
        }
        Ok(())
    }

    pub(in crate::connection) async fn train(
        &mut self,
        standard: Option<Standard>,
        test: Option<bool>,
        odds: Option<bool>,
        utc_offset_minutes: Option<i16>,
    ) -> Result<Frame, Failure> {
        if utc_offset_minutes.is_some_and(|minutes| !UTC_OFFSETS.contains(&minutes)) {
            return Err(Refusal::bad_value("utc_offset_minutes is from -720 to 840.").into());
        }
        let old = self.training();
        let new = Training {
            standard: match standard.unwrap_or(old.standard) {
                Standard::Off if test == Some(true) => Standard::Basic,
                standard => standard,
            },
            test: test.unwrap_or(old.test && standard != Some(Standard::Off)),
            odds: odds.unwrap_or(old.odds),
            utc_offset_minutes: utc_offset_minutes.unwrap_or(old.utc_offset_minutes),
        };
        let puzzle = match self.table {
            Some(_) if is_on(new) => Some(self.fetch_puzzle(true).await?),
            _ => None,
        };
        let coach = self.coach();
        (coach.training, coach.is_chosen, coach.live_odds) = (new, true, None);
        if let Some(puzzle) = puzzle {
            self.follow_odds(&puzzle);
            if !old.test {
                self.coach().tutor.start_counting(&puzzle);
            }
        }
        Ok(Frame::Training(new))
    }

    pub(in crate::connection) async fn check_count(&mut self, said: i32) -> Result<Frame, Failure> {
        let puzzle = self.fetch_puzzle(self.wants_puzzles()).await?;
        let quizzed = self.coach().tutor.take_quiz(puzzle.table);
        let count = quizzed
            .or(puzzle.count())
            .ok_or_else(|| Refusal::not_allowed("This game has nothing to count."))?;
        let correct = said == count.running;
        if let Some(player) = self.trainee().filter(|_| quizzed.is_some()) {
            self.mark(player, Job::Quiz { correct }).await;
        }
        Ok(Frame::Count(CountCheck {
            said,
            correct,
            running_count: count.running,
            true_count: count.per_deck,
        }))
    }

    async fn fetch_puzzle(&mut self, follow: bool) -> Result<Arc<Puzzle>, Failure> {
        match self.ask_table(Ask::Puzzle { follow }).await? {
            Answer::Puzzle(puzzle) => Ok(puzzle),
            _ => unreachable!("a table answers with what it was asked for"),
        }
    }
}
