//! The rules that every table has.

use std::time::Duration;

use crate::derives::*;

/// Rule names and the values that replace a preset's.
pub type Overrides = serde_json::Map<String, serde_json::Value>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TableRules {
    /// How many can play. Anyone else may watch.
    pub seats: u32,
    /// Time to act; null for none.
    pub turn_seconds: Option<u32>,
    /// The pause before a step that nobody asked for, such as a redeal.
    pub pace_ms: u32,
    /// Whether players may ask for advice.
    pub advice: bool,
    pub chat: bool,
}

impl TableRules {
    pub fn turn(&self) -> Option<Duration> {
        self.turn_seconds.map(|seconds| Duration::from_secs(seconds.into()))
    }

    pub fn pace(&self) -> Duration {
        Duration::from_millis(self.pace_ms.into())
    }
}
