//! Who sits where: sitting down, leaving and absence.

use std::collections::BTreeMap;

use cardroom_protocol::{Departure, Event, Name, PlayerId, SeatNumber};

use super::{naming, tournament};
use crate::table::{Account, Fact, Game, Step, TableState};

pub(crate) fn first_free_seat(table: &TableState, game: &dyn Game) -> Option<SeatNumber> {
    let taken = table.seats.len() as SeatNumber;
    let has_gap = table.seats.last_key_value().is_some_and(|(&last, _)| last >= taken);
    let gap = || table.seats.keys().zip(0..).find_map(|(&seat, number)| (seat != number).then_some(number));
    if has_gap { gap() } else { (taken < game.table_rules().seats).then_some(taken) }
}

pub(crate) fn seat(step: &mut Step, seat: SeatNumber, mut account: Account) {
    let name = naming::unique_name(step.table(), seat, &account.name);
    (account.name, account.seated, account.kicked) = (name.clone(), true, false);
    account.prompt += 1;
    account.origin = step.context.origin;
    step.change.accounts.push(account.clone());
    step.record(Fact::Seated(seat, Box::new(account)));
    step.note_activity(seat);
    step.tell(Event::Joined { seat, name });
}

pub(crate) fn leave(step: &mut Step, game: &mut dyn Game, player: PlayerId) {
    step.note_connection(player, None);
    match step.table().seat_of(player) {
        Some(seat) if step.table().assignment.is_some() => tournament::stop_waiting_for(step, game, seat),
        Some(seat) => dismiss(step, game, seat, Departure::Left),
        None => {}
    }
}

/// Whether the round or the match in play needs this seat.
pub(crate) fn is_held(table: &TableState, game: &dyn Game, seat: SeatNumber) -> bool {
    table.is_in_fixed_match() || game.holds(seat)
}

/// The seat is freed as soon as the game lets go of it.
pub(crate) fn dismiss(step: &mut Step, game: &dyn Game, seat: SeatNumber, why: Departure) {
    step.record(Fact::Leaving(seat, why));
    if is_held(step.table(), game, seat) {
        step.tell(Event::Leaving { seat, why });
        // A hand can wait for its player for ever, and the seat must grow idle meanwhile.
        if step.table().seat(seat).away_since.is_none() {
            step.record(Fact::Away(seat, step.now));
        }
    }
}

pub(crate) fn release_leavers(step: &mut Step, game: &mut dyn Game) {
    let table = step.table();
    if table.is_in_match() {
        return;
    }
    let free_to_go = |seat| Some((seat, table.seat(seat).leaving.filter(|_| !game.holds(seat))?));
    for (seat, why) in table.index.leaving().filter_map(free_to_go).collect::<Vec<_>>() {
        vacate(step, game, seat, why);
    }
}

pub(crate) fn vacate(step: &mut Step, game: &mut dyn Game, seat: SeatNumber, why: Departure) {
    game.release(step, seat);
    let mut account = step.table().seat(seat).account.clone();
    account.origin = None;
    (account.seated, account.kicked) = (false, why == Departure::Kicked);
    step.tell(Event::Left { seat, name: account.name.clone(), why });
    step.change.accounts.push(account);
    step.record(Fact::Vacated(seat));
}

pub(crate) fn disconnect(step: &mut Step, player: PlayerId) {
    step.note_connection(player, None);
    set_presence(step, player, false);
}

pub(crate) fn set_presence(step: &mut Step, player: PlayerId, connected: bool) {
    let table = step.table();
    if table.creator == Some(player) && table.creator_present != connected {
        step.record(Fact::CreatorPresent(connected));
    }
    let Some(seat) = step.table().seat_of(player) else { return };
    if connected {
        mark_back(step, seat);
    } else if step.table().seat(seat).is_present() {
        step.record(Fact::Away(seat, step.now));
        step.tell(Event::Away { seat });
    }
}

pub(crate) fn mark_back(step: &mut Step, seat: SeatNumber) {
    if !step.table().seat(seat).is_present() {
        step.record(Fact::Back(seat));
        step.tell(Event::Back { seat });
        // A stored seat need not say when it was last used.
        if step.table().seat(seat).active_at.is_none() {
            step.note_activity(seat);
        }
    }
}

pub(crate) fn take_attendance(step: &mut Step, connected: Vec<(PlayerId, Name)>) {
    let (table, connected) = (step.table(), BTreeMap::from_iter(connected));
    let known: Vec<_> = table.people().map(|seat| seat.account.player).chain(table.creator).collect();
    for player in known {
        set_presence(step, player, connected.contains_key(&player));
    }
    for (player, name) in connected {
        step.note_connection(player, Some(name));
    }
}

pub(crate) fn sit_out(step: &mut Step, game: &mut dyn Game, seat: SeatNumber) {
    if step.table().seat(seat).sitting_out_since.is_none() {
        step.record(Fact::SatOut(seat, step.now));
        step.tell(Event::SatOut { seat });
        game.sit_out(step, seat);
    }
}
