//! `[retention]`: how long things are kept. None is for ever.

use std::time::Duration;

use serde::Deserialize;

use super::values::lifetime;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Retention {
    /// Tables that never dealt, and clubs and players who never played, since they were last used.
    #[serde(deserialize_with = "lifetime")]
    pub unplayed: Option<Duration>,
    /// Finished rounds, with their proofs.
    #[serde(deserialize_with = "lifetime")]
    pub history: Option<Duration>,
    /// Players' tables, with their banks and history, since they were last used.
    #[serde(deserialize_with = "lifetime")]
    pub idle_tables: Option<Duration>,
    /// Clubs, with their members and results, since they were last used.
    #[serde(deserialize_with = "lifetime")]
    pub idle_clubs: Option<Duration>,
}

impl Default for Retention {
    fn default() -> Self {
        Self {
            unplayed: Some(Duration::from_secs(30 * 24 * 60 * 60)),
            history: None,
            idle_tables: None,
            idle_clubs: None,
        }
    }
}
