//! The lists of tables and presets.

use cardroom_protocol::{About, Event, Listing, PresetInfo, Stage, Tables, Update};
use serde_json::Value;

use super::columns::columns;
use super::games::text_of;

pub(super) fn tables(page: &Tables) -> Vec<String> {
    let Some(first) = page.tables.first() else { return vec!["There are no more tables.".into()] };
    let mut lines = vec!["Open tables:".into()];
    lines.extend(columns(page.tables.iter().map(row)));
    lines.extend(page.next.map(|next| format!("For more: tables {next}")));
    lines.push(format!(
        "Type name NAME to pick a name, join {} to sit down, or presets for more games.",
        first.table
    ));
    lines
}

fn row(listing: &Listing) -> [String; 7] {
    [
        listing.table.to_string(),
        listing.name.as_ref().map(|name| format!("\"{name}\"")).unwrap_or_default(),
        listing.preset.clone(),
        format!("{} of {} seats taken", listing.players, listing.seats),
        listing.min_bet.map(|min| format!("bets from {min}")).unwrap_or_default(),
        match listing.stage {
            _ if listing.locked => "locked",
            Some(Stage::Waiting) => "waiting for players",
            Some(Stage::UnderWay) => "under way: watch it",
            Some(Stage::Over) => "between matches",
            None => "",
        }
        .into(),
        listing.changed_rules.iter().map(|(name, value)| rule(name, value)).collect::<Vec<_>>().join(" "),
    ]
}

/// For someone who arrives at a game of their own that had already begun.
pub(super) fn way_to_a_new_game(update: &Update, about: &About) -> Option<String> {
    let has_just_sat = update.events.iter().any(|event| matches!(event, Event::Joined { .. }));
    let table = update.view.table();
    let is_in_match = text_of(&update.view).is_in_match().map(|is_on| is_on && !has_just_sat);
    let had_begun = is_in_match.unwrap_or(about.rules.table().seats == 1 && table.round > 0);
    (had_begun && update.you.seat.is_some() && !table.stacked)
        .then(|| format!("You carry on where you left off. For a new game: play {} new", about.preset))
}

/// As `create` takes it.
fn rule(name: &str, value: &Value) -> String {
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
