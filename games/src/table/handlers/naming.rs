//! Renaming a player, and keeping the names of those seated unlike each other.

use cardroom_protocol::{Event, Name, PlayerId, SeatNumber};

use super::{Result, refuse};
use crate::table::{Fact, Game, Step, TableState, first_free_name};

pub(crate) fn rename(step: &mut Step, game: &dyn Game, player: PlayerId, wanted: &Name) -> Result {
    // In a tournament, names are the club's.
    if let Some(seat) = step.table().seat_of(player).filter(|_| step.table().assignment.is_none()) {
        rename_seat(step, game, seat, wanted)?;
    }
    step.note_connection(player, Some(wanted.clone()));
    Ok(())
}

fn rename_seat(step: &mut Step, game: &dyn Game, seat: SeatNumber, wanted: &Name) -> Result {
    let from = step.table().seat(seat).account.name.clone();
    let name = if from == *wanted { from.clone() } else { unique_name(step.table(), seat, wanted) };
    if name == from {
        return Ok(());
    }
    // A name could say what its owner may not.
    if let Some(why) = game.silence(Some(seat)) {
        return refuse(why);
    }
    if !may_change(game, &from, wanted) {
        return refuse(format!("Chat is off at this table, so here you stay {from}."));
    }
    step.record(Fact::Renamed(seat, name.clone()));
    step.tell(Event::Renamed { seat, from, name });
    Ok(())
}

/// Where chat is off, new names would be a way round it. A guest can still take a first one.
pub(crate) fn may_change(game: &dyn Game, from: &Name, to: &Name) -> bool {
    game.table_rules().chat || (from.is_guest() && !to.is_guest())
}

/// The wanted name, numbered if it looks like the name in another seat.
pub(crate) fn unique_name(table: &TableState, own: SeatNumber, wanted: &Name) -> Name {
    first_free_name(wanted, own as usize, |name| table.index.names.namesakes(name).all(|seat| seat == own)).0
}
