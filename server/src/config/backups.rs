//! `[backups]`: the copies that the server takes of its SQLite store.

use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;

use super::values::{interval, whole};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct BackupSchedule {
    /// From the data folder, unless it is absolute.
    pub folder: PathBuf,
    #[serde(deserialize_with = "interval")]
    pub every: Duration,
    /// 0 takes none.
    #[serde(deserialize_with = "whole::<0, 10_000, _>")]
    pub keep: usize,
}

impl Default for BackupSchedule {
    fn default() -> Self {
        Self { folder: "backups".into(), every: Duration::from_secs(24 * 60 * 60), keep: 7 }
    }
}
