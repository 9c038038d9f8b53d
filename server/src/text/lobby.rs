//! The lists of presets, public tables and a player's own tables.

use std::time::Duration;

use cardroom_games::Moment;
use cardroom_protocol::{Listing, PresetInfo, Stage, TableCode, TableSummary, Tables, YourTable, YourTables};
use itertools::Itertools;
use serde_json::Value;

use super::{columns, counted, headed, listed};

const UNITS: [(u64, &str); 3] = [(24 * 60 * 60, "day"), (60 * 60, "hour"), (60, "minute")];

pub(super) fn tables(page: &Tables) -> Vec<String> {
    let Some(Listing { table, .. }) = page.tables.first() else {
        return vec!["There are no more tables.".into()];
    };
    let mut lines = headed("Open tables:".into(), page.tables.iter().map(row));
    lines.extend(page.next.map(|next| format!("For more: tables {next}")));
    lines
        .push(format!("Type name NAME to pick a name, join {table} to sit down, or presets for more games."));
    lines
}

fn row(listing: &Listing) -> [String; 7] {
    let Listing { table, name, preset, players, seats, .. } = listing;
    let state = match listing.stage {
        _ if listing.locked => "locked",
        Some(Stage::Waiting) => "waiting for players",
        Some(Stage::UnderWay) => "under way: watch it",
        Some(Stage::Over) => "between matches",
        None => "",
    };
    let name = name.as_ref().map(|name| format!("\"{name}\"")).unwrap_or_default();
    let taken = format!("{players} of {seats} seats taken");
    let bets = listing.min_bet.map(|min| format!("bets from {min}")).unwrap_or_default();
    let rules = listing.changed_rules.iter().map(|(name, value)| rule(name, value)).join(" ");
    [table.to_string(), name, preset.clone(), taken, bets, state.into(), rules]
}

/// As `create` takes it.
pub(super) fn rule(name: &str, value: &Value) -> String {
    match value {
        Value::String(word) => format!("{name}={word}"),
        Value::Bool(on) => format!("{name}={}", if *on { "yes" } else { "no" }),
        Value::Null => format!("{name}=none"),
        number => format!("{name}={number}"),
    }
}

pub(super) fn presets(presets: &[PresetInfo]) -> Vec<String> {
    let mut lines = columns(presets.iter().map(|info| [info.preset.clone(), info.summary.clone()]));
    lines.push("Type play PRESET to sit down, or create PRESET to host a table.".into());
    lines
}

pub(super) fn your_tables(page: &YourTables, now: Moment) -> Vec<String> {
    let (which, word) = if page.hidden { ("hidden tables", "mine hidden") } else { ("tables", "mine") };
    let heading = match page.tables.first() {
        None if page.next.is_some() => "These tables are closed to you.".into(),
        None => {
            format!("You have no {which} to list. Type play PRESET to sit down, or presets for the games.")
        }
        Some(_) => format!("Your {which}:"),
    };
    let mut lines = headed(heading, page.tables.iter().map(|entry| your_row(entry, now)));
    lines.extend(page.next.map(|next| format!("For more: {word} {next}")));
    lines.extend(
        (page.has_hidden && !page.hidden).then(|| "For those that you have hidden: mine hidden".into()),
    );
    lines.extend(page.tables.first().map(|YourTable { table, summary, .. }| {
        let enter = if summary.as_ref().is_none_or(|it| it.has_sat) { "join" } else { "watch" };
        let tidy =
            if page.hidden { "unhide CODE lists one again" } else { "hide CODE takes one off this list" };
        format!("Typing {tidy}. To carry on where you were: {enter} {table}")
    }));
    lines
}

fn your_row(entry: &YourTable, now: Moment) -> [String; 6] {
    let table = entry.table.to_string();
    let when = entry.visited_at_ms.map(|at| ago(now.since(Moment(at)))).unwrap_or_default();
    let Some(summary) = &entry.summary else {
        return [&table, "", "", "cannot be read just now", &when, ""].map(String::from);
    };
    let name = summary.name.as_ref().map(|name| format!("\"{name}\"")).unwrap_or_default();
    let game = format!("{}{}", summary.preset, if summary.drill.is_some() { " drill" } else { "" });
    [table, name, game, state(summary), when, people(summary)]
}

fn state(summary: &TableSummary) -> String {
    let stage = summary.stage.map(|stage| match stage {
        Stage::Waiting => "waiting for players",
        Stage::UnderWay if summary.seated => "unfinished",
        Stage::UnderWay => "under way",
        Stage::Over => "finished",
    });
    let hosting = (!summary.has_sat).then_some("you host");
    let bank = summary.bank.map(|bank| format!("bank {bank}"));
    [hosting, bank.as_deref(), stage].into_iter().flatten().join(", ")
}

fn people(summary: &TableSummary) -> String {
    let names = summary.people.iter().map(|name| name.as_str());
    let names: Vec<_> = names.chain(summary.more_people.then_some("others")).collect();
    if names.is_empty() { String::new() } else { format!("with {}", listed(names, "and")) }
}

pub(super) fn ago(time: Duration) -> String {
    let largest = UNITS.iter().find(|&&(seconds, _)| time.as_secs() >= seconds);
    largest.map_or("just now".into(), |(seconds, unit)| {
        format!("{} ago", counted(time.as_secs() / seconds, unit))
    })
}

pub(super) fn hidden(table: TableCode, hidden: bool) -> String {
    if hidden {
        format!(
            "{table} is hidden until you play there again. Any bank is kept. To undo that: unhide {table}"
        )
    } else {
        format!("{table} is back among your tables.")
    }
}
