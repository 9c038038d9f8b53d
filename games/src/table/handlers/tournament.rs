//! A table that plays one stage of a tournament: it has no host, keeps its seats, and follows its club's orders.

use cardroom_protocol::{Event, PlayerId, SeatNumber, Stage, Stoppage};

use super::{Result, matches, refuse, seating};
use crate::Moment;
use crate::table::{
    Direction, Fact, Game, Grades, Occupant, Seat, SeatResult, Skill, Step, TableOrder, TableState,
};

pub(crate) fn follow(
    step: &mut Step,
    game: &mut dyn Game,
    TableOrder { direction, occupants, gone }: TableOrder,
) -> Result {
    let Some(assignment) = &step.table().assignment else { return refuse("This table is in no tournament.") };
    let is_news = match assignment.direction.max(direction) {
        Direction::Release => direction > assignment.direction,
        _ if step.table().stage == Some(Stage::Over) => false,
        _ => direction != assignment.direction,
    };
    occupants.into_iter().for_each(|occupant| reassign(step, game, occupant));
    for seat in gone {
        if step.table().occupant(seat).is_some_and(|seat| !seat.is_present() && seat.is_waited_for(step.now))
        {
            stop_waiting_for(step, game, seat);
        }
    }
    if is_news {
        step.record(Fact::Directed(direction));
    }
    if direction >= Direction::End {
        end(step, game);
    }
    Ok(())
}

/// Ends the match as it stands, unless it is over.
pub(crate) fn end(step: &mut Step, game: &mut dyn Game) {
    if step.table().assignment.is_none() || step.table().stage == Some(Stage::Over) {
        return;
    }
    if !step.table().is_directed(|direction| direction >= Direction::End) {
        step.record(Fact::Directed(Direction::End));
    }
    if !step.table().is_in_match() {
        matches::begin(step, game);
    }
    step.tell(Event::MatchStopped { why: Stoppage::Host });
    matches::stop(step, game, None);
    note_result(step, game);
}

/// One step can send only one player away, so any other's turn comes with the next order.
fn reassign(step: &mut Step, game: &mut dyn Game, occupant: Occupant) {
    let (table, Occupant { seat, player, is_barred, .. }) = (step.table(), &occupant);
    let Some(before) = table.occupant(*seat).map(|seat| seat.account.clone()) else { return };
    let is_sent_away = before.player != *player || (*is_barred && !table.bars(*player));
    let is_news = is_sent_away || before.name != occupant.name || *is_barred != table.bars(*player);
    let sits_elsewhere = table.seat_kept_for(*player).is_some_and(|other| other != *seat);
    if !is_news || sits_elsewhere || (is_sent_away && step.change.kicked.is_some()) {
        return;
    }
    if is_sent_away {
        step.change.kicked = Some(before.player);
        seating::disconnect(step, before.player);
    }
    if *is_barred {
        stop_waiting_for(step, game, *seat);
    }
    if before.name != occupant.name {
        step.tell(Event::Renamed { seat: *seat, from: before.name, name: occupant.name.clone() });
    }
    // The seat's new player may have come before this order did, and been let in to watch.
    let watcher = Some(*player).filter(|&player| !*is_barred && step.table().watchers.get(player).is_some());
    step.record(Fact::Reassigned(occupant));
    watcher.into_iter().for_each(|player| seating::set_presence(step, player, true));
}

/// The seat stays theirs, and plays on without them until they join again.
pub(crate) fn stop_waiting_for(step: &mut Step, game: &mut dyn Game, seat: SeatNumber) {
    if step.table().stage != Some(Stage::Over) {
        seating::sit_out(step, game, seat);
    }
}

pub(crate) fn refuse_entry(table: &TableState, player: PlayerId) -> Result {
    if table.bars(player) {
        return refuse("An organiser removed you from this table's club.");
    }
    if table.is_sealed() && table.seat_of(player).is_none() {
        return refuse("Everyone in this stage is dealt the same cards, so nobody can watch until it ends.");
    }
    Ok(())
}

/// Whoever has yet to come gets their full time again after the table has been loaded.
pub(crate) fn await_entrants_afresh(step: &mut Step) {
    if step.table().awaits_entrants() {
        for seat in step.table().seats_where(|seat| seat.away_since.is_some()) {
            step.record(Fact::Away(seat, step.now));
        }
    }
}

/// Starts the match once all who are waited for have come, and stores its result when it ends.
pub(crate) fn advance(step: &mut Step, game: &mut dyn Game) {
    let table = step.table();
    let is_missed = |seat: &Seat| !seat.is_present() && seat.is_waited_for(step.now);
    if table.awaits_entrants() && !table.is_paused() && !table.people().any(is_missed) {
        matches::begin(step, game);
    }
    note_result(step, game);
}

fn note_result(step: &mut Step, game: &dyn Game) {
    let table = step.table();
    if table.stage == Some(Stage::Over) && table.assignment.as_ref().is_some_and(|it| it.result.is_empty()) {
        step.record(Fact::Result(results(table, game)));
    }
}

pub(crate) fn take_grades(step: &mut Step, Grades { after, marks }: Grades) {
    if step.table().assignment.as_ref().is_some_and(|it| it.grading.graded == after) {
        step.record(Fact::Graded(marks));
    }
}

/// Each seat as it stands. A stake is its player's until its round is settled.
pub(crate) fn results(table: &TableState, game: &dyn Game) -> Vec<SeatResult> {
    let (mut results, placings) = (Vec::new(), table.ranking().map(|it| it.placings()).unwrap_or_default());
    for (number, seat) in table.seats() {
        let placing = placings.iter().find(|it| it.seat == number);
        let so_far = || table.progress.as_ref()?.lasted.get(&number).copied();
        let rounds = placing.and_then(|it| it.rounds).or_else(so_far).unwrap_or(0);
        let is_out = table.is_out(number) || placing.is_some_and(|it| it.out);
        let rounds_graded = table.assignment.as_ref().filter(|it| it.terms.is_graded).map_or(0, |_| rounds);
        results.push(SeatResult {
            net: seat.account.net() + game.stake(number),
            out_after: is_out.then_some(rounds),
            place: 0,
            skill: Skill { rounds: rounds_graded, ..Skill::default() },
        });
    }
    for (seat, place) in game.places() {
        results[seat as usize].place = place;
    }
    results
}

/// Whether a person who still has something to play is there, or has been gone only a moment.
pub(crate) fn awaits_anyone(table: &TableState, game: &dyn Game, now: Moment) -> bool {
    let has_more_to_play = |seat| match game.format().is_simultaneous && table.is_in_match() {
        true => game.has_move(table, seat),
        false => table.is_contender(seat),
    };
    table.seats().any(|(number, seat)| !seat.is_bot() && seat.is_waited_for(now) && has_more_to_play(number))
}

/// Whether everything is to happen at once, since only people at other tables are waiting.
pub(crate) fn is_playing_out(table: &TableState, game: &dyn Game, now: Moment) -> bool {
    table.is_directed(|direction| direction == Direction::PlayOut) && !awaits_anyone(table, game, now)
}
