//! Bots at a table: seating them, sending them away, and keeping them in chips.

use cardroom_protocol::{Code, Departure, Name, PlayerId, Refusal, SeatNumber};

use super::playing_style::PlayingStyle;
use super::{Result, banking, hosting, kicks, refuse, seating};
use crate::Entropy;
use crate::table::{Account, Game, Step, TableState};

/// Each is looked at in every step.
const MOST_BOTS: usize = 1000;

pub(crate) fn add(
    step: &mut Step,
    game: &dyn Game,
    host: PlayerId,
    wanted: PlayingStyle,
    entropy: Entropy,
) -> Result {
    let table = step.table();
    hosting::require_host_or_stand_in(table, host, "seat a bot")?;
    let full = |why: &str| Err(Refusal::new(Code::TableFull, why));
    let Some(seat) = seating::first_free_seat(table, game) else {
        return full("Every seat is taken, so there is none for a bot.");
    };
    if table.is_in_match() {
        return refuse("Seat a bot once this match is over.");
    }
    if game.table_rules().seats == 1 {
        return full("This table's only seat is kept for a person.");
    }
    if table.seats.len() - table.index.people >= MOST_BOTS {
        return full(&format!("A table has at most {MOST_BOTS} bots."));
    }
    // In a match the bot is the opponent, and gives way when it is over.
    if table.creator.is_none() && table.stage.is_none() && table.free_seats(game.table_rules()) == 1 {
        return full("The last seat at a standing table is kept for a person.");
    }
    let style = game.format().check_style(wanted.style)?;
    let id = PlayerId::from_random(*entropy().first_chunk().expect("a seed is longer than an id"));
    let mut account = Account::open(id, Name::bot(style), game.banking());
    account.bot = Some(style);
    seating::seat(step, seat, account);
    wanted.record_counting(step, seat);
    Ok(())
}

pub(crate) fn remove_latest(step: &mut Step, game: &dyn Game, host: PlayerId) -> Result {
    hosting::require_host(step.table(), host, "remove a bot")?;
    let Some(seat) = latest(step.table(), |_| true) else { return refuse("There is no bot to remove.") };
    kicks::remove(step, game, host, seat)
}

/// Nobody owns a standing table, so its bots leave a seat free, and do not stay on by themselves.
pub(crate) fn give_way(step: &mut Step, game: &mut dyn Game) {
    let is_in_the_way = |table: &TableState, game: &dyn Game| {
        table.creator.is_none() && (table.index.people == 0 || table.free_seats(game.table_rules()) == 0)
    };
    while is_in_the_way(step.table(), game)
        && let Some(seat) = latest(step.table(), |seat| !seating::is_held(step.table(), game, seat))
    {
        seating::vacate(step, game, seat, Departure::GaveWay);
    }
}

/// The bot that sat down last, of those that are staying and qualify.
fn latest(table: &TableState, qualifies: impl Fn(SeatNumber) -> bool) -> Option<SeatNumber> {
    let bots =
        table.seats().filter(|&(number, seat)| seat.is_bot() && !seat.is_leaving() && qualifies(number));
    bots.max_by_key(|(_, seat)| seat.taken_at_seq).map(|(number, _)| number)
}

/// A bot that cannot bet buys in again as a person would, so standings still show its losses.
pub(crate) fn refill(step: &mut Step, game: &dyn Game) {
    let table = step.table();
    let Some(terms) = banking::between_rounds(table, game) else { return };
    let is_broke = |&seat: &SeatNumber| table.seat(seat).is_bot() && banking::is_short(table, game, seat);
    for seat in table.index.automatic().filter(is_broke).collect::<Vec<_>>() {
        let refilled = if terms.top_up {
            banking::top_up(step, game, seat, None)
        } else {
            banking::start_again(step, game, seat)
        };
        refilled.expect("a table's bank covers its minimum bet");
    }
}
