//! Bots at a table: seating them, sending them away, and keeping them in chips.

use cardroom_protocol::{Code, Departure, Name, PlayerId, Refusal, SeatNumber, Style};

use super::{Account, Game, Room, Step, banking, hosting, seating};
use crate::Entropy;

pub(super) fn add(
    step: &mut Step,
    game: &dyn Game,
    host: PlayerId,
    style: Style,
    entropy: Entropy,
) -> Result<(), Refusal> {
    let room = step.room();
    hosting::require_host(room, host, "seat a bot")?;
    let full = |why: &str| Err(Refusal::new(Code::TableFull, why));
    let seat = match seating::free_seats(room, game).take(2).collect::<Vec<_>>()[..] {
        [] => return full("Every seat is taken, so there is none for a bot."),
        [_] if room.creator.is_none() => {
            return full("The last seat at a standing table is kept for a person.");
        }
        [seat, ..] => seat,
    };
    let id = PlayerId::from_random(*entropy().first_chunk().expect("a seed is longer than an id"));
    let mut account = Account::open(id, Name::bot(style), game.banking().bank);
    account.bot = Some(style);
    seating::seat(step, seat, account);
    Ok(())
}

pub(super) fn remove_latest(step: &mut Step, game: &dyn Game, host: PlayerId) -> Result<(), Refusal> {
    hosting::require_host(step.room(), host, "remove a bot")?;
    let seat =
        latest(step.room(), |_| true).ok_or_else(|| Refusal::not_allowed("There is no bot to remove."))?;
    seating::dismiss(step, game, seat, Departure::Kicked);
    Ok(())
}

/// Nobody owns a standing table, so its bots leave a seat free, and do not stay on by themselves.
pub(super) fn give_way(step: &mut Step, game: &mut dyn Game) {
    let is_in_the_way = |room: &Room, game: &dyn Game| {
        room.creator.is_none()
            && (room.people().next().is_none() || seating::free_seats(room, game).next().is_none())
    };
    while is_in_the_way(step.room(), game)
        && let Some(seat) = latest(step.room(), |seat| !game.holds(seat))
    {
        seating::vacate(step, game, seat, Departure::GaveWay);
    }
}

/// The bot that sat down last, of those that are staying and qualify.
fn latest(room: &Room, qualifies: impl Fn(SeatNumber) -> bool) -> Option<SeatNumber> {
    let bots =
        room.seats().filter(|&(number, seat)| seat.is_bot() && !seat.is_leaving() && qualifies(number));
    bots.max_by_key(|(_, seat)| seat.taken_at_seq).map(|(number, _)| number)
}

/// A bot that cannot bet buys in again as a person would, so standings still show its losses.
pub(super) fn refill(step: &mut Step, game: &dyn Game) {
    let room = step.room();
    let broke = room.seats().filter(|&(number, seat)| seat.is_bot() && banking::is_short(room, game, number));
    for seat in broke.map(|(number, _)| number).collect::<Vec<_>>() {
        let refilled = if game.banking().top_up {
            banking::top_up(step, game, seat, None)
        } else {
            banking::start_again(step, game, seat)
        };
        refilled.expect("a table's bank covers its minimum bet");
    }
}
