//! A host sends someone away, and lets them back.

use cardroom_protocol::{Departure, Event, PlayerId, SeatNumber};

use super::{Result, hosting, refuse, seating};
use crate::table::{Account, Fact, Game, KickedPlayer, Step, TableState, find};

const MOST_UNLISTED_UNKICKS: usize = 100;

/// `target` is the id of a player or a watcher, or their name at this table.
pub(crate) fn kick(step: &mut Step, game: &dyn Game, host: PlayerId, target: &str) -> Result {
    let table = step.table();
    hosting::require_host(table, host, "kick a player")?;
    let seated = table.seats.values().map(|seat| (seat.account.player, &seat.account.name));
    let found = find(seated.chain(table.watchers.latest_first()), target, "Nobody here");
    let seat = found.as_ref().ok().and_then(|person| table.seat_kept_for(person.player));
    let is_bot = seat.is_some_and(|seat| table.seat(seat).is_bot());
    if table.creator.is_none() && !is_bot {
        return refuse("Only a bot can be removed from a standing table. Create your own to host one.");
    }
    let person = found?;
    if person.player == host {
        return refuse("You cannot kick yourself. Use leave.");
    }
    if let Some(seat) = seat {
        remove(step, game, host, seat)?;
    }
    step.change.kicked = Some(person.player);
    step.note_connection(person.player, None);
    if !is_bot && !is_listed(step.table(), person.player) {
        step.record(Fact::Kicked(KickedPlayer { player: person.player, name: person.name }));
    }
    Ok(())
}

/// Whoever is removed from a match cannot finish it, so a host could otherwise win by removing the others.
pub(crate) fn remove(step: &mut Step, game: &dyn Game, host: PlayerId, seat: SeatNumber) -> Result {
    let table = step.table();
    if table.is_in_match() && game.banking().is_some() {
        return refuse("Nobody can be removed from this match until it is over.");
    }
    if table.is_in_match() && table.seat_kept_for(host).is_some() {
        return refuse("You are playing in this match, so you cannot remove a rival until it is over.");
    }
    seating::dismiss(step, game, seat, Departure::Kicked);
    Ok(())
}

/// `target` is an id, or the name that someone was kicked under.
pub(crate) fn unkick(step: &mut Step, host: PlayerId, target: &str) -> Result {
    let table = step.table();
    hosting::require_host(table, host, "let a kicked player back")?;
    if table.creator.is_none() {
        return refuse("Nobody is kept out of a standing table.");
    }
    let kicked = table.kicked.iter().rev().map(|it| (it.player, &it.name));
    let player = match target.trim().parse().map(PlayerId) {
        Ok(player) if may_be_marked_as_kicked(table, player) => player,
        _ => find(kicked, target, "Nobody who was kicked")?.player,
    };
    step.record(Fact::Unkicked(player));
    step.tell(Event::Unkicked { player });
    Ok(())
}

/// A kick may be marked in the player's stored account alone, which the table does not see until they come back.
fn may_be_marked_as_kicked(table: &TableState, player: PlayerId) -> bool {
    match table.seat_kept_for(player).map(|seat| table.seat(seat)) {
        Some(seat) => seat.is_kicked() && !seat.is_bot(),
        None => table.watchers.get(player).is_none() && table.unkicked.len() < MOST_UNLISTED_UNKICKS,
    }
}

pub(crate) fn keeps_out(table: &TableState, player: PlayerId, stored: Option<&Account>) -> bool {
    is_listed(table, player)
        || table.seat_kept_for(player).is_some_and(|seat| table.seat(seat).is_kicked())
        || (stored.is_some_and(|account| account.kicked) && !table.unkicked.contains(&player))
}

fn is_listed(table: &TableState, player: PlayerId) -> bool {
    table.kicked.iter().any(|kicked| kicked.player == player)
}
