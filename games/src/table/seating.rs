//! Who sits where: arriving, leaving, names and absence.

use std::collections::HashSet;
use std::time::Duration;

use cardroom_protocol::{Code, Departure, Event, Name, PlayerId, Refusal, SeatNumber};

use super::room::Fact;
use super::{Account, Game, Room, Seat, Step};
use crate::Moment;

/// After this long away or sitting out, a seat goes to whoever wants it.
const SEAT_KEPT: Duration = Duration::from_secs(10 * 60);

pub(super) fn join(
    step: &mut Step,
    game: &mut dyn Game,
    player: PlayerId,
    name: Name,
    stored: Option<Account>,
) -> Result<(), Refusal> {
    let room = step.room();
    refuse_kicked(room, player, stored.as_ref())?;
    if let Some(seat) = room.seat_kept_for(player) {
        mark_back(step, seat);
        return watch(step, player, &name, None);
    }
    if room.locked && room.creator != Some(player) {
        return Err(Refusal::not_allowed(format!(
            "The host has locked this table. You can still watch {}.",
            room.code
        )));
    }
    let free = free_seats(room, game).next();
    let number = match free {
        Some(free) => free,
        None => free_an_idle_seat(step, game)?,
    };
    let mut account = stored.unwrap_or_else(|| Account::open(player, name.clone(), game.banking().bank));
    account.name = name;
    seat(step, number, account);
    set_presence(step, player, true);
    Ok(())
}

pub(super) fn free_seats<'a>(room: &'a Room, game: &dyn Game) -> impl Iterator<Item = SeatNumber> + use<'a> {
    (0..game.table_rules().seats).filter(|seat| !room.seats.contains_key(seat))
}

pub(super) fn seat(step: &mut Step, seat: SeatNumber, mut account: Account) {
    let name = unique_name(step.room(), seat, &account.name);
    (account.name, account.seated) = (name.clone(), true);
    account.prompt += 1;
    step.change.accounts.push(account.clone());
    step.record(Fact::Seated(seat, Box::new(account)));
    step.tell(Event::Joined { seat, name });
}

pub(super) fn watch(
    step: &mut Step,
    player: PlayerId,
    name: &Name,
    stored: Option<&Account>,
) -> Result<(), Refusal> {
    refuse_kicked(step.room(), player, stored)?;
    set_presence(step, player, true);
    rename(step, player, name);
    Ok(())
}

fn refuse_kicked(room: &Room, player: PlayerId, stored: Option<&Account>) -> Result<(), Refusal> {
    let being_kicked =
        room.seat_kept_for(player).is_some_and(|seat| room.seat(seat).leaving == Some(Departure::Kicked));
    if being_kicked || stored.is_some_and(|account| account.kicked) {
        return Err(Refusal::not_allowed(
            "The host removed you from this table. Pick another, or create your own.",
        ));
    }
    Ok(())
}

/// Takes the seat of whoever has been idle longest, if anyone has been for long enough.
fn free_an_idle_seat(step: &mut Step, game: &mut dyn Game) -> Result<SeatNumber, Refusal> {
    let (room, now) = (step.room(), step.now);
    let idle_since = |seat: &Seat| {
        let since = [seat.away_since, seat.sitting_out_since].into_iter().flatten().min();
        since.filter(|&since: &Moment| now.since(since) >= SEAT_KEPT)
    };
    let is_abandoned =
        room.seats().all(|(number, seat)| !game.holds(number) || seat.is_bot() || idle_since(seat).is_some());
    let candidates = room.seats().filter(|&(number, _)| is_abandoned || !game.holds(number));
    let longest =
        candidates.filter_map(|(number, seat)| Some((game.holds(number), idle_since(seat)?, number))).min();
    let Some((_, _, seat)) = longest else {
        return Err(Refusal::new(
            Code::TableFull,
            format!("Every seat is taken. You can still watch {}.", room.code),
        ));
    };

    // A round that only long-gone players are in would otherwise keep the table full for ever.
    while game.holds(seat) {
        let room = step.room();
        let awaited = room.seats.keys().copied().find(|&seat| game.question(room, seat, now).is_some());
        game.time_out(step, awaited.expect("a round in play is waiting for someone"));
        game.advance(step);
    }
    let why = step.room().seat(seat).leaving.unwrap_or(Departure::Idle);
    vacate(step, game, seat, why);
    Ok(seat)
}

pub(super) fn leave(step: &mut Step, player: PlayerId) {
    if let Some(seat) = step.room().seat_of(player) {
        step.record(Fact::Leaving(seat, Departure::Left));
    }
}

pub(super) fn release_leavers(step: &mut Step, game: &mut dyn Game) {
    let free_to_go =
        |(number, seat): (SeatNumber, &Seat)| Some((number, seat.leaving.filter(|_| !game.holds(number))?));
    for (seat, why) in step.room().seats().filter_map(free_to_go).collect::<Vec<_>>() {
        vacate(step, game, seat, why);
    }
}

pub(super) fn vacate(step: &mut Step, game: &mut dyn Game, seat: SeatNumber, why: Departure) {
    game.release(step, seat);
    let mut account = step.room().seat(seat).account.clone();
    (account.seated, account.kicked) = (false, why == Departure::Kicked);
    step.tell(Event::Left { seat, name: account.name.clone(), why });
    step.change.accounts.push(account);
    step.record(Fact::Vacated(seat));
}

pub(super) fn set_presence(step: &mut Step, player: PlayerId, connected: bool) {
    let room = step.room();
    if room.creator == Some(player) && room.creator_present != connected {
        step.record(Fact::CreatorPresent(connected));
    }
    let Some(seat) = step.room().seat_of(player) else { return };
    if connected {
        mark_back(step, seat);
    } else if step.room().seat(seat).is_present() {
        step.record(Fact::Away(seat, step.now));
        step.tell(Event::Away { seat });
    }
}

fn mark_back(step: &mut Step, seat: SeatNumber) {
    if !step.room().seat(seat).is_present() {
        step.record(Fact::Back(seat));
        step.tell(Event::Back { seat });
    }
}

pub(super) fn take_attendance(step: &mut Step, connected: &[PlayerId]) {
    let room = step.room();
    let known: Vec<_> = room.people().map(|seat| seat.account.player).chain(room.creator).collect();
    for player in known {
        set_presence(step, player, connected.contains(&player));
    }
}

pub(super) fn sit_out(step: &mut Step, game: &mut dyn Game, seat: SeatNumber) {
    if step.room().seat(seat).sitting_out_since.is_none() {
        step.record(Fact::SatOut(seat, step.now));
        step.tell(Event::SatOut { seat });
        game.sit_out(step, seat);
    }
}

pub(super) fn rename(step: &mut Step, player: PlayerId, wanted: &Name) {
    let Some(seat) = step.room().seat_of(player) else { return };
    let from = step.room().seat(seat).account.name.clone();
    let name = if from == *wanted { return } else { unique_name(step.room(), seat, wanted) };
    if name != from {
        step.record(Fact::Renamed(seat, name.clone()));
        step.tell(Event::Renamed { seat, from, name });
    }
}

/// The wanted name, numbered if it looks like the name in another seat.
fn unique_name(room: &Room, own: SeatNumber, wanted: &Name) -> Name {
    let others = room.seats().filter(|&(number, _)| number != own);
    let taken: HashSet<_> = others.map(|(_, seat)| seat.account.name.likeness()).collect();
    let mut names = std::iter::once(wanted.clone()).chain((2..).map(|number| wanted.numbered(number)));
    names.find(|name| !taken.contains(&name.likeness())).expect("numbers do not run out")
}
