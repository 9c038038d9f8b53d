//! Phrases that more than one game uses.

use cardroom_protocol::{Action, Card, Chips, Run, SeatView, TableView, You};
use itertools::Itertools;

use super::{counted, listed};

/// `K♦ ??`.
pub(super) fn cards<C: Into<Option<Card>> + Copy>(cards: &[C]) -> String {
    cards.iter().map(|&card| card.into().map_or("??".into(), Card::pretty)).join(" ")
}

/// `16`, `soft 17`, `24, bust`.
pub(super) fn total(total: u8, soft: bool) -> String {
    match total {
        22.. => format!("{total}, bust"),
        _ if soft && total < 21 => format!("soft {total}"),
        _ => total.to_string(),
    }
}

/// `K♦ 6♣ (16)`.
pub(super) fn hand<C: Into<Option<Card>> + Copy>(held: &[C], worth: u8, soft: bool) -> String {
    format!("{} ({})", cards(held), total(worth, soft))
}

/// `host, away`, after any note of the game's own.
pub(super) fn notes(first: Option<String>, seat: &SeatView, table: &TableView) -> String {
    let notes = [
        (table.host == Some(seat.seat), "host"),
        (seat.autopilot.is_some(), "autopilot"),
        (seat.away, "away"),
        (seat.sitting_out, "sitting out"),
        (seat.out, "out"),
        (seat.rematch && seat.bot.is_none(), "wants a rematch"),
    ];
    let notes = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note));
    first.as_deref().into_iter().chain(notes).join(", ")
}

pub(super) fn round_heading(table: &TableView, you: &You) -> String {
    let bank = you.bank.map(|bank| format!(" Your bank: {bank}")).unwrap_or_default();
    let stage = table
        .tournament
        .filter(|it| it.stages > 1)
        .map(|it| format!(", in stage {} of {}", it.stage, it.stages));
    let stage = stage.unwrap_or_default();
    match table.rounds.zip(table.rounds_left) {
        Some((rounds, left)) => format!("--- Round {} of {rounds}{stage} ---{bank}", rounds - left + 1),
        None => format!("--- Round {} ---{bank}", table.round + 1),
    }
}

/// `Type bet AMOUNT (10 to 100) or bet all.`
pub(super) fn ways_to_bet(min: Chips, max: Chips, last: Option<Chips>) -> String {
    let mut ways = vec![format!("bet AMOUNT ({min} to {max})"), "bet all".into()];
    ways.extend(last.filter(|last| (min..=max).contains(last)).map(|last| format!("bet to repeat {last}")));
    format!("Type {}.", listed(ways, "or"))
}

/// For a seated player who cannot afford a bet.
pub(super) fn short_of_chips(you: &You) -> String {
    match you.out {
        Some(Run { rounds, won, best_bank }) => format!(
            "You are out of chips after {}: {won} won, best bank {best_bank}. Type again for a new run, or quit.",
            counted(rounds, "round")
        ),
        None => format!(
            "Your bank is below the minimum bet. Type top up to add {}.",
            you.max_top_up.unwrap_or_default()
        ),
    }
}

pub(super) fn before_match(free_seats: u32, table: &TableView, you: &You) -> String {
    let waiting = match free_seats {
        _ if table.tournament.is_some() => return "Waiting for the table's players to come.".into(),
        _ if table.host_starts && you.host => return "When everyone is in, type start.".into(),
        _ if table.host_starts => return "Waiting for the host to start the match.".into(),
        0 => "Waiting for everyone to be connected.".into(),
        _ => format!("Waiting for {}.", counted(free_seats.into(), "more player")),
    };
    match (you.host && free_seats > 0, you.may_start) {
        (true, true) => format!("{waiting} Type start to begin now, or add bot."),
        (true, false) => format!("{waiting} To play now, type add bot."),
        (false, true) => format!("{waiting} Type start to begin without them."),
        (false, false) => waiting,
    }
}

pub(super) fn after_match(table: &TableView, you: &You) -> String {
    match you.seat {
        _ if table.tournament.is_some() => "This table has finished.",
        _ if you.actions.contains(&Action::Again) => "Type again for a rematch.",
        _ if you.may_start => "Waiting for a rematch. Type start to begin it now.",
        Some(_) => "Waiting for the rematch to start.",
        None => "The match is over.",
    }
    .into()
}
