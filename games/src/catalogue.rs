//! The games on offer, and their presets.

use cardroom_protocol::{GameKind, Overrides, PresetInfo, Refusal, Rules, ascii_form, did_you_mean, quoted};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::stored::UnreadableData;
use crate::table::{Game, Recalled};
use crate::{blackjack, cows_and_bulls, duel, video_poker};

const GAMES: &[Entry] = &[blackjack::ENTRY, duel::ENTRY, video_poker::ENTRY, cows_and_bulls::ENTRY];

/// Makes a game from one of its presets, the rules to override and a stack.
type Open = fn(&str, &Overrides, &[String]) -> Result<Box<dyn Game>, Refusal>;
type Restore = fn(&RawValue) -> Result<Box<dyn Game>, UnreadableData>;

/// What can be asked of a game without a table.
pub(crate) struct Entry {
    pub kind: GameKind,
    pub presets: fn() -> Vec<PresetInfo>,
    pub open: Open,
    /// Reads what `Game::save` wrote.
    pub restore: Restore,
    /// Reads the game's part of a finished round's record.
    pub recall: fn(&RawValue) -> Result<Recalled, UnreadableData>,
}

/// Everything that a table can be made from.
pub fn presets() -> Vec<PresetInfo> {
    GAMES.iter().flat_map(|game| (game.presets)()).collect()
}

pub(crate) fn entry(kind: GameKind) -> &'static Entry {
    GAMES.iter().find(|game| game.kind == kind).expect("every kind of game is in the catalogue")
}

/// Finds a preset by its name, in any case.
pub fn preset(name: &str) -> Result<PresetInfo, Refusal> {
    let all = presets();
    if let Some(found) = all.iter().find(|info| info.preset.eq_ignore_ascii_case(&ascii_form(name.trim()))) {
        return Ok(found.clone());
    }
    let names: Vec<_> = all.iter().map(|info| info.preset.as_str()).collect();
    Err(Refusal::bad_value(format!(
        "There is no preset {}.{} The presets are {}.",
        quoted(name),
        did_you_mean(name, names.iter().copied()),
        names.join(", ")
    )))
}

/// Those of these rules that are not as this preset has them.
pub(crate) fn changed_rules(preset_name: &str, rules: &Rules) -> Overrides {
    let by_name = |rules: &Rules| match serde_json::to_value(rules) {
        Ok(Value::Object(by_name)) => by_name,
        _ => unreachable!("rules serialise as an object"),
    };
    let usual = preset(preset_name).map(|preset| by_name(&preset.rules)).unwrap_or_default();
    by_name(rules).into_iter().filter(|(name, value)| usual.get(name) != Some(value)).collect()
}
