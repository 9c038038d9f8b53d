//! History, standings and one's own record.

use cardroom_protocol::{History, PastGame, Standing, Standings, TableCode, Totals};

use super::columns::columns;
use super::{blackjack, counted};

pub(super) fn history(history: &History) -> Vec<String> {
    if history.rounds.is_empty() {
        return vec!["There are no finished rounds to show.".into()];
    }
    let mut lines = Vec::new();
    // Oldest first, so that the latest ends up nearest the prompt.
    for round in history.rounds.iter().rev() {
        lines.push(format!("Round {}", round.round));
        lines.extend(match &round.game {
            PastGame::Blackjack(past) => blackjack::past_round(past, &round.seats),
        });
    }
    lines.extend(history.next.map(|next| format!("For earlier rounds: history before {next}")));
    lines.push(format!("Download it all: {} (or totals.csv, or proofs.jsonl)", history.csv));
    lines
}

pub(super) fn standings(page: &Standings) -> Vec<String> {
    if page.standings.is_empty() {
        return vec!["There is nobody to rank.".into()];
    }
    let heading = ["#", "Player", "Net", "Bank", "Rounds", "Won", "Lost", "Tied", "Staked"].map(String::from);
    let row = |Standing { rank, name, net, bank, totals, .. }: &Standing| {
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
    lines.extend(page.next.map(|next| format!("For more: standings {next}")));
    lines
}

pub(super) fn stats(table: Option<TableCode>, record: Option<&Standing>) -> String {
    let Some((table, record)) = table.zip(record) else {
        return "Your record is kept at each table: sit at one to see it.".into();
    };
    let Totals { rounds, won, lost, tied, staked } = record.totals;
    format!(
        "At {table} you have played {} (won {won}, lost {lost}, tied {tied}) and staked {staked}. Bank {}, net {}, rank {}.",
        counted(rounds, "round"),
        record.bank,
        record.net.signed(),
        record.rank
    )
}
