//! Checking the store, and closing it.

use async_trait::async_trait;
use rusqlite::Connection;

use super::SqliteStore;
use super::executor::{Executor, run};
use super::writer::{Job, Write};
use crate::store::{Health, Result};

#[async_trait]
impl Health for SqliteStore {
    async fn check(&self) -> Result<()> {
        self.last_write.check(async { self.write(Write::Probe).await.map(drop) }).await
    }

    async fn compact(&self) -> Result<bool> {
        self.ask_writer(Job::Compact).await
    }

    async fn close(&self) {
        // The last connection to close folds the WAL into the file, and that should be the writer.
        self.readers.close();
        let _ = self.ask_writer(Job::Close).await;
    }
}

/// More than any one move writes, so that a nearly full disk does not pass for healthy.
const PROBE_BYTES: u32 = 64 * 1024;

pub(super) fn write_probe(db: &Connection) -> rusqlite::Result<()> {
    run(db, "REPLACE INTO probe VALUES (1, randomblob(?))", [PROBE_BYTES])
}
