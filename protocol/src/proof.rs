//! The record that lets anyone redo a round's draws.

use std::str::FromStr;

use crate::derives::*;
use crate::{Card, Refusal, TableCode, string_type};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Proof {
    /// In a duplicate stage: a code that all of its tables deal under.
    pub table: TableCode,
    /// Present in a duplicate stage: the table that these cards were drawn at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played_at: Option<TableCode>,
    pub round: u64,
    /// The SHA-256 that was shown before the round, in hex.
    pub commit: String,
    /// The server's 32 bytes, in hex.
    pub seed: String,
    /// The players' seeds, in seat order.
    pub seeds: Vec<PlayerSeed>,
    #[serde(flatten)]
    pub drawn: Drawn,
}

/// What was drawn from, and what came out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Drawn {
    Cards {
        decks: u8,
        /// One digit for each of `2c 2d 2h 2s 3c … As`: how many were left before the round.
        shoe: String,
        cards: Vec<Card>,
    },
    Secret {
        leading_zero: bool,
        secret: String,
    },
}

/// A player's own contribution to a round's draws.
#[derive(Clone, PartialEq, Eq)]
pub struct PlayerSeed(String);

impl PlayerSeed {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for PlayerSeed {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text = crate::ascii_form(text);
        if (1..=64).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            Ok(Self(text))
        } else {
            Err(Refusal::bad_value("A seed is 1 to 64 characters of A-Z, a-z and 0-9."))
        }
    }
}

string_type!(PlayerSeed, "pattern": "^[A-Za-z0-9]{1,64}$");
