//! The trainer: grades, quizzes and live odds. It belongs to a connection, so that no table ever waits for it.

mod grader;
mod live_odds;
mod rounds;

use std::sync::Arc;
use std::time::Duration;

use cardroom_games::Observation;
use cardroom_protocol::{Command, Frame, Id, PlayerId, Standard, TableCode, Training};
use grader::{Grader, Job};
use live_odds::LiveOdds;
use rounds::RoundTracker;
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::socket::{Closed, Socket};
use crate::config::TRAINER_PRESET;
use crate::limits::RateLimiter;
use crate::outbox::{EncodedUpdate, Outbox};
use crate::services::TrainingRecords;

/// How long anything waits for a grade. In a terminal an update does, so that the prompt comes last.
const GRADE_AWAITED: Duration = Duration::from_secs(1);

pub(super) struct Trainer {
    pub settings: Training,
    rounds: RoundTracker,
    /// The latest mistake to be refused, with the table and the prompt that it was made at.
    pub warned_of: Option<(TableCode, u64, Command)>,
    /// The player has said how to be graded, so no table changes that.
    is_chosen: bool,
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
        let (settings, rounds, warned_of, is_chosen, grader, live_odds) = Default::default();
        Self { settings, rounds, warned_of, is_chosen, is_text, grader, live_odds, records, payer, outbox }
    }

    pub(super) fn configure(&mut self, settings: Training, is_chosen: bool, now: Option<&Arc<Observation>>) {
        if settings.test != self.settings.test {
            self.rounds.restart_quizzes(now.map(Arc::as_ref));
        }
        (self.settings, self.live_odds) = (settings, None);
        self.is_chosen |= is_chosen;
        now.into_iter().for_each(|now| self.follow_odds(now));
    }

    pub(super) fn is_quizzing(&self) -> bool {
        self.rounds.is_quizzing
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
            let standard =
                if about.preset == TRAINER_PRESET || now.drill { Standard::Basic } else { Standard::Off };
            if std::mem::replace(&mut self.settings.standard, standard) != standard && self.is_grading() {
                socket.send(Frame::Training(self.settings), None).await?;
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
        if self.settings.test && self.rounds.sets_quiz(now) {
            socket.send(Frame::Quiz { table: now.table, seq: now.seq }, None).await?;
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
            self.rounds.note_bet(faced);
            return Ok(());
        }
        let (reply, grade) = self.is_text.then(oneshot::channel).unzip();
        self.give(player, Job::Decision { faced: Box::new(faced), command, training: self.settings, reply })
            .await;
        let Some(grade) = grade else { return Ok(()) };
        match timeout(GRADE_AWAITED, grade).await {
            Ok(Ok(grade)) => socket.send(Frame::Grade(grade), None).await,
            _ => Ok(()),
        }
    }

    pub(super) async fn answer_quiz(&mut self, player: PlayerId, now: &Observation, correct: bool) {
        if self.rounds.close_quiz(now) && self.is_grading() {
            self.give(player, Job::Quiz { correct }).await;
        }
    }

    async fn give(&mut self, player: PlayerId, job: Job) {
        let start = || Grader::start(self.records.clone(), self.payer.clone(), self.outbox.clone());
        self.grader.get_or_insert_with(start).give(player, job).await;
    }

    fn follow_odds(&mut self, now: &Arc<Observation>) {
        if !self.settings.odds || self.settings.test {
            self.live_odds = None;
        } else if !self.is_text || now.has_choice() {
            let start = || LiveOdds::start(self.payer.clone(), self.outbox.clone(), !self.is_text);
            self.live_odds.get_or_insert_with(start).show(now);
        }
    }

    /// Whether to pass on a frame that was worked out while the settings or the table may have changed.
    pub(super) fn still_wants(&self, frame: &Frame, table: Option<TableCode>) -> bool {
        let Frame::Advice(advice) = frame else { return true };
        self.settings.odds && !self.settings.test && table == Some(advice.table)
    }

    pub(super) async fn await_record(&self) {
        if let Some(grader) = &self.grader {
            let _ = timeout(GRADE_AWAITED, grader.catch_up()).await;
        }
    }
}
