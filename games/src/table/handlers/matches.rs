//! Games that are played as matches: when one starts, ending it early, and rematches.

use cardroom_protocol::{Action, Departure, Event, PlayerId, SeatNumber, Stage, Stoppage, You};

use super::{Result, fixed_length, hosting, refuse, seating};
use crate::table::{Fact, Game, Step, TableState};

/// The host starts without waiting for the seats to fill, or for everyone to want a rematch.
pub(crate) fn start(step: &mut Step, game: &mut dyn Game, host: PlayerId) -> Result {
    hosting::require_host_or_stand_in(step.table(), host, "start a match")?;
    if let Some(why) = obstacle(step.table(), game) {
        return refuse(why);
    }
    begin(step, game);
    Ok(())
}

/// How many a match needs. None at a table that plays no matches.
pub(crate) fn fewest_players(table: &TableState, game: &dyn Game) -> Option<usize> {
    table.stage.map(|_| game.format().match_of_at_least.unwrap_or(1))
}

fn obstacle(table: &TableState, game: &dyn Game) -> Option<&'static str> {
    Some(match fewest_players(table, game) {
        None => "This game has no match to start: a round begins when you bet.",
        _ if table.is_in_match() => "The match has already started.",
        _ if table.present() == 0 => "A match needs a person who is seated and connected.",
        Some(fewest) if table.seats.len() < fewest => {
            "A match needs another player. Invite someone, or add a bot."
        }
        Some(_) => return None,
    })
}

pub(crate) fn end(step: &mut Step, game: &mut dyn Game, host: PlayerId) -> Result {
    let table = step.table();
    hosting::require_host(table, host, "end a match")?;
    if !table.is_in_match() {
        return refuse("There is no match under way to end.");
    }
    if table.creator.is_none() {
        return refuse("A match at a standing table is played out. You can leave it.");
    }
    let by = table.seat_kept_for(host);
    step.tell(Event::MatchStopped { why: Stoppage::Host });
    stop(step, game, by);
    Ok(())
}

/// `by` is the seat of a player who chose to.
pub(crate) fn stop(step: &mut Step, game: &mut dyn Game, by: Option<SeatNumber>) {
    if step.table().is_in_fixed_match() {
        fixed_length::finish(step, game, by);
    } else {
        game.stop_match(step, by);
    }
}

pub(crate) fn ask_for_rematch(step: &mut Step, seat: SeatNumber) -> Result {
    match step.table().stage {
        _ if step.table().assignment.is_some() => {
            refuse("A tournament has no rematch. Your club says what comes next.")
        }
        Some(Stage::Over) if step.table().seat(seat).wish.is_some() => {
            let when = if step.table().host_starts { "the host says start" } else { "the others ask too" };
            refuse(format!("You are down for a rematch. It starts when {when}."))
        }
        Some(Stage::Over) => {
            step.record(Fact::Ready(seat));
            step.tell(Event::Rematch { seat });
            Ok(())
        }
        _ => refuse("You can ask for a rematch once a match is over."),
    }
}

/// Starts the match once the seats are full, or the rematch once all who are waited for want one.
///
/// Neither starts with someone in it who is disconnected.
pub(crate) fn start_if_due(step: &mut Step, game: &mut dyn Game) {
    let (table, Some(fewest)) = (step.table(), fewest_players(step.table(), game)) else { return };
    if table.host_starts {
        return;
    }
    if table.stage == Some(Stage::Over) {
        let is_agreed = table.rematches_asked() > 0
            && table.people().all(|seat| seat.wants_rematch() || !seat.is_waited_for(step.now));
        if table.index.has_only_newcomers() || (is_agreed && table.seats.len() < table.match_size) {
            step.await_new_match();
        } else if is_agreed {
            start_rematch(step, game, fewest);
        }
    }
    let table = step.table();
    let is_all_here = table.present() > 0 && table.present() == table.index.people;
    if table.stage == Some(Stage::Waiting) && table.free_seats(game.table_rules()) == 0 && is_all_here {
        begin(step, game);
    }
}

/// One closed tab must not hold up a group, but nobody loses their seat so that another can play alone.
fn start_rematch(step: &mut Step, game: &mut dyn Game, fewest: usize) {
    let table = step.table();
    let willing = table.seats.values().filter(|seat| seat.is_present() && seat.wants_rematch()).count();
    let absent = table.seats_where(|seat| !seat.is_present());
    let needed = if absent.is_empty() { fewest } else { fewest.max(2) };
    if willing >= needed && absent.iter().all(|&seat| table.seat(seat).is_long_away(step.now)) {
        absent.into_iter().for_each(|seat| seating::vacate(step, game, seat, Departure::Absent));
        begin(step, game);
    }
}

pub(crate) fn begin(step: &mut Step, game: &mut dyn Game) {
    step.record(Fact::MatchBegan);
    step.record(Fact::MatchBeganAt(step.now));
    step.tell(Event::MatchBegan {});
    if let Some(banking) = game.banking() {
        // Whoever goes out of a match of fixed length is told how their run went, so each starts a new one.
        let is_fixed = step.table().is_in_fixed_match();
        for seat in step.table().seats_where(|seat| is_fixed || seat.account.bank != banking.bank) {
            if step.bank(seat) != banking.bank {
                step.tell(Event::Restarted { seat, bank: banking.bank });
            }
            step.record(Fact::Restarted(seat, banking.bank));
        }
    }
    game.begin_match(step);
}

pub(crate) fn offer(table: &TableState, game: &dyn Game, you: &mut You) {
    you.may_start = you.host && obstacle(table, game).is_none();
    you.may_end = you.host && !you.stand_in && table.creator.is_some() && table.is_in_match();
    if table.stage == Some(Stage::Over)
        && table.assignment.is_none()
        && you.seat.is_some_and(|seat| table.seat(seat).wish.is_none())
    {
        you.actions.push(Action::Again);
    }
}
