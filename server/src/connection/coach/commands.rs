//! The commands `advice`, `train` and `count`, and warnings.

use std::ops::RangeInclusive;
use std::sync::Arc;

use cardroom_games::{Marked, Observation};
use cardroom_protocol::{Code, Command, CountCheck, Frame, Refusal, Standard, Topic, Training};
use tokio::time::timeout_at;

use super::is_on;
use super::marker::Job;
use crate::config::Limited;
use crate::connection::{Connection, Failure};
use crate::pool::Lane;
use crate::tables::{Answer, Ask};

const UTC_OFFSETS: RangeInclusive<i16> = -12 * 60..=14 * 60;

impl Connection {
    pub(in crate::connection) async fn advise(&mut self, topic: Topic) -> Result<Frame, Failure> {
        self.refuse_in_test()?;
        self.take_allowance(Limited::Advice)?;
        let puzzle = self.fetch_puzzle(self.wants_puzzles()).await?;
        Ok(Frame::Advice(Box::new(self.work_out(move || puzzle.advise(topic)).await?)))
    }

    /// Runs a heavy sum for the command in hand.
    pub(in crate::connection) async fn work_out<T: Send + 'static>(
        &mut self,
        sum: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let busy = |_| Refusal::new(Code::Unavailable, "The server is too busy to work that out. Try again.");
        let payer = &self.allowance.of_address;
        payer.check(Limited::CpuSeconds)?;
        timeout_at(self.answer_by, self.hall.pool.run(Lane::Advice, payer, sum)).await.map_err(busy)?
    }

    pub(in crate::connection) fn wants_warnings(&self) -> bool {
        self.training().warn && !self.training().test
    }

    /// Refuses a mistake, unless it is the very one that was last warned of.
    pub(in crate::connection) async fn warn_of(&mut self, command: &Command) -> Result<(), Failure> {
        let puzzle = match self.fetch_puzzle(self.wants_puzzles()).await {
            Err(Failure::Refused(refusal)) if refusal.code == Code::NotAllowed => return Ok(()),
            fetched => fetched?,
        };
        let attempt = Box::new((puzzle.table, self.you.read().prompt, command.clone()));
        if self.coach().warned_of.as_ref() == Some(&attempt) {
            return Ok(());
        }
        let standard =
            if self.training().standard == Standard::Basic { Standard::Basic } else { Standard::Exact };
        let command = command.clone();
        // A warning is a courtesy, and its limit must not cost a player their turn.
        let marked = match self.work_out(move || puzzle.mark(&command, standard)).await {
            Err(refusal) if refusal.code == Code::RateLimited => None,
            marked => marked?,
        };
        let Some(Marked { grade, .. }) = marked.filter(|marked| !marked.grade.correct) else { return Ok(()) };
        self.coach().warned_of = Some(attempt);
        Err(Refusal::new(Code::Warning, grade.reason).into())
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
        warn: Option<bool>,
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
            warn: warn.unwrap_or(old.warn),
            utc_offset_minutes: utc_offset_minutes.unwrap_or(old.utc_offset_minutes),
        };
        let asks_for_more =
            [odds, test, warn].contains(&Some(true)) || standard.is_some_and(|new| new != Standard::Off);
        let puzzle = match self.table {
            Some(_) if is_on(new) || new.warn => match self.fetch_puzzle(true).await {
                Err(Failure::Refused(refusal)) if refusal.code == Code::NotAllowed && !asks_for_more => None,
                fetched => Some(fetched?),
            },
            _ => None,
        };
        if new.test && puzzle.as_ref().is_some_and(|puzzle| puzzle.autopilot) {
            self.stop_autopilot().await?;
        }
        let coach = self.coach();
        (coach.training, coach.live_odds) = (new, None);
        coach.is_chosen |= standard.is_some() || test == Some(true);
        if new.test != old.test {
            coach.tutor.restart_quizzes(puzzle.as_deref());
        }
        if let Some(puzzle) = puzzle {
            self.follow_odds(&puzzle);
        }
        Ok(Frame::Training(new))
    }

    /// Its reasons would give away the count and the answers.
    async fn stop_autopilot(&mut self) -> Result<(), Failure> {
        let command = Box::new(Command::Autopilot { style: None, until: None, paced: false });
        if let Answer::Update(shown) =
            self.ask_table(Ask::Move { prompt: None, command, renews_visit: false }).await?
        {
            self.show(shown, None).await?;
        }
        Ok(())
    }

    pub(in crate::connection) async fn check_count(&mut self, said: i32) -> Result<Frame, Failure> {
        let puzzle = self.fetch_puzzle(self.wants_puzzles()).await?;
        let count = puzzle.count().ok_or_else(|| Refusal::not_allowed("This game has nothing to count."))?;
        let correct = said == count.running;
        if let (true, Some(player)) = (self.coach().tutor.close_quiz(&puzzle), self.trainee()) {
            self.mark(player, Job::Quiz { correct }).await;
        }
        Ok(Frame::Count(CountCheck {
            said,
            correct,
            running_count: count.running,
            true_count: count.per_deck,
        }))
    }

    async fn fetch_puzzle(&mut self, follow: bool) -> Result<Arc<Observation>, Failure> {
        match self.ask_table(Ask::Observation { follow }).await? {
            Answer::Observation(puzzle) => Ok(puzzle),
            _ => unreachable!("a table answers with what it was asked for"),
        }
    }
}
