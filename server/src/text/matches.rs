//! A match that is played for chips, in words: the wait for it, being out of it, and its result.

use cardroom_protocol::{MatchPlacing, MatchView, SeatView, TableView, You};

use super::{Names, counted, headed, listed, phrases};

pub(super) const OUT: &str = "You are out of this match, and can watch the rest.";

/// The prompt before a match of fixed length, after it, and for a player who is out of it.
pub(super) fn prompt(
    contest: Option<&MatchView>,
    is_waiting: bool,
    table: &TableView,
    you: &You,
) -> Option<String> {
    let contest = contest?;
    match table.rounds_left {
        _ if is_waiting => Some(phrases::before_match(contest.free_seats, table, you)),
        Some(0) => Some(phrases::after_match(table, you)),
        _ => you.out.map(|_| OUT.into()),
    }
}

pub(super) fn result<'a>(
    ranking: &[MatchPlacing],
    mut seats: impl Iterator<Item = &'a SeatView>,
    names: &Names,
) -> Vec<String> {
    let own = seats.find(|seat| names.is_reader(seat.seat));
    let is_reader = |placing: &MatchPlacing| own.is_some_and(|own| own.player == placing.player);
    let name =
        |placing: &MatchPlacing| if is_reader(placing) { "You".into() } else { placing.name.to_string() };
    let row = |placing: &MatchPlacing| {
        let note = match placing.rounds {
            None if placing.left => "left".into(),
            Some(_) if placing.left => "gave up".into(),
            Some(rounds) if placing.out => format!("out after {}", counted(rounds.into(), "round")),
            _ => String::new(),
        };
        [placing.rank.to_string(), name(placing), placing.bank.to_string(), note]
    };
    let winners: Vec<_> = ranking.iter().filter(|placing| placing.rank == 1 && !placing.left).collect();
    let heading = match winners[..] {
        _ if winners.is_empty() || ranking.len() == 1 => "The match is over.".into(),
        [winner] if !is_reader(winner) => format!("{} wins the match.", winner.name),
        _ => format!("{} win the match.", listed(winners.into_iter().map(name), "and")),
    };
    headed(heading, ranking.iter().map(row))
}
