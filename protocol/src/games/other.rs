//! A game's parts as plain JSON. They carry a game that exists only in a test, and hold a `rules` or a `you`, which
//! does not say whose it is, until the `game` beside it has been read.

use serde::{Deserialize, Serialize};

use crate::{PlainSeat, TableRules, TableView};

pub type Fields = serde_json::Map<String, serde_json::Value>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OtherRules {
    #[serde(flatten)]
    pub table: TableRules,
    #[serde(flatten)]
    pub own: Fields,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OtherView {
    #[serde(flatten)]
    pub table: TableView,
    pub seats: Vec<PlainSeat>,
    #[serde(flatten)]
    pub own: Fields,
}
