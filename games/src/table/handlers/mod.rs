//! What a table does with each input. A handler refuses, or records facts in the step.

pub(super) mod autopilot;
pub(super) mod banking;
mod bots;
pub(super) mod commands;
pub(super) mod count_tests;
pub(super) mod entry;
pub(super) mod eviction;
mod fixed_length;
pub(super) mod hosting;
mod kicks;
pub(super) mod matches;
pub(super) mod naming;
mod playing_style;
pub(super) mod seating;
pub(super) mod tournament;
pub(super) mod voiding;

use cardroom_protocol::{Refusal, SeatNumber};

use crate::Entropy;
use crate::table::{Game, Reach, Step};

pub(super) type Result<T = ()> = std::result::Result<T, Refusal>;

fn refuse<T>(why: impl Into<String>) -> Result<T> {
    Err(Refusal::not_allowed(why))
}

/// Does all that follows from an input without waiting for anyone.
pub(super) fn follow_through(step: &mut Step, game: &mut dyn Game, entropy: Entropy) {
    // Before, so that a leaver's bet is not dealt to; after, for those whom the round was holding.
    seating::release_leavers(step, game);
    fixed_length::advance(step, game);
    seating::release_leavers(step, game);
    count_tests::follow(step, game, entropy);
    if step.table().deal.is_none() {
        step.commit_to(entropy(), &game.source());
    }
    if step.table().assignment.is_some() {
        tournament::advance(step, game);
    } else {
        matches::start_if_due(step, game);
        bots::give_way(step, game);
    }
    bots::refill(step, game);
    if lone_mover(step, game).is_none() {
        autopilot::stop_those_due(step, game);
    }
    hosting::unlock_if_deserted(step);
}

/// The seat that moved, if everyone plays at once and the step has changed nothing for anyone else.
pub(super) fn lone_mover(step: &Step, game: &dyn Game) -> Option<SeatNumber> {
    let Reach::Mover(seat) = step.reach else { return None };
    game.format().is_simultaneous.then_some(seat)
}
