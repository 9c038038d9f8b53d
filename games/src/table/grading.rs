//! Grades every decision at a table against exact play. That is CPU-heavy, so decisions are stored until their marks come.

use std::collections::{BTreeMap, VecDeque};

use cardroom_protocol::{Command, SeatNumber, SkillView, Standard, TableCode};
use derive_more::{Add, AddAssign};
use serde::{Deserialize, Serialize};

use crate::Marked;
use crate::observation::GameObservation;

/// Sums are whole numbers, so that two who play alike tie exactly.
const PARTS_OF_A_BET: f64 = 1e9;
const DECISIONS_A_JOB: usize = 32;

/// How well someone has played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Add, AddAssign, Serialize, Deserialize)]
pub(crate) struct Skill {
    /// Expected value beside exact play, in billionths of each decision's bet.
    pub(crate) given_up: u64,
    pub(crate) decisions: u32,
    pub(crate) correct: u32,
    pub(crate) rounds: u32,
}

impl Skill {
    pub(crate) fn given_up_a_round(self) -> u64 {
        self.given_up / u64::from(self.rounds.max(1))
    }

    pub(crate) fn view(self) -> SkillView {
        let Self { decisions, correct, .. } = self;
        let accuracy = if decisions == 0 { 1.0 } else { f64::from(correct) / f64::from(decisions) };
        SkillView { given_up: self.given_up_a_round() as f64 / PARTS_OF_A_BET, accuracy, decisions }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Decision {
    pub seat: SeatNumber,
    pub faced: GameObservation,
    pub made: Command,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Grading {
    /// How many decisions have had their marks.
    pub graded: u64,
    pub waiting: VecDeque<Decision>,
    pub by_seat: BTreeMap<SeatNumber, Skill>,
}

impl Grading {
    /// The marks are for the decisions that have waited longest.
    pub(super) fn add(&mut self, marks: Vec<Skill>) {
        self.graded += marks.len() as u64;
        for (decision, mark) in self.waiting.drain(..marks.len()).zip(marks) {
            *self.by_seat.entry(decision.seat).or_default() += mark;
        }
    }

    /// Unless `is_wanted_now`, decisions wait until they make a full job.
    pub(super) fn job(&self, table: TableCode, is_wanted_now: bool) -> Option<GradingJob> {
        let least = if is_wanted_now { 1 } else { DECISIONS_A_JOB };
        (self.waiting.len() >= least).then(|| {
            let decisions = self.waiting.iter().take(DECISIONS_A_JOB).cloned().collect();
            GradingJob { table, after: self.graded, decisions }
        })
    }
}

/// Some decisions to be graded.
pub struct GradingJob {
    table: TableCode,
    after: u64,
    decisions: Vec<Decision>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grades {
    /// How many decisions came before these.
    pub(super) after: u64,
    pub(super) marks: Vec<Skill>,
}

impl GradingJob {
    pub fn run(&self) -> Grades {
        let mark = |Decision { faced, made, .. }: &Decision| {
            let Marked { grade, shortfall, bet, .. } =
                faced.strategy.mark(self.table, 0, made, Standard::Exact)?;
            let given_up = (shortfall / bet.to_f64() * PARTS_OF_A_BET).round() as u64;
            Some(Skill { given_up, decisions: 1, correct: grade.correct.into(), rounds: 0 })
        };
        Grades {
            after: self.after,
            marks: self.decisions.iter().map(|it| mark(it).unwrap_or_default()).collect(),
        }
    }

    /// For when `run` cannot be finished: these decisions do not count, so that the stage can still end.
    pub fn given_up(&self) -> Grades {
        Grades { after: self.after, marks: vec![Skill::default(); self.decisions.len()] }
    }
}
