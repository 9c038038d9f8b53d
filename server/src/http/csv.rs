//! History, totals and clubs' results as CSV, for spreadsheets.

use std::iter::once;
use std::time::{Duration, UNIX_EPOCH};

use cardroom_protocol::{Chips, ClubResults, Name, PastRound, RankingRow, StandingsRow};

use crate::text::csv_cells;

pub(super) const HISTORY_HEADING: &str =
    "round,ended_at,seat,name,player,bet,moves,cards,outcomes,dealer,staked,net,bank,secret,rank,time_ms\r\n";
pub(super) const TOTALS_HEADING: &str =
    "rank,name,player,bank,bought,net,rounds,won,lost,tied,staked,points\r\n";

/// A row for each seat in each round.
pub(super) fn history(rounds: &[PastRound]) -> Vec<u8> {
    write(rounds.iter().flat_map(|round| (0..round.seats.len()).map(move |place| history_row(round, place))))
}

fn history_row(round: &PastRound, place: usize) -> [String; 16] {
    let seat = &round.seats[place];
    let play = csv_cells(round, place);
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
            cell(row.points),
        ]
    }))
}

/// With its heading. A tournament has three more columns for each stage, which are empty for those who were not in it.
pub(super) fn club_results(results: &ClubResults) -> Vec<u8> {
    let heading = |columns: &str| Vec::from_iter(columns.split(',').map(String::from));
    let Some(tournament) = &results.tournament else {
        let rows = results.season.iter().map(|it| {
            vec![
                it.rank.to_string(),
                name(&it.name),
                it.player.to_string(),
                it.points.to_string(),
                it.tournaments.to_string(),
                it.wins.to_string(),
            ]
        });
        return write(once(heading("rank,name,player,points,tournaments,wins")).chain(rows));
    };
    let mut columns = heading("rank,name,player,bot,points,net,given_up,accuracy");
    columns.extend(
        (1..=tournament.stages)
            .flat_map(|stage| ["rank", "points", "net"].map(|it| format!("stage_{stage}_{it}"))),
    );
    write(once(columns).chain(results.ranking.iter().map(|row| tournament_row(row, tournament.stages))))
}

fn tournament_row(row: &RankingRow, stages: u32) -> Vec<String> {
    let mut cells = vec![
        row.rank.to_string(),
        name(&row.name),
        row.player.to_string(),
        cell(row.bot),
        row.points.to_string(),
        chips(row.net),
        cell(row.skill.map(|it| it.given_up)),
        cell(row.skill.map(|it| it.accuracy)),
    ];
    for stage in 1..=stages {
        let own = row.stages.iter().find(|it| it.stage == stage);
        cells.extend(
            own.map(|it| [cell(it.rank), cell(it.points), cell(it.net.map(chips))]).unwrap_or_default(),
        );
    }
    cells
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|it| it.to_string()).unwrap_or_default()
}

fn write(rows: impl Iterator<Item = impl IntoIterator<Item = String>>) -> Vec<u8> {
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
