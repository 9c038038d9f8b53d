//! The moves of bots and autopilots. Choosing one can be slow, so the table hands it out and takes it back later.

use std::collections::BTreeMap;
use std::time::Duration;

use cardroom_protocol::{PlayerId, SeatNumber, Style};
use serde::{Deserialize, Serialize};

use super::facts::Fact;
use super::{Game, Input, Room, Seat, Step, Table};
use crate::{Choice, Moment, Puzzle};

/// Bounds the steps that a table takes by itself, whatever its `pace_ms`.
const LEAST_PACE: Duration = Duration::from_millis(5);

/// A move to be chosen.
pub struct Errand {
    turn: Turn,
    style: Style,
    puzzle: Puzzle,
}

/// One chance of one player to move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    player: PlayerId,
    prompt: u64,
}

impl Errand {
    /// Whose move it is: a bot, or a person on autopilot.
    pub fn player(&self) -> PlayerId {
        self.turn.player
    }

    /// Whether it needs the exact odds, or a chart that is yet to be worked out.
    pub fn is_slow(&self) -> bool {
        self.puzzle.is_slow_for(self.style)
    }

    pub fn run(&self) -> Input {
        Input::Chosen { turn: self.turn, choice: self.puzzle.choose(self.style) }
    }

    /// For when `run` cannot be finished: the seat moves as if its time were up.
    pub fn given_up(&self) -> Input {
        Input::Chosen { turn: self.turn, choice: None }
    }
}

/// The automatic seats that have a move to make, and when each is due; None once it is handed out.
#[derive(Default)]
pub(super) struct Rota(BTreeMap<SeatNumber, (Turn, Option<Moment>)>);

impl Rota {
    pub(super) fn next(&self) -> Option<Moment> {
        self.0.values().filter_map(|&(_, due)| due).min()
    }

    pub(super) fn strike_off(&mut self, seat: SeatNumber) {
        self.0.remove(&seat);
    }

    pub(super) fn redraw(&mut self, room: &Room, game: &dyn Game, now: Moment) {
        let due = now + Duration::from_millis(game.table_rules().pace_ms.into()).max(LEAST_PACE);
        let entry = |number| {
            let seat = room.seat(number);
            let known = self.0.get(&number).filter(|(turn, _)| *turn == turn_of(seat));
            (number, known.copied().unwrap_or((turn_of(seat), Some(due))))
        };
        self.0 = room.roll.automatic().filter(|&number| is_up(room, game, number)).map(entry).collect();
    }
}

fn turn_of(seat: &Seat) -> Turn {
    Turn { player: seat.account.player, prompt: seat.account.prompt }
}

/// Bots play only for an audience, or to finish a round that someone who has left is waiting on.
fn is_up(room: &Room, game: &dyn Game, seat: SeatNumber) -> bool {
    room.seat(seat).style().is_some()
        && game.has_move(room, seat)
        && room.present() + room.roll.people_leaving() > 0
}

impl Table {
    /// The moves that have come due. Each is handed out once, and its result comes back as an input.
    pub fn take_errands(&mut self, now: Moment) -> Vec<Errand> {
        let due = self
            .rota
            .0
            .iter_mut()
            .filter_map(|(&seat, (turn, due))| due.take_if(|due| *due <= now).map(|_| (seat, *turn)));
        let due: Vec<_> = due.collect();
        let errand = |(seat, turn)| {
            let style = self.room.seat(seat).style().expect("the rota lists automatic seats");
            Errand { turn, style, puzzle: self.pose(Some(seat)) }
        };
        due.into_iter().map(errand).collect()
    }
}

/// Makes the chosen move, unless the table has moved on meanwhile.
pub(super) fn finish(step: &mut Step, game: &mut dyn Game, turn: Turn, choice: Option<Choice>) {
    let room = step.room();
    let Some(seat) =
        room.seat_of(turn.player).filter(|&seat| turn_of(room.seat(seat)) == turn && is_up(room, game, seat))
    else {
        return;
    };
    match choice {
        Some(Choice { command, reason }) if game.act(step, seat, &command).is_ok() => {
            step.change.reason = Some((turn.player, reason));
        }
        _ => game.time_out(step, seat),
    }
    step.record(Fact::Moved(seat));
}
