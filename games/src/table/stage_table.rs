//! Opening one of a tournament's tables, and what its club can ask of it.

use cardroom_protocol::{Name, Overrides, PlayerId, Refusal, Stage, Style, TableCode};

use super::handlers::{seating, tournament};
use super::{Account, Assignment, Context, Direction, Fact, GradingJob, Step, Table, TableReport, Terms};
use crate::{Entropy, Moment};

/// All that a table is opened from.
pub struct StageTable {
    pub code: TableCode,
    pub(crate) preset: String,
    pub(crate) rules: Overrides,
    pub(crate) terms: Terms,
    /// By seat.
    pub(crate) sitters: Vec<Sitter>,
}

pub(crate) struct Sitter {
    pub player: PlayerId,
    pub name: Name,
    pub bot: Option<Style>,
    /// If not, the deal does not wait for them.
    pub is_expected: bool,
}

impl Table {
    /// For a table that has just been opened, and is yet to be stored. Its first snapshot holds all of this.
    pub(crate) fn assign(mut self, StageTable { terms, sitters, .. }: &StageTable, entropy: Entropy) -> Self {
        if terms.duplicate.is_some() {
            self.game.shuffle_every_round();
        }
        (self.state.assignment, self.state.restore_id) =
            (Some(Box::new(Assignment::new(terms.clone()))), terms.restore);
        self.state.host_starts = false;
        let (styles, mut step) =
            (self.game.format().styles, Step::new(&mut self.state, Context::at(Moment(0))));
        step.commit_to(entropy(), &self.game.source());
        for (sitter, seat) in sitters.iter().zip(0..) {
            let mut account = Account::open(sitter.player, sitter.name.clone(), self.game.banking());
            account.bot = sitter.bot.map(|style| if styles.contains(&style) { style } else { styles[0] });
            seating::seat(&mut step, seat, account);
            if !sitter.is_expected {
                step.record(Fact::SatOut(seat, Moment(0)));
            }
        }
        Self::new(self.state, self.game)
    }

    pub fn is_in_tournament(&self) -> bool {
        self.state.assignment.is_some()
    }

    /// Whether others are yet to play its cards, so that its history is its player's alone, and its proofs nobody's.
    pub fn is_sealed(&self) -> bool {
        self.state.is_sealed()
    }

    /// Whether its tournament keeps this player from even watching.
    pub fn shuts_out(&self, player: PlayerId) -> bool {
        tournament::refuse_entry(&self.state, player).is_err()
    }

    /// Whether its report is final.
    pub fn has_result(&self) -> bool {
        self.state
            .assignment
            .as_ref()
            .is_some_and(|it| !it.result.is_empty() && it.grading.waiting.is_empty())
    }

    pub fn report(&self, now: Moment) -> Result<TableReport, Refusal> {
        let (table, game) = (&self.state, self.game.as_ref());
        let assignment = table
            .assignment
            .as_ref()
            .ok_or_else(|| Refusal::not_allowed("This table is in no tournament."))?;
        let is_over = table.stage == Some(Stage::Over);
        let mut seats = if is_over { assignment.result.clone() } else { tournament::results(table, game) };
        for (&seat, &skill) in &assignment.grading.by_seat {
            seats[seat as usize].skill += skill;
        }
        Ok(TableReport {
            club: assignment.terms.club,
            table: table.code,
            is_final: self.has_result(),
            is_released: assignment.direction == Direction::Release,
            awaits_anyone: !is_over && tournament::awaits_anyone(table, game, now),
            rounds_left: table.rounds_left(),
            seats,
        })
    }

    /// The next decisions to grade. A few wait for more, unless `is_wanted_now` or the match is over.
    pub fn grading_job(&self, is_wanted_now: bool) -> Option<GradingJob> {
        let assignment = self.state.assignment.as_ref()?;
        assignment.grading.job(self.state.code, is_wanted_now || !assignment.result.is_empty())
    }
}
