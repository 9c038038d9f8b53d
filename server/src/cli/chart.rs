//! `cardroom chart`.

use anyhow::Result;
use cardroom_games::counting::CountedGame;
use cardroom_games::odds;
use cardroom_protocol::blackjack::{BlackjackRules, ChartRows, Departures, IndexPlay, StrategyChart};
use cardroom_protocol::{Action, CountSystem, Counting, IndexSet};
use console::{Color, style};
use serde_json::json;

use super::{count_options, rule_options, say_json};
use crate::text::columns;
use crate::text::figures::signed;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    rules: rule_options::Args,
    #[command(flatten)]
    count: count_options::Args,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let (rules, count_options::Args { system, indices }) = (args.rules.rules()?, &args.count);
    // A system is of no use without indices.
    let indices = indices.or(system.map(|_| IndexSet::default())).unwrap_or(IndexSet::None);
    let system = system.unwrap_or_default();
    let chart = match indices {
        IndexSet::None => odds::chart((&rules).into()).rows(&(&rules).into()),
        _ => CountedGame::new(&rules, &Counting { system, indices, ramp: None }).playbook().printed(),
    };
    if args.json {
        let mut answer = json!(chart);
        answer["rules"] = json!(rules);
        return say_json(&answer);
    }
    say!("{}", rule_options::describe(&rules));
    say_rows(&chart);
    say!("\nH hit, S stand, D double, P split, R surrender, by the dealer's up card.");
    say!("A small letter is the move to make when the first is not allowed.");
    chart.departures.iter().for_each(|departures| say_indices(departures, &rules, system));
    Ok(())
}

fn say_rows(chart: &StrategyChart) {
    let totals = || (4..=20).map(|total: u8| total.to_string()).collect::<Vec<_>>();
    let pairs = chart.up.iter().map(|rank| format!("{rank},{rank}")).collect();
    let parts: [(_, &ChartRows, _); 3] =
        [("hard", &chart.hard, totals()), ("soft", &chart.soft, totals()), ("pairs", &chart.pairs, pairs)];
    for (title, rows, names) in parts.iter().filter(|(_, rows, _)| !rows.is_empty()) {
        say!("\n{title:<7}{}", chart.up.iter().map(|up| format!("  {up:<2}")).collect::<String>().trim_end());
        let rows: Vec<_> = names.iter().filter_map(|name| rows.get_key_value(name)).collect();
        for alike in rows.chunk_by(|(_, one), (_, next)| *title != "pairs" && one == next) {
            let ((first, cells), (last, _)) = (alike[0], alike[alike.len() - 1]);
            let name = if first == last { first.clone() } else { format!("{first}-{last}") };
            let cells: String = cells.iter().map(|moves| cell(moves)).collect();
            say!("{name:>7}{}", cells.trim_end());
        }
    }
}

fn say_indices(
    Departures { insurance_index, indices }: &Departures,
    rules: &BlackjackRules,
    system: CountSystem,
) {
    let count = match system.is_balanced() {
        true => "the true count, rounded down".into(),
        false => {
            format!("the running count, which starts at {}", signed(system.start(rules.decks).into(), 0))
        }
    };
    say!("\n{} indices, by {count}.", system.title());
    match insurance_index.filter(|_| rules.insurance) {
        Some(index) => say!("Insure from {}.", signed(index.into(), 0)),
        None => say!("Never insure."),
    }
    if indices.is_empty() {
        return;
    }
    let row = |IndexPlay { hand, up, index, below, from, worth }: &IndexPlay| {
        [
            format!("{hand} against {up}"),
            signed((*index).into(), 0),
            below.to_string(),
            from.to_string(),
            format!("{worth:.4}"),
        ]
    };
    let heading = ["Hand", "Index", "Below it", "From it", "Worth"].map(String::from);
    columns(std::iter::once(heading).chain(indices.iter().map(row))).iter().for_each(|line| say!("{line}"));
    say!("Worth is in units for 100 rounds, betting 1 to 8 units by the count.");
    say!("Where a hand has several, decide on surrender first, then split, then double.");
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
