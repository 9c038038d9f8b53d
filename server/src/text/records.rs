//! History, standings and one's own record.

use cardroom_protocol::{History, Standings, StandingsRow, TableCode, Totals};

use super::{counted, games, headed};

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
    let table = page.table;
    let title =
        format!("Standings at {table}: a point for the secret, and one for each player beaten to it:");
    headed(title, std::iter::once(heading).chain(page.standings.iter().map(row)))
}

fn by_chips(page: &Standings) -> Vec<String> {
    let heading = ["#", "Player", "Net", "Bank", "Rounds", "Won", "Lost", "Tied", "Staked"].map(String::from);
    let row = |StandingsRow { rank, name, net, bank, totals, .. }: &StandingsRow| {
        let [rounds, won, lost, tied] =
            [totals.rounds, totals.won, totals.lost, totals.tied].map(|count| count.to_string());
        let [bank, staked] = [*bank, totals.staked].map(|chips| chips.to_string());
        [rank.to_string(), name.to_string(), net.signed(), bank, rounds, won, lost, tied, staked]
    };
    let title = format!("Standings at {}, by bank less chips bought:", page.table);
    headed(title, std::iter::once(heading).chain(page.standings.iter().map(row)))
}

pub(super) fn stats(table: Option<TableCode>, record: Option<&StandingsRow>) -> String {
    let Some((table, StandingsRow { rank, bank, net, points, totals, .. })) = table.zip(record) else {
        return "Your record is kept at each table: sit at one to see it.".into();
    };
    let Totals { rounds, won, lost, tied, staked } = *totals;
    if let Some(points) = points.map(|points| counted(points, "point")) {
        return format!("At {table} you have won {won} of {rounds}, for {points} and rank {rank}.");
    }
    let played = format!("{} (won {won}, lost {lost}, tied {tied})", counted(rounds, "round"));
    format!(
        "At {table} you have played {played} and staked {staked}. Bank {bank}, net {}, rank {rank}.",
        net.signed()
    )
}
