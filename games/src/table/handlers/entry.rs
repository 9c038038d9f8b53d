//! Letting a player in, to sit or to watch.

use cardroom_protocol::{Code, Name, PlayerId, Refusal};

use super::{Result, eviction, kicks, naming, refuse, seating, tournament};
use crate::table::{Account, Game, Step, TableState};

pub(crate) fn join(
    step: &mut Step,
    game: &mut dyn Game,
    player: PlayerId,
    name: Name,
    stored: Option<Account>,
) -> Result {
    let table = step.table();
    refuse_entry(table, player, stored.as_ref())?;
    // One can come back to a hand, but not to a match that one has given up.
    let kept = if table.is_in_match() { table.seat_of(player) } else { table.seat_kept_for(player) };
    if let Some(seat) = kept {
        seating::mark_back(step, seat);
        // Rivals who bet at once would leave someone who sits out no moment to bet their way back in.
        if (step.table().is_in_fixed_match() || step.table().assignment.is_some())
            && step.table().seat(seat).sitting_out_since.is_some()
        {
            step.note_move(seat);
        }
        return watch(step, game, player, &name, None);
    }
    if table.assignment.is_some() {
        return refuse(format!(
            "This table's seats are for a tournament's entrants. You can watch {}.",
            table.code
        ));
    }
    if table.locked && table.creator != Some(player) && stored.is_none() {
        return refuse(format!("The host has locked this table. You can still watch {}.", table.code));
    }
    if table.is_in_match() {
        eviction::end_abandoned_match(step, game)?;
    }
    let number = match seating::first_free_seat(step.table(), game) {
        Some(free) => free,
        None => eviction::free_an_idle_seat(step, game)?,
    };
    // Ending that match may have freed this player's own seat.
    let stored = step.change.accounts.iter().rfind(|account| account.player == player).cloned().or(stored);
    let mut account = stored.unwrap_or_else(|| Account::open(player, name.clone(), game.banking()));
    account.adapt_to(game.banking());
    if naming::may_change(game, &account.name, &name) {
        account.name = name.clone();
    }
    seating::seat(step, number, account);
    step.note_connection(player, Some(name));
    seating::set_presence(step, player, true);
    Ok(())
}

pub(crate) fn watch(
    step: &mut Step,
    game: &dyn Game,
    player: PlayerId,
    name: &Name,
    stored: Option<&Account>,
) -> Result {
    refuse_entry(step.table(), player, stored)?;
    step.note_connection(player, Some(name.clone()));
    seating::set_presence(step, player, true);
    // A player who may not be renamed is still let in.
    let _ = naming::rename(step, game, player, name);
    Ok(())
}

pub(crate) fn refuse_entry(table: &TableState, player: PlayerId, stored: Option<&Account>) -> Result {
    if table.closed.is_some() {
        let why = format!("The operator has closed {}. Pick another table, or create your own.", table.code);
        return Err(Refusal::new(Code::NoTable, why));
    }
    if kicks::keeps_out(table, player, stored) {
        return refuse("The host removed you from this table. Pick another, or create your own.");
    }
    tournament::refuse_entry(table, player)
}
