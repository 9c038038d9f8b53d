//! Who sits where: arriving, leaving and absence.

use std::collections::BTreeMap;

use cardroom_protocol::{Code, Departure, Event, Name, PlayerId, Refusal, SeatNumber};

use super::facts::Fact;
use super::naming::{may_change, rename, unique_name};
use super::{Account, Game, Step, TableState, eviction, kicks};

pub(super) fn join(
    step: &mut Step,
    game: &mut dyn Game,
    player: PlayerId,
    name: Name,
    stored: Option<Account>,
) -> Result<(), Refusal> {
    let table = step.table();
    refuse_entry(table, player, stored.as_ref())?;
    // One can come back to a hand, but not to a match that one has given up.
    let kept = if table.is_in_match() { table.seat_of(player) } else { table.seat_kept_for(player) };
    if let Some(seat) = kept {
        mark_back(step, seat);
        return watch(step, game, player, &name, None);
    }
    if table.locked && table.creator != Some(player) && stored.is_none() {
        return Err(Refusal::not_allowed(format!(
            "The host has locked this table. You can still watch {}.",
            table.code
        )));
    }
    if table.is_in_match() {
        eviction::end_abandoned_match(step, game)?;
    }
    let number = match first_free_seat(step.table(), game) {
        Some(free) => free,
        None => eviction::free_an_idle_seat(step, game)?,
    };
    // Ending that match may have freed this player's own seat.
    let stored = step.change.accounts.iter().rfind(|account| account.player == player).cloned().or(stored);
    let mut account = stored.unwrap_or_else(|| Account::open(player, name.clone(), game.banking()));
    account.adapt_to(game.banking());
    if may_change(game, &account.name, &name) {
        account.name = name.clone();
    }
    seat(step, number, account);
    step.note_connection(player, Some(name));
    set_presence(step, player, true);
    Ok(())
}

pub(super) fn first_free_seat(table: &TableState, game: &dyn Game) -> Option<SeatNumber> {
    let taken = table.seats.len() as SeatNumber;
    let has_gap = table.seats.last_key_value().is_some_and(|(&last, _)| last >= taken);
    let gap = || table.seats.keys().zip(0..).find_map(|(&seat, number)| (seat != number).then_some(number));
    if has_gap { gap() } else { (taken < game.table_rules().seats).then_some(taken) }
}

pub(super) fn seat(step: &mut Step, seat: SeatNumber, mut account: Account) {
    let name = unique_name(step.table(), seat, &account.name);
    (account.name, account.seated, account.kicked) = (name.clone(), true, false);
    account.prompt += 1;
    account.origin = step.context.origin;
    step.change.accounts.push(account.clone());
    step.record(Fact::Seated(seat, Box::new(account)));
    step.note_activity(seat);
    step.tell(Event::Joined { seat, name });
}

pub(super) fn watch(
    step: &mut Step,
    game: &dyn Game,
    player: PlayerId,
    name: &Name,
    stored: Option<&Account>,
) -> Result<(), Refusal> {
    refuse_entry(step.table(), player, stored)?;
    step.note_connection(player, Some(name.clone()));
    set_presence(step, player, true);
    // A player who may not be renamed is still let in.
    let _ = rename(step, game, player, name);
    Ok(())
}

pub(super) fn refuse_entry(
    table: &TableState,
    player: PlayerId,
    stored: Option<&Account>,
) -> Result<(), Refusal> {
    if table.closed.is_some() {
        let why = format!("The operator has closed {}. Pick another table, or create your own.", table.code);
        return Err(Refusal::new(Code::NoTable, why));
    }
    if kicks::keeps_out(table, player, stored) {
        return Err(Refusal::not_allowed(
            "The host removed you from this table. Pick another, or create your own.",
        ));
    }
    Ok(())
}

pub(super) fn leave(step: &mut Step, game: &dyn Game, player: PlayerId) {
    step.note_connection(player, None);
    if let Some(seat) = step.table().seat_of(player) {
        dismiss(step, game, seat, Departure::Left);
    }
}

/// The seat is freed as soon as the game lets go of it.
pub(super) fn dismiss(step: &mut Step, game: &dyn Game, seat: SeatNumber, why: Departure) {
    step.record(Fact::Leaving(seat, why));
    if game.holds(seat) {
        step.tell(Event::Leaving { seat, why });
        // A hand can wait for its player for ever, and the seat must grow idle meanwhile.
        if step.table().seat(seat).away_since.is_none() {
            step.record(Fact::Away(seat, step.now));
        }
    }
}

pub(super) fn release_leavers(step: &mut Step, game: &mut dyn Game) {
    let table = step.table();
    if table.is_in_match() {
        return;
    }
    let free_to_go = |seat| Some((seat, table.seat(seat).leaving.filter(|_| !game.holds(seat))?));
    for (seat, why) in table.index.leaving().filter_map(free_to_go).collect::<Vec<_>>() {
        vacate(step, game, seat, why);
    }
}

pub(super) fn vacate(step: &mut Step, game: &mut dyn Game, seat: SeatNumber, why: Departure) {
    game.release(step, seat);
    let mut account = step.table().seat(seat).account.clone();
    account.origin = None;
    (account.seated, account.kicked) = (false, why == Departure::Kicked);
    step.tell(Event::Left { seat, name: account.name.clone(), why });
    step.change.accounts.push(account);
    step.record(Fact::Vacated(seat));
}

pub(super) fn disconnect(step: &mut Step, player: PlayerId) {
    step.note_connection(player, None);
    set_presence(step, player, false);
}

fn set_presence(step: &mut Step, player: PlayerId, connected: bool) {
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

fn mark_back(step: &mut Step, seat: SeatNumber) {
    if !step.table().seat(seat).is_present() {
        step.record(Fact::Back(seat));
        step.tell(Event::Back { seat });
        // A stored seat need not say when it was last used.
        if step.table().seat(seat).active_at.is_none() {
            step.note_activity(seat);
        }
    }
}

pub(super) fn take_attendance(step: &mut Step, connected: Vec<(PlayerId, Name)>) {
    let (table, connected) = (step.table(), BTreeMap::from_iter(connected));
    let known: Vec<_> = table.people().map(|seat| seat.account.player).chain(table.creator).collect();
    for player in known {
        set_presence(step, player, connected.contains_key(&player));
    }
    for (player, name) in connected {
        step.note_connection(player, Some(name));
    }
}

pub(super) fn sit_out(step: &mut Step, game: &mut dyn Game, seat: SeatNumber) {
    if step.table().seat(seat).sitting_out_since.is_none() {
        step.record(Fact::SatOut(seat, step.now));
        step.tell(Event::SatOut { seat });
        game.sit_out(step, seat);
    }
}
