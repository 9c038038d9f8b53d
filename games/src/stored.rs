//! The envelope of everything that is stored: `[VERSION, body]`, as JSON.
//!
//! A field may be added to a stored type if it has a default. Any other change raises `VERSION`, and `read`
//! then converts the older bodies.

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

/// A game's own part of a snapshot or record, which the table carries without looking inside.
pub(crate) fn part(body: &impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(body).expect("stored types serialise")
}
