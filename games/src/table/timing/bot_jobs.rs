//! The moves of bots and autopilots. Choosing one can be slow, so the table hands it out and takes it back later.

use std::collections::BTreeMap;
use std::time::Duration;

use cardroom_protocol::{PlayerId, SeatNumber, Style};

use super::pacing::{Checkpoint, Pacing};
use crate::table::handlers::tournament;
use crate::table::{Game, Input, PATIENCE, Seat, Step, TableState, Turn, observe};
use crate::{Choice, Moment, Observation};

/// Bounds the steps that a table takes by itself, whatever its `pace_ms`.
const LEAST_PACE: Duration = Duration::from_millis(5);

/// A move to be chosen.
pub struct BotJob {
    turn: Turn,
    style: Style,
    observation: Observation,
}

impl BotJob {
    /// Whose move it is: a bot, or a person on autopilot.
    pub fn player(&self) -> PlayerId {
        self.turn.player
    }

    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// Whether it needs the exact odds, or a chart that is yet to be worked out.
    pub fn is_slow(&self) -> bool {
        self.observation.game().is_slow_for(self.style)
    }

    pub fn run(&self) -> Input {
        Input::Chosen { turn: self.turn, choice: self.observation.game().choose(self.style) }
    }

    /// For when `run` cannot be finished: the seat moves as if its time were up.
    pub fn given_up(&self) -> Input {
        Input::Chosen { turn: self.turn, choice: None }
    }
}

/// The automatic seats that have a move to make.
#[derive(Default)]
pub(crate) struct BotSchedule(BTreeMap<SeatNumber, Pending>);

#[derive(Clone, Copy)]
struct Pending {
    turn: Turn,
    asked: Checkpoint,
    /// When it is to be handed out. None while it waits for a screen.
    due: Option<Moment>,
    handed_out_at: Option<Moment>,
    keeps_others_waiting: bool,
}

impl Pending {
    /// Choosing can be held up for long, as when its payer has no CPU time left.
    fn given_up_at(&self) -> Option<Moment> {
        self.handed_out_at.filter(|_| self.keeps_others_waiting).map(|at| at + PATIENCE)
    }

    fn hand_out_at(&self) -> Option<Moment> {
        self.due.filter(|_| self.handed_out_at.is_none())
    }
}

impl BotSchedule {
    pub(crate) fn next(&self) -> Option<Moment> {
        self.0.values().filter_map(|it| it.hand_out_at().or(it.given_up_at())).min()
    }

    /// Moves, as if its time were up, for each seat whose bot job is overdue.
    pub(crate) fn give_up_on_overdue(&self, step: &mut Step, game: &mut dyn Game) {
        let now = step.now;
        for pending in self.0.values().filter(|it| it.given_up_at().is_some_and(|moment| moment <= now)) {
            finish(step, game, pending.turn, None);
        }
    }

    pub(crate) fn awaits(&self, seat: SeatNumber, turn: Turn) -> bool {
        self.0.get(&seat).is_some_and(|it| it.turn == turn)
    }

    pub(crate) fn take_due(&mut self, table: &TableState, game: &dyn Game, now: Moment) -> Vec<BotJob> {
        let due = self.0.iter_mut().filter(|(_, it)| it.hand_out_at().is_some_and(|at| at <= now));
        let hand_out = |(&seat, pending): (_, &mut Pending)| {
            pending.handed_out_at = Some(now);
            let style = table.seat(seat).style().expect("the schedule lists automatic seats");
            BotJob { turn: pending.turn, style, observation: observe(table, game, Some(seat)) }
        };
        due.map(hand_out).collect()
    }

    pub(crate) fn remove(&mut self, seat: SeatNumber) {
        self.0.remove(&seat);
    }

    pub(crate) fn update(&mut self, table: &TableState, game: &dyn Game, pacing: &Pacing, now: Moment) {
        // The pause must leave time to move before the clock runs out.
        let longest_pace = game.table_rules().turn().map_or(Duration::MAX, |turn| turn / 2);
        let pace = match tournament::is_playing_out(table, game, now) {
            true => LEAST_PACE,
            false => game.table_rules().pace().clamp(LEAST_PACE, longest_pace),
        };
        let bots_from = pacing.next_round_from(table, game);
        let entry = |number| {
            let (seat, turn) = (table.seat(number), turn_of(table.seat(number)));
            let known = self.0.get(&number).filter(|known| known.turn == turn);
            let asked = known.map_or(Checkpoint { seq: table.seq, at: now }, |it| it.asked);
            let from = if seat.is_bot() { bots_from } else { pacing.move_from(table, game, number, asked) };
            let due = from.map(|from| from.max(asked.at + pace));
            let handed_out_at = known.and_then(|it| it.handed_out_at);
            let keeps_others_waiting = seat.is_bot() || table.has_company_for(seat);
            (number, Pending { turn, asked, due, handed_out_at, keeps_others_waiting })
        };
        self.0 = table.index.automatic().filter(|&number| is_up(table, game, number)).map(entry).collect();
    }
}

fn turn_of(seat: &Seat) -> Turn {
    Turn { player: seat.account.player, prompt: seat.account.prompt }
}

/// Bots play only while someone is there, or to finish a round that someone who has left is waiting on.
fn is_up(table: &TableState, game: &dyn Game, seat: SeatNumber) -> bool {
    table.seat(seat).style().is_some()
        && !table.seat(seat).is_leaving()
        && game.has_move(table, seat)
        && (table.is_attended() || table.index.people_leaving > 0)
}

/// Makes the chosen move, unless the table has moved on meanwhile.
pub(crate) fn finish(step: &mut Step, game: &mut dyn Game, turn: Turn, choice: Option<Choice>) {
    let table = step.table();
    let is_still_up = |&seat: &SeatNumber| turn_of(table.seat(seat)) == turn && is_up(table, game, seat);
    let Some(seat) = table.seat_of(turn.player).filter(is_still_up) else { return };
    match choice {
        Some(Choice { command, reason }) if game.act(step, seat, &command).is_ok() => {
            step.change.reason = Some((turn.player, reason));
        }
        _ => game.time_out(step, seat),
    }
    step.note_move(seat);
}
