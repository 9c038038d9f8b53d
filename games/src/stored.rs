//! The envelope of everything that is stored: `[VERSION, body]`, as JSON.
//!
//! A field may be added to a stored type if it has a default. Any other change raises `VERSION`, and `read`
//! then converts the older bodies. Each `tests/stored.txt` pins the JSON.
//!
//! No struct of the protocol decides its own stored form, so the wire can change without it. One that is kept as it
//! is, such as a game's rules, is written through a `serde(remote)` twin, which stops compiling if the two differ.
//! Values with one fixed text form, such as a card or an enum of plain words, are stored as they are sent.

use cardroom_protocol::{
    Chips, CountSystem, Counting, GameKind, IndexSet, Listing, Overrides, Ramp, Stage, TableCode, TableName,
    TableRules,
};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub(crate) const VERSION: u32 = 1;

/// Stored data that this version cannot use. It never quotes the data, which holds seeds and hidden cards.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum UnreadableData {
    #[error("it was written by a newer cardroom (format {0}; this one reads up to {VERSION})")]
    Newer(u32),
    #[error("it is damaged: {0}")]
    Damaged(String),
}

impl From<serde_json::Error> for UnreadableData {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(format!("{:?} error at byte {}", error.classify(), error.column()))
    }
}

pub(crate) fn write(body: &impl Serialize) -> String {
    serde_json::to_string(&(VERSION, body)).expect("stored types serialise")
}

pub(crate) fn read<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, UnreadableData> {
    match serde_json::from_str::<(u32, &RawValue)>(text)? {
        (VERSION, body) => Ok(serde_json::from_str(body.get())?),
        (version, _) => Err(UnreadableData::Newer(version)),
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "TableRules")]
pub(crate) struct StoredTableRules {
    seats: u32,
    turn_seconds: Option<u32>,
    pace_ms: u32,
    advice: bool,
    chat: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredCounting(#[serde(with = "CountingFields")] pub Counting);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Counting")]
struct CountingFields {
    system: CountSystem,
    indices: IndexSet,
    ramp: Option<Ramp>,
}

/// A table's line in the lobby, for a store that keeps it by the names of its fields.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Listing")]
pub struct StoredListing {
    table: TableCode,
    name: Option<TableName>,
    game: GameKind,
    preset: String,
    standing: bool,
    seats: u32,
    players: u32,
    present: u32,
    locked: bool,
    min_bet: Option<Chips>,
    stage: Option<Stage>,
    #[serde(default, skip_serializing_if = "Overrides::is_empty")]
    changed_rules: Overrides,
}
