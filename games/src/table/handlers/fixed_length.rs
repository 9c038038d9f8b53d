//! A match of fixed length: who is out of it, when it ends, and how its players rank.

use std::cmp::Reverse;

use cardroom_protocol::{Code, Event, Refusal, SeatNumber};

use super::{Result, matches, refuse};
use crate::table::{Fact, Finisher, Game, Ranking, Step, TableState};

/// Has the game do all that needs nobody, and ends a match of fixed length that is played out or deserted.
pub(crate) fn advance(step: &mut Step, game: &mut dyn Game) {
    if !step.table().is_in_fixed_match() {
        return game.advance(step);
    }
    if !is_decided(step.table(), game) {
        game.advance(step);
        put_out(step, game);
    }
    if is_decided(step.table(), game) {
        finish(step, game, None);
    }
}

fn is_decided(table: &TableState, game: &dyn Game) -> bool {
    let fewest = matches::fewest_players(table, game).expect("the table plays matches");
    table.rounds_left() == Some(0) || table.is_forsaken() || table.contenders_from(0).count() < fewest
}

/// Between rounds, puts out each player who cannot afford the next.
fn put_out(step: &mut Step, game: &dyn Game) {
    let table = step.table();
    let Some(banking) = game.banking().filter(|_| !table.is_in_round()) else { return };
    let is_short = |&seat: &SeatNumber| step.bank(seat) + game.stake(seat) < banking.min_bet;
    for seat in table.contenders_from(0).filter(is_short).collect::<Vec<_>>() {
        step.record(Fact::Out(seat));
        step.tell(Event::Out { seat });
    }
}

/// `stopper` is the seat of a player who chose to end it. They rank last, as a leaver does, or either could keep a
/// lead. One who was out already has nothing to keep, and so keeps their place.
pub(crate) fn finish(step: &mut Step, game: &mut dyn Game, stopper: Option<SeatNumber>) {
    let stopper = stopper.filter(|&seat| !step.table().is_out(seat));
    game.wind_up(step, stopper);
    put_out(step, game);
    let table = step.table();
    let progress = table.progress.as_ref().expect("the match is of fixed length");
    let finisher = |seated @ (seat, _)| {
        let mut finisher = Finisher::of(seated);
        finisher.out = table.is_out(seat);
        finisher.left = (finisher.left && !finisher.out) || Some(seat) == stopper;
        finisher.rounds = Some(progress.lasted.get(&seat).copied().unwrap_or(0));
        finisher
    };
    // All who are still in have lasted every round, so their banks decide.
    let ranking = Ranking::by(table.seats().map(finisher), |it| (it.left, Reverse((it.rounds, it.bank))));
    let winners = table.winners(&ranking);
    step.record(Fact::Ranked(ranking));
    step.end_match(winners);
}

/// Refuses a bet or a move from someone who has no part in the play.
pub(crate) fn require_part(table: &TableState, seat: SeatNumber) -> Result {
    if table.progress.is_some() && table.is_between_matches() {
        return refuse(table.no_match());
    }
    if table.is_out(seat) {
        let why = "You cannot afford the minimum bet, so you are out until this match ends.";
        return Err(Refusal::new(Code::NotEnoughChips, why));
    }
    Ok(())
}
