//! Advice and the trainer. They belong to a connection, so that no table ever waits for them.

mod commands;
mod live_odds;
mod marker;
mod tutor;

use std::sync::Arc;
use std::time::Duration;

use cardroom_games::Observation;
use cardroom_protocol::{Command, Frame, Id, PlayerId, Refusal, Standard, TableCode, Training};
use live_odds::LiveOdds;
use marker::{Job, Marker};
use tokio::sync::oneshot;
use tokio::time::timeout;
use tutor::Tutor;

use super::{Closed, Connection};
use crate::tables::Shown;
use crate::{lobby, text};

/// How long anything waits for a grade. In a terminal an update does, so that the prompt comes last.
const GRADE_AWAITED: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Coach {
    training: Training,
    /// The player has said how to be graded, so no table changes that.
    is_chosen: bool,
    tutor: Tutor,
    marker: Option<Marker>,
    live_odds: Option<LiveOdds>,
    /// The latest mistake to be refused, with the table and the prompt that it was made at.
    warned_of: Option<Box<(TableCode, u64, Command)>>,
}

impl Connection {
    fn training(&self) -> Training {
        self.coach.as_ref().map(|coach| coach.training).unwrap_or_default()
    }

    fn coach(&mut self) -> &mut Coach {
        self.coach.get_or_insert_default()
    }

    /// Whether updates should come with a puzzle. In words, a table can start training by itself.
    pub(super) fn wants_puzzles(&self) -> bool {
        self.socket.is_text() || is_on(self.training())
    }

    /// Sends an update along with whatever the trainer has to say about it.
    pub(super) async fn show_coached(
        &mut self,
        mut shown: Shown,
        puzzle: Arc<Observation>,
        id: Option<&Id>,
    ) -> Result<(), Closed> {
        if let Some(about) = &shown.about {
            self.start_at(about.preset == lobby::TRAINER || puzzle.drill).await?;
        }
        if let (Some(solved), Some(player)) = (shown.solved.take(), self.trainee()) {
            self.grade(player, solved.0, solved.1).await?;
        }
        self.socket.show(&shown, id).await?;
        self.you = shown.you;
        self.follow(&puzzle).await
    }

    async fn grade(&mut self, player: PlayerId, puzzle: Observation, command: Command) -> Result<(), Closed> {
        let training = self.training();
        if let Command::Bet { .. } | Command::Deal { .. } = command {
            self.coach().tutor.note_bet(puzzle);
            return Ok(());
        }
        let (reply, grade) = self.socket.is_text().then(oneshot::channel).unzip();
        self.mark(player, Job::Decision { puzzle: Box::new(puzzle), command, training, reply }).await;
        let Some(grade) = grade else { return Ok(()) };
        match timeout(GRADE_AWAITED, grade).await {
            Ok(Ok(grade)) => self.socket.send(Frame::Grade(grade), None).await,
            _ => Ok(()),
        }
    }

    /// In a terminal, a table that is meant for practice grades from the first hand.
    async fn start_at(&mut self, is_for_practice: bool) -> Result<(), Closed> {
        if !self.socket.is_text() || self.coach().is_chosen {
            return Ok(());
        }
        let standard = if is_for_practice { Standard::Basic } else { Standard::Off };
        let before = std::mem::replace(&mut self.coach().training.standard, standard);
        if before == standard || standard == Standard::Off {
            return Ok(());
        }
        self.socket.send(Frame::Training(self.training()), None).await
    }

    /// Follows the table to its new state: the end of a round, a quiz, the odds.
    async fn follow(&mut self, puzzle: &Arc<Observation>) -> Result<(), Closed> {
        let training = self.training();
        self.follow_odds(puzzle);
        let Some(player) = self.trainee() else { return Ok(()) };
        if let Some(round) = self.coach().tutor.follow(puzzle) {
            self.mark(player, Job::Round(round)).await;
        }
        if training.test && self.coach().tutor.sets_quiz(puzzle) {
            self.socket.send(Frame::Quiz { table: puzzle.table, seq: puzzle.seq }, None).await?;
        }
        Ok(())
    }

    fn follow_odds(&mut self, puzzle: &Arc<Observation>) {
        let Training { odds, test, .. } = self.training();
        let (hall, outbox, is_text) = (self.hall.clone(), self.line.outbox.clone(), self.socket.is_text());
        let payer = self.allowance.of_address.clone();
        let live_odds = &mut self.coach().live_odds;
        if !odds || test {
            *live_odds = None;
        } else if !is_text || puzzle.has_choice() {
            live_odds.get_or_insert_with(|| LiveOdds::start(hall, payer, outbox, !is_text)).show(puzzle);
        }
    }

    /// Whether to pass on a frame that was worked out while the settings or the table may have changed.
    pub(super) fn still_wants(&self, frame: &Frame) -> bool {
        let Training { odds, test, .. } = self.training();
        match frame {
            Frame::Advice(advice) => odds && !test && self.is_at(advice.table),
            _ => true,
        }
    }

    pub(super) fn refuse_doubtful_number(&self, line: &str) -> Result<(), Refusal> {
        let is_quizzed = self.coach.as_ref().is_some_and(|coach| coach.tutor.is_quizzing());
        if is_quizzed { text::refuse_doubtful_number(line) } else { Ok(()) }
    }

    /// The player whose decisions are being graded, if anyone's are.
    fn trainee(&self) -> Option<PlayerId> {
        self.identity
            .as_ref()
            .filter(|_| self.training().standard != Standard::Off)
            .map(|identity| identity.player)
    }

    async fn mark(&mut self, player: PlayerId, job: Job) {
        let (hall, payer, outbox) =
            (self.hall.clone(), self.allowance.of_address.clone(), self.line.outbox.clone());
        self.coach().marker.get_or_insert_with(|| Marker::start(hall, payer, outbox)).give(player, job).await;
    }

    /// Gives all that has been played a moment to reach the player's record.
    pub(super) async fn await_record(&mut self) {
        if let Some(marker) = self.coach.as_ref().and_then(|coach| coach.marker.as_ref()) {
            let _ = timeout(GRADE_AWAITED, marker.catch_up()).await;
        }
    }
}

fn is_on(training: Training) -> bool {
    training.odds || training.standard != Standard::Off
}
