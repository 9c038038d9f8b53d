//! `cardroom chart`.

use anyhow::Result;
use cardroom_games::odds::{self, Chart, Moves, Situation};
use cardroom_protocol::Action;
use cardroom_protocol::blackjack::BlackjackRules;
use console::{Color, style};
use serde_json::{Map, Value, json};

use super::{rule_options, say, say_json};

const UPS: [&str; 10] = ["2", "3", "4", "5", "6", "7", "8", "9", "T", "A"];

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    rules: rule_options::Args,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

struct Row {
    name: String,
    /// For each of `UPS`, the best move and then those to fall back on.
    cells: [Vec<Action>; 10],
}

pub(super) fn run(args: &Args) -> Result<()> {
    let rules = args.rules.rules()?;
    let parts = parts(&rules);
    if args.json {
        let by_name =
            |rows: &[Row]| rows.iter().map(|row| (row.name.clone(), json!(row.cells))).collect::<Map<_, _>>();
        let mut answer = json!({"rules": rules, "up": UPS});
        parts.iter().for_each(|(title, rows)| answer[title] = Value::Object(by_name(rows)));
        return say_json(&answer);
    }
    say(rule_options::describe(&rules));
    for (title, rows) in parts.iter().filter(|(_, rows)| !rows.is_empty()) {
        say(format_args!("\n{title:<7}{}", UPS.map(|up| format!("  {up:<2}")).concat().trim_end()));
        for alike in rows.chunk_by(|one, next| *title != "pairs" && one.cells == next.cells) {
            let name = match alike {
                [first, .., last] => format!("{}-{}", first.name, last.name),
                _ => alike[0].name.clone(),
            };
            let cells: String = alike[0].cells.iter().map(|moves| cell(moves)).collect();
            say(format_args!("{name:>7}{}", cells.trim_end()));
        }
    }
    say("\nH hit, S stand, D double, P split, R surrender, by the dealer's up card.");
    say("A small letter is the move to make when the first is not allowed.");
    Ok(())
}

fn parts(rules: &BlackjackRules) -> [(&'static str, Vec<Row>); 3] {
    let chart = odds::chart(rules.into());
    let row = |name: String, situation| Row { name, cells: UPS.map(|up| preferences(&chart, situation, up)) };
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
