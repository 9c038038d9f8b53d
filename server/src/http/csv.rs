//! History and totals as CSV, for spreadsheets.

use std::time::{Duration, UNIX_EPOCH};

use cardroom_protocol::blackjack::{HandView, PastMove};
use cardroom_protocol::cows_and_bulls::{ArenaPast, Digits, Search};
use cardroom_protocol::video_poker::PokerPast;
use cardroom_protocol::{Card, Chips, Name, PastGame, PastRound, PastSeat, StandingsRow};

pub(super) const HISTORY_HEADING: &str =
    "round,ended_at,seat,name,player,bet,moves,cards,outcomes,dealer,staked,net,bank,secret,rank,time_ms\r\n";
pub(super) const TOTALS_HEADING: &str =
    "rank,name,player,bank,bought,net,rounds,won,lost,tied,staked,points\r\n";

/// A row for each seat in each round.
pub(super) fn history(rounds: &[PastRound]) -> Vec<u8> {
    write(rounds.iter().flat_map(|round| (0..round.seats.len()).map(move |place| history_row(round, place))))
}

/// The cells that each game fills in its own way.
#[derive(Default)]
struct Play {
    moves: String,
    cards: String,
    outcomes: String,
    dealer: String,
    secret: String,
    rank: String,
    time_ms: String,
}

fn history_row(round: &PastRound, place: usize) -> [String; 16] {
    let seat = &round.seats[place];
    let play = match &round.game {
        PastGame::Blackjack(past) => {
            Play { dealer: cards(past.dealer.cards.iter().flatten()), ..hands(seat, &past.moves) }
        }
        PastGame::Duel(past) => hands(seat, &past.moves),
        PastGame::VideoPoker(past) => poker(past),
        PastGame::CowsAndBulls(past) => arena(past, &past.ranking[place].search),
    };
    [
        round.round.to_string(),
        humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_millis(round.ended_at_ms)).to_string(),
        seat.seat.to_string(),
        name(&seat.name),
        seat.player.to_string(),
        chips(seat.bet),
        play.moves,
        play.cards,
        play.outcomes,
        play.dealer,
        chips(seat.staked),
        chips(seat.net),
        chips(seat.bank),
        play.secret,
        play.rank,
        play.time_ms,
    ]
}

fn hands(seat: &PastSeat, moves: &[PastMove]) -> Play {
    let moves = moves.iter().filter(|made| made.seat == seat.seat).map(|made| match made.amount {
        Some(amount) => format!("{} {amount:#}", made.action.as_str()),
        None => made.action.as_str().into(),
    });
    let each_hand =
        |cell: fn(&HandView) -> String| seat.hands.iter().map(cell).collect::<Vec<_>>().join(" / ");
    Play {
        moves: moves.collect::<Vec<_>>().join(" / "),
        cards: each_hand(|hand| cards(&hand.cards)),
        outcomes: each_hand(|hand| hand.outcome.map_or("", |outcome| outcome.as_str()).into()),
        ..Play::default()
    }
}

fn poker(past: &PokerPast) -> Play {
    let held: Vec<_> = past.held.cards(&past.dealt).collect();
    let held = if held.is_empty() { "none".into() } else { cards(&held) };
    let moves = format!("deal {} / hold {held}", cards(&past.dealt));
    Play { moves, cards: cards(&past.cards), outcomes: past.hand.name().into(), ..Play::default() }
}

fn arena(past: &ArenaPast, search: &Search) -> Play {
    let turn = |(digits, clue): (&Option<Digits>, &Option<[u8; 2]>)| match digits.zip(*clue) {
        Some((digits, [bulls, cows])) => format!("guess {digits} {bulls}B{cows}C"),
        None => "missed".into(),
    };
    Play {
        moves: search.digits.iter().zip(&search.clues).map(turn).collect::<Vec<_>>().join(" / "),
        outcomes: if search.found { "found" } else { "not found" }.into(),
        // Spaced, so that a spreadsheet keeps a leading zero.
        secret: past.secret.values().map(|digit| digit.to_string()).join(" "),
        rank: search.rank.map(|rank| rank.to_string()).unwrap_or_default(),
        time_ms: search.time_ms.to_string(),
        ..Play::default()
    }
}

pub(super) fn totals(standings: &[StandingsRow]) -> Vec<u8> {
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
            row.points.map(|points| points.to_string()).unwrap_or_default(),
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
