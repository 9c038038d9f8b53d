//! `cardroom chart`.

use anyhow::Result;
use cardroom_games::odds::{self, Chart, Moves, Situation};
use cardroom_protocol::Action;
use cardroom_protocol::blackjack::BlackjackRules;
use console::{Color, style};
use serde_json::json;

use super::{rule_options, say_json};

const UPS: [&str; 10] = ["2", "3", "4", "5", "6", "7", "8", "9", "T", "A"];

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    rules: rule_options::Args,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

/// A name, and for each of `UPS` the best move and then those to fall back on.
type Row = (String, [Vec<Action>; 10]);

pub(super) fn run(args: &Args) -> Result<()> {
    let rules = args.rules.rules()?;
    let parts = parts(&rules);
    if args.json {
        let mut answer = json!({"rules": rules, "up": UPS});
        for (title, rows) in parts {
            answer[title] = rows.into_iter().map(|(name, cells)| (name, json!(cells))).collect();
        }
        return say_json(&answer);
    }
    say!("{}", rule_options::describe(&rules));
    for (title, rows) in parts.iter().filter(|(_, rows)| !rows.is_empty()) {
        say!("\n{title:<7}{}", UPS.map(|up| format!("  {up:<2}")).concat().trim_end());
        for alike in rows.chunk_by(|(_, one), (_, next)| *title != "pairs" && one == next) {
            let ((first, cells), (last, _)) = (&alike[0], &alike[alike.len() - 1]);
            let name = if first == last { first.clone() } else { format!("{first}-{last}") };
            let cells: String = cells.iter().map(|moves| cell(moves)).collect();
            say!("{name:>7}{}", cells.trim_end());
        }
    }
    say!("\nH hit, S stand, D double, P split, R surrender, by the dealer's up card.");
    say!("A small letter is the move to make when the first is not allowed.");
    Ok(())
}

fn parts(rules: &BlackjackRules) -> [(&'static str, Vec<Row>); 3] {
    let chart = odds::chart(rules.into());
    let row = |name: String, situation| (name, UPS.map(|up| preferences(&chart, situation, up)));
    let pairs = UPS.iter().zip((2..=10).chain([1])).filter(|_| rules.max_hands > 1);
    [
        ("hard", (4..=20).map(|total| row(total.to_string(), Situation::Hard(total))).collect()),
        ("soft", (12..=20).map(|total| row(total.to_string(), Situation::Soft(total))).collect()),
        ("pairs", pairs.map(|(rank, value)| row(format!("{rank},{rank}"), Situation::Pair(value))).collect()),
    ]
}

fn preferences(chart: &Chart, situation: Situation, up: &str) -> Vec<Action> {
    let up = format!("{up}s").parse().expect("a rank and a suit make a card");
    let (mut open, mut wanted) = (Moves { double: true, split: true, surrender: true }, Vec::new());
    loop {
        let action = chart.play(situation, up, open);
        wanted.push(action);
        match action {
            Action::Surrender => open.surrender = false,
            Action::Double => open.double = false,
            // A pair that cannot be split is looked up by its total.
            _ => return wanted,
        }
    }
}

/// Four columns wide, and coloured on a terminal.
fn cell(moves: &[Action]) -> String {
    let mark = |action| match action {
        Action::Hit => ('H', Color::Green),
        Action::Double => ('D', Color::Cyan),
        Action::Split => ('P', Color::Yellow),
        Action::Surrender => ('R', Color::Magenta),
        _ => ('S', Color::Red),
    };
    let (letter, colour) = mark(moves[0]);
    let fallback = moves.get(1).map_or(' ', |&action| mark(action).0.to_ascii_lowercase());
    format!("  {}{fallback}", style(letter).fg(colour))
}
