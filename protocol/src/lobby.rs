//! How tables and presets are listed.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::{Chips, GameKind, Overrides, Rules, TableCode, TableName};

/// Where a table that plays matches has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Waiting,
    /// It takes only watchers.
    UnderWay,
    Over,
}

/// A page of public tables: the standing ones first, then by code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tables {
    pub tables: Vec<Listing>,
    /// The `after` that gets the next page; null on the last.
    pub next: Option<TableCode>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Listing {
    pub table: TableCode,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<TableName>,
    pub game: GameKind,
    pub preset: String,
    pub standing: bool,
    pub seats: u32,
    /// How many seats are taken.
    pub players: u32,
    /// How many of those players are connected.
    pub present: u32,
    pub locked: bool,
    pub min_bet: Option<Chips>,
    /// Present for a duel or an arena.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<Stage>,
    /// The rules that differ from the preset's, as they are at this table.
    #[serde(default, skip_serializing_if = "Overrides::is_empty")]
    pub changed_rules: Overrides,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PresetInfo {
    pub preset: String,
    pub game: GameKind,
    /// One sentence.
    pub summary: String,
    pub rules: Rules,
}

impl PresetInfo {
    /// Reads each one's `rules` as those of its `game`.
    pub(crate) fn read_all<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<Self>, D::Error> {
        let mut presets = Vec::<Self>::deserialize(json)?;
        presets.iter_mut().try_for_each(|info| info.rules.read_as(info.game)).map_err(de::Error::custom)?;
        Ok(presets)
    }
}
