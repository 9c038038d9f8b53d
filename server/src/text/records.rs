//! History, standings and one's own record.

use cardroom_protocol::{History, Standings, StandingsRow, TableCode, Totals};

use super::columns::columns;
use super::{counted, games};

/// As many as fit a terminal's screen.
pub(crate) const ROUNDS_SHOWN: u32 = 5;

pub(super) fn history(history: &History) -> Vec<String> {
    if history.rounds.is_empty() {
        return vec!["There are no finished rounds to show.".into()];
    }
    let mut lines = Vec::new();
    // Oldest first, so that the latest ends up nearest the prompt.
    for round in history.rounds.iter().rev() {
        lines.push(format!("Round {}", round.round));
        lines.extend(games::past_round(round));
    }
    lines.extend(history.next.map(|next| format!("For earlier rounds: history before {next}")));
    if !history.csv.is_empty() {
        lines.push(format!("Download it all: {} (or totals.csv, or proofs.jsonl)", history.csv));
    }
    lines
}

pub(super) fn standings(page: &Standings) -> Vec<String> {
    if page.standings.is_empty() {
        return vec!["There is nobody to rank.".into()];
    }
    let mut lines = if page.standings[0].points.is_some() { by_points(page) } else { by_chips(page) };
    lines.extend(page.next.map(|next| format!("For more: standings {next}")));
    lines
}

fn by_points(page: &Standings) -> Vec<String> {
    let heading = ["#", "Player", "Points", "Matches", "Won"].map(String::from);
    let row = |StandingsRow { rank, name, points, totals, .. }: &StandingsRow| {
        let [points, rounds, won] =
            [points.unwrap_or(0), totals.rounds, totals.won].map(|count| count.to_string());
        [rank.to_string(), name.to_string(), points, rounds, won]
    };
    let mut lines = vec![format!(
        "Standings at {}: a point for the secret, and one for each player beaten to it:",
        page.table
    )];
    lines.extend(columns(std::iter::once(heading).chain(page.standings.iter().map(row))));
    lines
}

fn by_chips(page: &Standings) -> Vec<String> {
    let heading = ["#", "Player", "Net", "Bank", "Rounds", "Won", "Lost", "Tied", "Staked"].map(String::from);
    let row = |StandingsRow { rank, name, net, bank, totals, .. }: &StandingsRow| {
        let [rounds, won, lost, tied] =
            [totals.rounds, totals.won, totals.lost, totals.tied].map(|count| count.to_string());
        [
            rank.to_string(),
            name.to_string(),
            net.signed(),
            bank.to_string(),
            rounds,
            won,
            lost,
            tied,
            totals.staked.to_string(),
        ]
    };
    let mut lines = vec![format!("Standings at {}, by bank less chips bought:", page.table)];
    lines.extend(columns(std::iter::once(heading).chain(page.standings.iter().map(row))));
    lines
}

pub(super) fn stats(table: Option<TableCode>, record: Option<&StandingsRow>) -> String {
    let Some((table, record)) = table.zip(record) else {
        return "Your record is kept at each table: sit at one to see it.".into();
    };
    let Totals { rounds, won, lost, tied, staked } = record.totals;
    if let Some(points) = record.points {
        let (points, rank) = (counted(points, "point"), record.rank);
        return format!("At {table} you have won {won} of {rounds}, for {points} and rank {rank}.");
    }
    format!(
        "At {table} you have played {} (won {won}, lost {lost}, tied {tied}) and staked {staked}. Bank {}, net {}, rank {}.",
        counted(rounds, "round"),
        record.bank,
        record.net.signed(),
        record.rank
    )
}
