//! History and totals as CSV, for spreadsheets.

use std::time::{Duration, UNIX_EPOCH};

use cardroom_protocol::blackjack::HandView;
use cardroom_protocol::{Card, Chips, Name, PastGame, PastRound, PastSeat, Standing};

pub(super) const HISTORY_HEADING: &str =
    "round,ended_at,seat,name,player,bet,moves,cards,outcomes,dealer,staked,net,bank\r\n";
pub(super) const TOTALS_HEADING: &str = "rank,name,player,bank,bought,net,rounds,won,lost,tied,staked\r\n";

/// A row for each seat in each round.
pub(super) fn history(rounds: &[PastRound]) -> Vec<u8> {
    write(rounds.iter().flat_map(|round| round.seats.iter().map(move |seat| history_row(round, seat))))
}

fn history_row(round: &PastRound, seat: &PastSeat) -> [String; 13] {
    let PastGame::Blackjack(past) = &round.game;
    let moves: Vec<_> = past.moves.iter().filter(|made| made.seat == seat.seat).collect();
    let moves = moves.iter().map(|made| match made.amount {
        Some(amount) => format!("{} {amount:#}", made.action.as_str()),
        None => made.action.as_str().into(),
    });
    let each_hand =
        |cell: fn(&HandView) -> String| seat.hands.iter().map(cell).collect::<Vec<_>>().join(" / ");
    [
        round.round.to_string(),
        humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_millis(round.ended_at_ms)).to_string(),
        seat.seat.to_string(),
        name(&seat.name),
        seat.player.to_string(),
        chips(seat.bet),
        moves.collect::<Vec<_>>().join(" / "),
        each_hand(|hand| cards(&hand.cards)),
        each_hand(|hand| hand.outcome.map_or("", |outcome| outcome.as_str()).into()),
        cards(past.dealer.cards.iter().flatten()),
        chips(seat.staked),
        chips(seat.net),
        chips(seat.bank),
    ]
}

pub(super) fn totals(standings: &[Standing]) -> Vec<u8> {
    write(standings.iter().map(|row| {
        [
            row.rank.to_string(),
            name(&row.name),
            row.player.to_string(),
            chips(row.bank),
            chips(row.bought),
            chips(row.net),
            row.totals.rounds.to_string(),
            row.totals.won.to_string(),
            row.totals.lost.to_string(),
            row.totals.tied.to_string(),
            chips(row.totals.staked),
        ]
    }))
}

fn write<const COLUMNS: usize>(rows: impl Iterator<Item = [String; COLUMNS]>) -> Vec<u8> {
    let mut sheet = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    rows.for_each(|row| sheet.write_record(row).expect("a row is written to memory"));
    sheet.into_inner().expect("a sheet is written to memory")
}

/// An apostrophe keeps a spreadsheet from reading a name as a formula, a number or a date.
///
/// Where the list separator is a semicolon, a spreadsheet also starts a cell after each one, quoted or not.
fn name(name: &Name) -> String {
    let guard = |part: &str| {
        let is_text = part.trim_start().chars().next().is_none_or(char::is_alphabetic);
        if is_text { part.into() } else { format!("'{part}") }
    };
    name.as_str().split(';').map(guard).collect::<Vec<String>>().join(";")
}

fn chips(amount: Chips) -> String {
    format!("{amount:#}")
}

fn cards<'a>(cards: impl IntoIterator<Item = &'a Card>) -> String {
    cards.into_iter().map(Card::as_str).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_that_could_be_misread_is_marked_as_text() {
        let cell = |typed: &str| name(&typed.parse().unwrap());
        for typed in ["=1+1", "+1", "-2", "@SUM(A1)", "＝1+1", "007", "1/2", "\"=1\"", "'=1"] {
            assert_eq!(cell(typed), format!("'{typed}"));
        }
        assert_eq!(["Zoë", "A=1", "Al;=1+1"].map(cell), ["Zoë", "A=1", "Al;'=1+1"]);
    }
}
