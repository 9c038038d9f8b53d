//! One trainee's task: it grades their decisions in order, and adds each result to their record.

use std::sync::Arc;

use cardroom_games::Observation;
use cardroom_protocol::{Command, Frame, Grade, PlayerId, Standard, TableCode, Training};
use tokio::sync::{mpsc, oneshot};

use super::GRADE_AWAITED;
use super::rounds::PlayedRound;
use crate::compute::Queue;
use crate::limits::RateLimiter;
use crate::outbox::{Delivery, Outbox};
use crate::services::TrainingRecords;
use crate::tasks;

/// A program that gets this far ahead of its grades waits for them. Nobody else does.
const JOBS_QUEUED: usize = 32;

pub(super) enum Job {
    /// The grade goes to `reply` if that is still waiting, and is pushed otherwise.
    Decision {
        faced: Box<Observation>,
        command: Command,
        training: Training,
        reply: Option<oneshot::Sender<Box<Grade>>>,
    },
    Round(PlayedRound),
    /// A bet on a round whose decisions go under their kinds.
    Bet {
        round: RoundId,
        standard: Standard,
    },
    Quiz {
        is_true_count: bool,
        correct: bool,
    },
}

enum Order {
    Do(PlayerId, Job),
    Tell(oneshot::Sender<()>),
}

/// Its task finishes what it was given, and ends, when this is dropped.
pub(super) struct Grader(mpsc::Sender<Order>);

impl Grader {
    pub(super) fn start(records: TrainingRecords, payer: Arc<RateLimiter>, outbox: Arc<Outbox>) -> Self {
        let (sender, mut orders) = mpsc::channel(JOBS_QUEUED);
        let mut grading =
            Grading { records, payer, outbox, shortfall: None, bet_on: None, bet_graded_in: None };
        tasks::spawn(async move {
            while let Some(order) = orders.recv().await {
                match order {
                    Order::Do(player, job) => grading.work(player, job).await,
                    Order::Tell(done) => drop(done.send(())),
                }
            }
        });
        Self(sender)
    }

    pub(super) async fn give(&self, player: PlayerId, job: Job) {
        if self.0.send_timeout(Order::Do(player, job), GRADE_AWAITED).await.is_err() {
            tracing::debug!(%player, "grading has fallen too far behind, so a decision goes ungraded");
        }
    }

    pub(super) async fn catch_up(&self) {
        let (done, caught_up) = oneshot::channel();
        let _ = self.0.send(Order::Tell(done)).await;
        let _ = caught_up.await;
    }
}

struct Grading {
    records: TrainingRecords,
    payer: Arc<RateLimiter>,
    outbox: Arc<Outbox>,
    /// The latest round with a decision in it, and what its decisions gave up beside exact play.
    shortfall: Option<(RoundId, f64)>,
    /// A bet can be changed, and its round counts once.
    bet_on: Option<RoundId>,
    /// Only a round's first bet is recorded, since its grade gives the answer.
    bet_graded_in: Option<RoundId>,
}

pub(super) type RoundId = (TableCode, u64);

impl Grading {
    async fn work(&mut self, player: PlayerId, job: Job) {
        match job {
            Job::Decision { faced, command, training, reply } => {
                let (round, is_drill, offset) =
                    ((faced.table, faced.round), faced.drill.is_some(), training.utc_offset_minutes);
                let is_changed_bet = command.is_bet() && self.bet_graded_in.replace(round) == Some(round);
                let mark = move || faced.for_trainee(&training).mark(&command, training.standard);
                let Ok(Some(marked)) = self.payer.compute(Queue::Advice, mark).await else { return };
                self.shortfall = Some((round, self.shortfall_in(round) + marked.shortfall));
                if !is_changed_bet {
                    self.records.add_grade(player, &marked, is_drill, offset).await;
                }
                let grade = marked.grade;
                let unclaimed = match reply {
                    Some(reply) => reply.send(Box::new(grade)).err(),
                    None => Some(Box::new(grade)),
                };
                if let Some(grade) = unclaimed {
                    self.outbox.push(Delivery::Training(Box::new(Frame::Grade(grade))));
                }
            }
            Job::Round(PlayedRound { before, bet, net }) => {
                let shortfall = self.shortfall_in((before.table, before.round + 1));
                let Ok(Some(edge)) = self.payer.compute(Queue::Advice, move || before.edge(bet)).await else {
                    return;
                };
                self.records.add_round(player, edge * bet.to_f64() - shortfall, net).await;
            }
            Job::Bet { round, standard } => {
                if self.bet_on.replace(round) != Some(round) {
                    self.records.add_graded_round(player, standard).await;
                }
            }
            Job::Quiz { is_true_count, correct } => {
                self.records.add_quiz(player, is_true_count, correct).await
            }
        }
    }

    fn shortfall_in(&self, round: RoundId) -> f64 {
        self.shortfall.filter(|&(latest, _)| latest == round).map_or(0.0, |(_, chips)| chips)
    }
}
