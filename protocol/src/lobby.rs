//! How presets, public tables and a player's own tables are listed.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::{Chips, Drill, GameKind, Name, Overrides, Rules, TableCode, TableName};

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
    /// Present if it plays matches.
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

/// A page of one player's tables, the latest used first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct YourTables {
    pub tables: Vec<YourTable>,
    /// The `after` that gets the next page; null on the last.
    pub next: Option<u32>,
    /// These are the hidden ones.
    pub hidden: bool,
    /// Whether this player has hidden any.
    pub has_hidden: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct YourTable {
    pub table: TableCode,
    /// When this player last came or played, to within a minute, in milliseconds since 1970. Null if unknown.
    pub visited_at_ms: Option<u64>,
    /// Null if the table cannot be read just now.
    pub summary: Option<TableSummary>,
}

/// A table as it stands, for one player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TableSummary {
    pub name: Option<TableName>,
    pub game: GameKind,
    pub preset: String,
    pub drill: Option<Drill>,
    pub private: bool,
    pub seats: u32,
    /// Null unless it plays matches.
    pub stage: Option<Stage>,
    /// This player created it.
    pub host: bool,
    /// This player holds a seat.
    pub seated: bool,
    /// This player has had a seat. A host who has not goes back with `watch`.
    pub has_sat: bool,
    /// With any stake. Null without one, in an arena, and between matches.
    pub bank: Option<Chips>,
    /// Up to four others who have sat there, or at a standing table who were in this player's last round.
    pub people: Vec<Name>,
    /// There were more than those.
    pub more_people: bool,
}
