//! How the tables at which a player has sat, or that they host, are listed for them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Chips, Drill, GameKind, Name, Stage, TableCode, TableName};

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
    /// With any stake. Null without one, in an arena, and between duels.
    pub bank: Option<Chips>,
    /// Up to four others who have sat there, or at a standing table who were in this player's last round.
    pub people: Vec<Name>,
    /// There were more than those.
    pub more_people: bool,
}
