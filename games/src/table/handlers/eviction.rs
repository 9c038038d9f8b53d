//! Taking seats back from players who have not given them up.

use cardroom_protocol::{Chips, Code, Departure, Refusal, SeatNumber, Stage};

use super::{Result, fixed_length, seating, tournament};
use crate::Moment;
use crate::table::{Closure, Fact, Game, SEAT_KEPT, Seat, Step, TableState};

/// Since when this seat has been unused, if that is long enough for it to be given away.
fn idle_since(table: &TableState, game: &dyn Game, number: SeatNumber, now: Moment) -> Option<Moment> {
    let seat = table.seat(number);
    // Nobody has a move to make before a match, and nobody is idle within the time that the rules give for one.
    let time_to_move =
        game.table_rules().turn().filter(|_| seating::is_held(table, game, number)).unwrap_or_default();
    let match_began = table.match_began_at.unwrap_or_default();
    let unmoved_since = match table.stage {
        Some(Stage::Waiting) => None,
        Some(Stage::UnderWay) => seat.active_at.map(|moved| moved.max(match_began)),
        Some(Stage::Over) | None => seat.active_at,
    };
    let absent_since = [seat.away_since, seat.sitting_out_since].into_iter().flatten().min();
    absent_since
        .filter(|&since| now.since(since) >= SEAT_KEPT)
        .or(unmoved_since.filter(|&since| now.since(since) >= SEAT_KEPT.max(time_to_move)))
}

/// A match under way takes nobody, unless all of its people are long gone or idle.
pub(crate) fn end_abandoned_match(step: &mut Step, game: &mut dyn Game) -> Result {
    let table = step.table();
    let is_gone = |(number, seat): (_, &Seat)| {
        seat.is_bot() || seat.is_leaving() || idle_since(table, game, number, step.now).is_some()
    };
    if !table.seats().all(is_gone) {
        let code = if table.free_seats(game.table_rules()) == 0 { Code::TableFull } else { Code::NotAllowed };
        let why = format!("A match is under way. You can watch {} until it ends.", table.code);
        return Err(Refusal::new(code, why));
    }
    dismiss_all(step, game, Departure::Idle, |seat| !seat.is_bot());
    seating::release_leavers(step, game);
    Ok(())
}

pub(crate) fn set_closed(step: &mut Step, closed: Option<Closure>) {
    if step.table().closed != closed {
        step.record(Fact::Closed(closed));
    }
}

pub(crate) fn close(step: &mut Step, game: &mut dyn Game, why: Closure) {
    tournament::end(step, game);
    set_closed(step, Some(why));
    if step.table().creator_present {
        step.record(Fact::CreatorPresent(false));
    }
    for player in step.table().watchers.everyone_connected() {
        step.note_connection(player, None);
    }
    dismiss_all(step, game, Departure::Closed, |_| true);
    for seat in step.table().index.leaving().collect::<Vec<_>>() {
        play_out(step, game, seat);
    }
}

fn dismiss_all(step: &mut Step, game: &mut dyn Game, why: Departure, goes: impl Fn(&Seat) -> bool) {
    for seat in step.table().seats_where(|seat| !seat.is_leaving() && goes(seat)) {
        seating::dismiss(step, game, seat, why);
    }
    seating::release_leavers(step, game);
    fixed_length::advance(step, game);
}

/// Lets everyone's time run out until the round has no more need of this seat.
fn play_out(step: &mut Step, game: &mut dyn Game, seat: SeatNumber) {
    while game.holds(seat) {
        let table = step.table();
        let awaited =
            table.seats.keys().copied().find(|&seat| game.question(table, seat, step.now).is_some());
        game.time_out(step, awaited.expect("a round in play is waiting for someone"));
        game.advance(step);
    }
}

/// Takes the seat of whoever has been idle longest, sparing if it can those with a stake and those who are there.
pub(crate) fn free_an_idle_seat(step: &mut Step, game: &mut dyn Game) -> Result<SeatNumber> {
    let (table, now) = (step.table(), step.now);
    let idle_since = |number| idle_since(table, game, number, now);
    let is_in_use = |(number, seat): (_, &Seat)| !seat.is_bot() && idle_since(number).is_none();
    let is_abandoned = !table.seats().filter(|&(number, _)| game.holds(number)).any(is_in_use);
    let candidates = table.seats().filter(|&(number, _)| is_abandoned || !game.holds(number));
    let claim = |number| (game.stake(number) > Chips::ZERO, table.seat(number).is_waited_for(now));
    let longest =
        candidates.filter_map(|(number, _)| Some((claim(number), idle_since(number)?, number))).min();
    let Some((_, _, seat)) = longest else {
        let has_bots_that_yield = table.creator.is_none() && table.seats.values().any(|seat| seat.is_bot());
        let until = if has_bots_that_yield { " until this round ends, when a bot gives one up" } else { "" };
        let why = format!("Every seat is taken{until}. You can still watch {}.", table.code);
        return Err(Refusal::new(Code::TableFull, why));
    };

    // A round that only long-gone players are in would otherwise keep the table full for ever.
    play_out(step, game, seat);
    let why = step.table().seat(seat).leaving.unwrap_or(Departure::Idle);
    seating::vacate(step, game, seat, why);
    Ok(seat)
}
