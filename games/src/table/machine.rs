//! The table as a state machine: each input is taken in one step.

use std::time::Duration;

use cardroom_protocol::{Command, Overrides, Refusal};
use serde_json::Value;

use super::handlers::{
    commands, count_tests, entry, eviction, follow_through, lone_mover, naming, seating, tournament, voiding,
};
use super::timing::bot_jobs::{self, BotJob, BotSchedule};
use super::timing::pacing::Pacing;
use super::timing::turn_timer::TurnTimer;
use super::{Change, Context, Game, Input, SEAT_KEPT, Step, TableState, Turn};
use crate::{Entropy, Moment};

pub struct Table {
    pub(super) state: TableState,
    pub(super) game: Box<dyn Game>,
    pub(super) timer: TurnTimer,
    bot_schedule: BotSchedule,
    pacing: Pacing,
    /// The rules that differ from the preset's. A map of them would take three times the memory.
    changed_rules: Box<[(String, Value)]>,
}

impl Table {
    /// After this long unused, a seat goes to whoever wants it.
    pub const SEAT_KEPT: Duration = SEAT_KEPT;
    /// Text that only a closed table's snapshot has. Quotes in a name are escaped.
    pub const CLOSED_IN_SNAPSHOT: &str = r#""closed":""#;

    pub(super) fn new(state: TableState, game: Box<dyn Game>) -> Self {
        let changed_rules = game.entry().changed_rules(&state.preset, &game.rules()).into_iter().collect();
        let (timer, bot_schedule, pacing) =
            (TurnTimer::default(), BotSchedule::default(), Pacing::loaded_at(state.seq));
        Self { state, game, timer, bot_schedule, pacing, changed_rules }
    }

    pub(super) fn changed_rules(&self) -> Overrides {
        self.changed_rules.iter().cloned().collect()
    }

    /// Takes one step: the input, and all that follows from it at once.
    ///
    /// A refusal leaves the table as it was. So does `Ok(None)`, but for who is watching.
    pub fn decide(
        &mut self,
        context: Context,
        input: Input,
        entropy: Entropy,
    ) -> Result<Option<Change>, Refusal> {
        let (game, now) = (self.game.as_mut(), context.now);
        let was_paused = self.state.is_paused();
        let mut step = Step::new(&mut self.state, context);
        match input {
            Input::Join { player, name, account } => entry::join(&mut step, game, player, name, account)?,
            Input::Watch { player, name, account } => {
                entry::watch(&mut step, game, player, &name, account.as_ref())?
            }
            Input::Leave { player } => seating::leave(&mut step, game, player),
            Input::Disconnect { player } => seating::disconnect(&mut step, player),
            Input::Rename { player, name } => naming::rename(&mut step, game, player, &name)?,
            Input::Command { player, command: Command::Shown { seq }, .. } => {
                if let Some(seat) = step.table().seat_of(player) {
                    self.pacing.note_shown(step.table(), seat, seq);
                }
            }
            Input::Command { player, prompt, command } => {
                commands::handle(&mut step, game, player, prompt, command, entropy)?
            }
            Input::Test { player, change } => count_tests::change(&mut step, game, player, change),
            Input::Chosen { turn, choice } => bot_jobs::finish(&mut step, game, turn, choice),
            Input::Attendance { connected, restore } => {
                seating::take_attendance(&mut step, connected);
                tournament::await_entrants_afresh(&mut step);
                restore.into_iter().for_each(|id| voiding::start_afresh(&mut step, game, id, entropy));
            }
            Input::Close(why) => eviction::close(&mut step, game, why),
            Input::Reopen => eviction::set_closed(&mut step, None),
            Input::Order(order) => tournament::follow(&mut step, game, order)?,
            Input::Graded(grades) => tournament::take_grades(&mut step, grades),
            Input::Tick => {
                self.timer.run_due(&mut step, game);
                self.bot_schedule.give_up_on_overdue(&mut step, game);
            }
        }
        follow_through(&mut step, game, entropy);
        if step.asked_anew {
            self.timer.forget_question();
        }
        let lone_mover = lone_mover(&step, game);
        let change = step.finish();
        if was_paused && !self.state.is_paused() {
            // Whoever was asked gets a whole turn.
            self.timer = TurnTimer::default();
        }
        self.pacing.note_step(&self.state, change.as_ref().is_some_and(|it| !it.rounds.is_empty()), now);
        self.timer.retime(&self.state, game, &self.pacing, now);
        match lone_mover {
            Some(seat) => self.bot_schedule.remove(seat),
            None => self.bot_schedule.update(&self.state, game, &self.pacing, now),
        }
        Ok(change)
    }

    /// Lets nobody time out for as long as after a load.
    pub fn grant_grace(&mut self, now: Moment) {
        self.timer.grant_grace(now);
        self.timer.retime(&self.state, self.game.as_ref(), &self.pacing, now);
    }

    /// When the table next wants [`Input::Tick`], and then [`Table::take_bot_jobs`].
    pub fn deadline(&self) -> Option<Moment> {
        self.timer.next().into_iter().chain(self.bot_schedule.next()).min()
    }

    /// The moves that have come due. Each is handed out once, and its result comes back as an input.
    pub fn take_bot_jobs(&mut self, now: Moment) -> Vec<BotJob> {
        self.bot_schedule.take_due(&self.state, self.game.as_ref(), now)
    }

    /// Whether the result of a bot job for this turn would still be played.
    pub fn awaits(&self, turn: Turn) -> bool {
        self.state.seat_of(turn.player).is_some_and(|seat| self.bot_schedule.awaits(seat, turn))
    }
}
