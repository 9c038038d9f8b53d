//! The game that a player asks for, and what playing alone changes about it.

use anyhow::{Result, ensure};
use cardroom_protocol::{Command, Overrides, TableCode};
use serde_json::Value;

use crate::client::ServerUrl;
use crate::services::Wanted;

const PRESET_ALONE: &str = "classic";

/// From the command line.
#[derive(Default, PartialEq)]
pub(crate) struct GameChoice {
    pub preset: Option<String>,
    pub rules: Overrides,
    pub new: bool,
}

/// Where a session begins.
pub(super) enum Start {
    Table(TableCode),
    /// The command that leads to a game or a club.
    Game(Command),
    /// With nothing asked for: the player's tables, and then this game if alone, or else the lobby.
    Lists(Option<Command>),
}

impl GameChoice {
    /// With no `url` the player is alone.
    pub(super) fn start(self, url: Option<&ServerUrl>) -> Result<Start> {
        let (is_open, is_alone) = (self == Self::default(), url.is_none());
        if let Some(table) = url.and_then(|url| url.table) {
            ensure!(is_open, "give either a table's link or --preset, --rules and --new, not both");
            return Ok(Start::Table(table));
        }
        if let Some(join) = url.and_then(|url| url.club.clone()) {
            ensure!(is_open, "give either a club's link or --preset, --rules and --new, not both");
            return Ok(Start::Game(Command::Club(join)));
        }
        let Self { preset, rules, new } = self;
        let Some(preset) = preset.or(is_alone.then(|| PRESET_ALONE.into())) else {
            ensure!(is_open, "at a server, --rules and --new need a --preset");
            return Ok(Start::Lists(None));
        };
        // Whether the rules hold at a server is for that server to say.
        if is_alone {
            Wanted::of(&preset, rules.clone(), true, new)?;
        }
        let join = Command::Join { table: None, preset: Some(preset), rules, private: false, new };
        let join = if is_alone { alone(join) } else { join };
        Ok(if is_open { Start::Lists(Some(join)) } else { Start::Game(join) })
    }
}

/// Nobody else can come, so a game is private, and one that everyone plays at once waits for no rival and no clock.
pub(super) fn alone(command: Command) -> Command {
    let Command::Join { table, preset, mut rules, new, .. } = command else { return command };
    let found = preset.as_ref().or(table.as_ref()).and_then(|name| cardroom_games::preset(name).ok());
    let Some(found) = found else { return Command::Join { table, preset, rules, private: false, new } };
    if cardroom_games::format(found.game).is_simultaneous {
        for (rule, value) in [("seats", 1.into()), ("turn_seconds", Value::Null), ("advice", true.into())] {
            rules.entry(rule).or_insert(value);
        }
    }
    Command::Join { table: None, preset: Some(found.preset), rules, private: true, new }
}
