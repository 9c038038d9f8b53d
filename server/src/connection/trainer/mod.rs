//! The trainer: grades, quizzes, live odds and plans. It belongs to a connection, so that no table ever waits for it.

mod countdown;
mod grader;
mod live_odds;
mod planner;
mod quizzes;
mod rounds;

use std::sync::Arc;
use std::time::Duration;

use cardroom_games::Observation;
use cardroom_protocol::{
    Command, CountCheck, Drill, Frame, Id, PlanRequest, PlayerId, Quiz, Ramp, Refusal, Standard, TableCode,
    Training,
};
pub(super) use countdown::DealtDeck;
use grader::{Grader, Job};
use live_odds::LiveOdds;
use planner::Planner;
pub(super) use planner::Unfinished;
use quizzes::Quizzes;
pub(super) use quizzes::Said;
use rounds::RoundTracker;
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::socket::{Closed, Socket};
use crate::config::TRAINER_PRESET;
use crate::limits::RateLimiter;
use crate::outbox::{Delivery, EncodedUpdate, Outbox};
use crate::services::TrainingRecords;

/// How long anything waits for a grade. In a terminal an update does, so that the prompt comes last.
const GRADE_AWAITED: Duration = Duration::from_secs(1);

pub(super) struct Trainer {
    pub settings: Training,
    rounds: RoundTracker,
    quizzes: Quizzes,
    pub planner: Option<Planner>,
    pub countdown: Option<DealtDeck>,
    /// The latest mistake to be refused, with the table and the prompt that it was made at.
    pub warned_of: Option<(TableCode, u64, Command)>,
    /// The player has said how to be graded, so no table changes that.
    is_chosen: bool,
    /// The player has sent `train`.
    is_configured: bool,
    is_text: bool,
    grader: Option<Grader>,
    live_odds: Option<LiveOdds>,
    records: TrainingRecords,
    payer: Arc<RateLimiter>,
    outbox: Arc<Outbox>,
}

impl Trainer {
    pub(super) fn new(
        records: TrainingRecords,
        payer: Arc<RateLimiter>,
        outbox: Arc<Outbox>,
        is_text: bool,
    ) -> Self {
        let (settings, rounds, quizzes, planner, countdown) = Default::default();
        let (warned_of, is_chosen, is_configured, grader, live_odds) = Default::default();
        Self {
            settings,
            rounds,
            quizzes,
            planner,
            countdown,
            warned_of,
            is_chosen,
            is_configured,
            is_text,
            grader,
            live_odds,
            records,
            payer,
            outbox,
        }
    }

    pub(super) fn configure(&mut self, settings: Training, is_chosen: bool, now: Option<&Arc<Observation>>) {
        self.warned_of.take_if(|_| settings != self.settings);
        (self.settings, self.live_odds, self.is_configured) = (settings, None, true);
        self.is_chosen |= is_chosen;
        let Some(now) = now else { return self.quizzes = Quizzes::default() };
        self.follow_odds(now);
        // It is queued, so that it comes after the answer.
        if let Some(quiz) = self.next_quiz(now) {
            self.outbox.push(Delivery::Training(Box::new(Frame::Quiz(quiz))));
        }
    }

    /// As a table is told it.
    pub(super) fn is_tested(&self) -> Option<bool> {
        self.is_configured.then_some(self.settings.test)
    }

    pub(super) fn is_quizzing(&self) -> bool {
        self.quizzes.is_open()
    }

    fn next_quiz(&mut self, now: &Observation) -> Option<Quiz> {
        let seen = now.test.map(|_| now.clone().for_trainee(&self.settings));
        self.quizzes.follow(seen.as_ref().unwrap_or(now), &self.settings)
    }

    /// Takes the place of any earlier plan.
    pub(super) fn follow_plan(&mut self, request: PlanRequest, ramp: Ramp, work: Option<Unfinished>) {
        let number = self.planner.as_ref().map_or(0, |planner| planner.number.wrapping_add(1));
        self.planner =
            Some(Planner::start(number, request, ramp, work, self.payer.clone(), self.outbox.clone()));
    }

    fn is_grading(&self) -> bool {
        self.settings.standard != Standard::Off
    }

    /// Sends an update along with whatever the trainer has to say about it: a grade, a quiz, the odds.
    pub(super) async fn show(
        &mut self,
        socket: &mut Socket,
        player: PlayerId,
        update: &mut EncodedUpdate,
        now: &Arc<Observation>,
        id: Option<&Id>,
    ) -> Result<(), Closed> {
        // In a terminal, a table that is meant for practice grades from the first hand.
        if let Some(about) = update.about.as_ref().filter(|_| self.is_text && !self.is_chosen) {
            let standard = match now.drill {
                Some(Drill::Indices) => Standard::Count,
                drill if drill.is_some() || about.preset == TRAINER_PRESET => Standard::Basic,
                _ => Standard::Off,
            };
            if std::mem::replace(&mut self.settings.standard, standard) != standard && self.is_grading() {
                socket.send(Frame::Training(self.settings.clone()), None).await?;
            }
        }
        if let Some(decision) = update.decision.take().filter(|_| self.is_grading()) {
            self.grade(socket, player, decision.0, decision.1).await?;
        }
        socket.show(update, id).await?;
        self.follow_odds(now);
        if !self.is_grading() {
            return Ok(());
        }
        if let Some(round) = self.rounds.follow(now) {
            self.give(player, Job::Round(round)).await;
        }
        if let Some(quiz) = self.next_quiz(now) {
            socket.send(Frame::Quiz(quiz), None).await?;
        }
        Ok(())
    }

    async fn grade(
        &mut self,
        socket: &mut Socket,
        player: PlayerId,
        faced: Observation,
        command: Command,
    ) -> Result<(), Closed> {
        if command.is_bet() {
            let (round, standard) = ((faced.table, faced.round), self.settings.standard);
            let is_for_real = faced.count().is_some() && faced.drill.is_none();
            self.rounds.note_bet(faced.clone());
            if is_for_real {
                self.give(player, Job::Bet { round, standard }).await;
            }
            if !is_for_real || standard != Standard::Count {
                return Ok(());
            }
            // Its grade names the count.
            self.quizzes.give_away();
        }
        let (reply, grade) = self.is_text.then(oneshot::channel).unzip();
        self.give(
            player,
            Job::Decision { faced: Box::new(faced), command, training: self.settings.clone(), reply },
        )
        .await;
        let Some(grade) = grade else { return Ok(()) };
        match timeout(GRADE_AWAITED, grade).await {
            Ok(Ok(grade)) => socket.send(Frame::Grade(grade), None).await,
            _ => Ok(()),
        }
    }

    pub(super) fn is_quiz_answered_by(&self, said: Said) -> Result<bool, Refusal> {
        self.quizzes.is_answered_by(said)
    }

    /// None in a game with nothing to count. It goes into the record only if it answers a quiz that is still open.
    pub(super) async fn check_count(
        &mut self,
        player: PlayerId,
        now: Observation,
        said: Said,
        is_answer: bool,
    ) -> Option<CountCheck> {
        let now = now.for_trainee(&self.settings);
        let check = quizzes::check(said, now.count()?);
        if is_answer && now.test.is_some_and(|test| test.quiz.is_some()) {
            let is_true_count = matches!(said, Said::TrueCount(_));
            self.give(player, Job::Quiz { is_true_count, correct: check.correct }).await;
        }
        self.quizzes.give_away();
        Some(check)
    }

    async fn give(&mut self, player: PlayerId, job: Job) {
        let start = || Grader::start(self.records.clone(), self.payer.clone(), self.outbox.clone());
        self.grader.get_or_insert_with(start).give(player, job).await;
    }

    fn follow_odds(&mut self, now: &Arc<Observation>) {
        if !self.settings.odds || self.settings.test || now.test.is_some() {
            self.live_odds = None;
        } else if !self.is_text || now.has_choice() {
            let start = || LiveOdds::start(self.payer.clone(), self.outbox.clone(), !self.is_text);
            self.live_odds
                .get_or_insert_with(start)
                .show(&Arc::new(Observation::clone(now).for_trainee(&self.settings)));
        }
    }

    /// Whether to pass on a frame that was worked out while the settings or the table may have changed.
    pub(super) fn still_wants(&self, frame: &Frame, table: Option<TableCode>) -> bool {
        match frame {
            Frame::Advice(advice) => self.live_odds.is_some() && table == Some(advice.table),
            Frame::Quiz(quiz) => self.is_quizzing() && table == Some(quiz.table),
            _ => true,
        }
    }

    pub(super) async fn await_record(&self) {
        if let Some(grader) = &self.grader {
            let _ = timeout(GRADE_AWAITED, grader.catch_up()).await;
        }
    }
}
