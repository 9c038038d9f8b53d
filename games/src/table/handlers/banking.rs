//! Chips that do not come from play: top-ups, and fresh starts.

use cardroom_protocol::{Action, Chips, Event, Refusal, SeatNumber, You};

use super::{Result, refuse};
use crate::table::{Banking, Fact, Game, Step, TableState};

/// The terms on which chips come in between rounds. None do in a match, which everyone starts level.
pub(crate) fn between_rounds(table: &TableState, game: &dyn Game) -> Option<Banking> {
    game.banking().filter(|_| table.stage.is_none())
}

pub(crate) fn top_up(step: &mut Step, game: &dyn Game, seat: SeatNumber, amount: Option<Chips>) -> Result {
    let Some(banking) = between_rounds(step.table(), game) else { return refuse("A match has no top-ups.") };
    let (full, most) = (banking.bank, most_to_buy(step.table(), game, banking, seat));
    if !banking.top_up {
        return refuse("This table has no top-ups. Once you are out, again starts a new run.");
    }
    if game.holds(seat) {
        return refuse("Top up between rounds, once your hand is settled.");
    }
    if most == Chips::ZERO {
        return refuse(format!("Top-ups refill a bank to {full}, and you have that."));
    }
    let amount = amount.unwrap_or(most);
    if amount <= Chips::ZERO || amount > most {
        return Err(Refusal::bad_value(format!(
            "A top-up is more than zero and refills a bank to at most {full}: you can add up to {most}."
        )));
    }
    step.record(Fact::Bought(seat, amount));
    step.tell(Event::ToppedUp { seat, amount });
    Ok(())
}

pub(crate) fn start_again(step: &mut Step, game: &dyn Game, seat: SeatNumber) -> Result {
    let table = step.table();
    let Banking { bank, top_up, .. } = between_rounds(table, game).expect("in a match, again is a rematch");
    if has_chips_in_play(game, seat) {
        return refuse("Start again once your bet is settled.");
    }
    if !is_out(table, game, seat) && !is_alone(table) {
        let instead = if top_up { " You can top up instead." } else { "" };
        return refuse(format!("Only a player who is out, or alone, can start again.{instead}"));
    }
    step.record(Fact::Restarted(seat, bank));
    step.tell(Event::Restarted { seat, bank });
    Ok(())
}

pub(crate) fn offer(table: &TableState, game: &dyn Game, seat: SeatNumber, you: &mut You) {
    if table.is_out(seat) {
        you.out = Some(table.seat(seat).account.run());
    }
    let Some(banking) = between_rounds(table, game).filter(|_| !game.holds(seat)) else { return };
    let account = &table.seat(seat).account;
    let most = most_to_buy(table, game, banking, seat);
    if banking.top_up && most > Chips::ZERO {
        you.actions.push(Action::TopUp);
        you.max_top_up = Some(most);
    }
    you.out = is_out(table, game, seat).then(|| account.run());
    let has_run_to_end = is_alone(table) && account.run().rounds > 0 && !has_chips_in_play(game, seat);
    if you.out.is_some() || has_run_to_end {
        you.actions.push(Action::Again);
    }
    if is_alone(table) && !has_chips_in_play(game, seat) && account.bank > banking.bank {
        you.again_discards = Some(account.bank - banking.bank);
    }
}

/// A bet already placed counts as chips held, or taking it back would leave more than the table allows.
fn most_to_buy(table: &TableState, game: &dyn Game, banking: Banking, seat: SeatNumber) -> Chips {
    (banking.bank - table.seat(seat).account.bank - game.pending_stake(seat)).max(Chips::ZERO)
}

fn has_chips_in_play(game: &dyn Game, seat: SeatNumber) -> bool {
    game.holds(seat) || game.pending_stake(seat) > Chips::ZERO
}

/// Whether this seat needs more chips to play on.
pub(crate) fn is_short(table: &TableState, game: &dyn Game, seat: SeatNumber) -> bool {
    let is_below = |banking: Banking| table.seat(seat).account.bank < banking.min_bet;
    table.is_out(seat)
        || (between_rounds(table, game).is_some_and(is_below) && !has_chips_in_play(game, seat))
}

fn is_out(table: &TableState, game: &dyn Game, seat: SeatNumber) -> bool {
    is_short(table, game, seat) && game.banking().is_some_and(|banking| !banking.top_up)
}

fn is_alone(table: &TableState) -> bool {
    table.index.people == 1
}

/// What a player who is short of chips can do about it.
pub(crate) fn way_back(top_up: bool) -> &'static str {
    if top_up { "top_up buys more" } else { "again starts a new run" }
}
