//! What a table does once its store has been put back to a backup, whose seeds may since have been made public.

use cardroom_protocol::Event;

use crate::Entropy;
use crate::table::{Fact, Game, RestorePoint, Step};

/// Voids any round in play and commits to a new seed, once for each `restore`.
pub(crate) fn start_afresh(step: &mut Step, game: &mut dyn Game, restore: u64, entropy: Entropy) {
    let table = step.table();
    if table.restore_id == Some(restore) {
        return;
    }
    let voided = table.is_in_round().then_some(table.round);
    let (at_ms, from_round) = (step.context.wall_time.0, voided.unwrap_or(table.round + 1));
    // A table that nobody has entered has shown no commit, and may well be newer than the restore.
    let restored = (table.seq > 0).then_some(RestorePoint { at_ms, from_round });
    if restored.is_some() {
        step.tell(Event::Restored { voided });
    }
    if voided.is_some() {
        for seat in step.table().seats.keys().copied().filter(|&seat| game.holds(seat)).collect::<Vec<_>>() {
            let stake = game.stake(seat);
            step.pay(seat, stake);
            step.record(Fact::Voided(seat, stake));
        }
        game.void_round(step);
        step.ask_all();
        // A round's number decides its cards, which must be those of the stage's other tables.
        if step.table().duplicate().is_some() {
            step.record(Fact::NumberFreed);
        }
    }
    step.record(Fact::Restored(restore, restored));
    step.commit_to(entropy(), &game.source());
}
