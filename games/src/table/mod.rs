//! A table: seats, hosts, banks, clocks and fair dealing, written once around any [`Game`].

mod account;
mod autopilot;
mod banking;
mod bot_jobs;
mod bots;
mod clock;
mod commands;
mod context;
mod eviction;
mod explain;
mod facts;
mod game;
mod hosting;
mod journal;
mod kicks;
mod matches;
mod naming;
mod opening;
mod pacing;
mod record;
mod seat;
mod seat_index;
mod seating;
mod state;
mod step;
mod summary;
mod table_name;
#[cfg(test)]
mod tests;
mod views;
mod voiding;
mod watchers;

pub use account::Account;
pub(crate) use banking::way_back;
use bot_jobs::BotSchedule;
pub use bot_jobs::{BotJob, Turn};
use cardroom_protocol::{Command, Name, Overrides, PlayerId, Refusal};
use clock::Clock;
pub use context::Context;
pub use eviction::Closure;
pub(crate) use game::{Banking, Format, Game, Question};
pub(crate) use journal::Journalled;
pub(crate) use naming::find;
pub use opening::Opening;
use pacing::Pacing;
pub use record::{FinishedRound, read_round};
pub(crate) use record::{Placed, Recalled, Score};
pub(crate) use seat::Seat;
use serde::{Deserialize, Serialize};
pub(crate) use state::TableState;
pub use step::Change;
pub(crate) use step::Step;
pub use summary::Summary;

use crate::{Choice, Entropy, Moment};

pub struct Table {
    state: TableState,
    game: Box<dyn Game>,
    clock: Clock,
    bot_schedule: BotSchedule,
    pacing: Pacing,
    /// The rules that differ from the preset's.
    changed_rules: Overrides,
}

/// Everything that can happen to a table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Input {
    /// A connection arrives and wants a seat. `account` is the player's stored row here, if they have one.
    Join {
        player: PlayerId,
        name: Name,
        account: Option<Account>,
    },
    /// A connection arrives to watch. A player who holds a seat keeps it.
    Watch {
        player: PlayerId,
        name: Name,
        account: Option<Account>,
    },
    Leave {
        player: PlayerId,
    },
    /// A player's last connection has gone.
    Disconnect {
        player: PlayerId,
    },
    Rename {
        player: PlayerId,
        name: Name,
    },
    Command {
        player: PlayerId,
        prompt: Option<u64>,
        command: Command,
    },
    /// What came of a [`BotJob`].
    Chosen {
        turn: Turn,
        choice: Option<Choice>,
    },
    /// After a load: exactly these players are connected.
    Attendance {
        connected: Vec<(PlayerId, Name)>,
        /// Names the store's latest return to a backup. A table that has not heard of it voids its round.
        restore: Option<u64>,
    },
    /// Everyone leaves, whatever is in play is settled, and nobody may enter until it reopens. Banks are kept.
    Close(Closure),
    Reopen,
    /// The table's deadline has come.
    Tick,
}

impl Table {
    /// Takes one step: the input, and all that follows from it at once.
    ///
    /// A refusal leaves the table as it was. So does `Ok(None)`, but for who is watching.
    pub fn decide(&mut self, input: Input, now: Moment, entropy: Entropy) -> Result<Option<Change>, Refusal> {
        self.decide_in(Context::at(now), input, entropy)
    }

    /// As [`Table::decide`], for a server.
    pub fn decide_in(
        &mut self,
        context: Context,
        input: Input,
        entropy: Entropy,
    ) -> Result<Option<Change>, Refusal> {
        let (game, now) = (self.game.as_mut(), context.now);
        self.pacing.note_load(&self.state);
        let mut step = Step::new(&mut self.state, now);
        step.context = context;
        match input {
            Input::Join { player, name, account } => seating::join(&mut step, game, player, name, account)?,
            Input::Watch { player, name, account } => {
                seating::watch(&mut step, game, player, &name, account.as_ref())?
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
                commands::obey(&mut step, game, player, prompt, command, entropy)?
            }
            Input::Chosen { turn, choice } => bot_jobs::finish(&mut step, game, turn, choice),
            Input::Attendance { connected, restore } => {
                seating::take_attendance(&mut step, connected);
                restore.into_iter().for_each(|id| voiding::start_afresh(&mut step, game, id, entropy));
            }
            Input::Close(why) => eviction::close(&mut step, game, why),
            Input::Reopen => eviction::set_closed(&mut step, None),
            Input::Tick => {
                self.clock.strike(&mut step, game);
                self.bot_schedule.give_up_on_overdue(&mut step, game);
            }
        }
        follow_through(&mut step, game, entropy);
        let (asked_anew, lone_mover) = (step.asked_anew(), step.lone_mover(game));
        let change = step.finish();
        self.pacing.note_step(&self.state, change.as_ref().is_some_and(|it| !it.rounds.is_empty()), now);
        self.clock.retime(&self.state, game, &self.pacing, now, asked_anew);
        match lone_mover {
            Some(seat) => self.bot_schedule.remove(seat),
            None => self.bot_schedule.redraw(&self.state, game, &self.pacing, now),
        }
        Ok(change)
    }

    /// Lets nobody time out for as long as after a load.
    pub fn grant_grace(&mut self, now: Moment) {
        self.clock.grant_grace(now);
        self.clock.retime(&self.state, self.game.as_ref(), &self.pacing, now, false);
    }

    /// When the table next wants [`Input::Tick`], and then [`Table::take_bot_jobs`].
    pub fn deadline(&self) -> Option<Moment> {
        self.clock.next().into_iter().chain(self.bot_schedule.next()).min()
    }
}

fn follow_through(step: &mut Step, game: &mut dyn Game, entropy: Entropy) {
    // Before, so that a leaver's bet is not dealt to; after, for those whom the round was holding.
    seating::release_leavers(step, game);
    game.advance(step);
    seating::release_leavers(step, game);
    if step.table().deal.is_none() {
        step.commit_to(entropy(), &game.source());
    }
    matches::start_if_due(step, game);
    bots::give_way(step, game);
    bots::refill(step, game);
    if step.lone_mover(game).is_none() {
        autopilot::land_those_due(step, game);
    }
    hosting::unlock_if_deserted(step);
}
