//! The store on bundled SQLite: one file in the data folder, in WAL mode, synced at every commit.

mod clubs;
mod erasure;
mod executor;
mod expiry;
#[expect(clippy::disallowed_methods, reason = "it is behind the seam")]
mod files;
mod health;
mod history;
#[cfg(test)]
pub(super) mod in_memory;
mod journals;
mod listings;
mod plans;
mod players;
#[expect(clippy::disallowed_methods, reason = "it is behind the seam")]
mod readers;
mod sanctions;
mod schema;
mod search;
#[cfg(test)]
#[expect(clippy::disallowed_methods, reason = "the database runs outside every node")]
pub(super) mod simulated;
mod tallies;
#[cfg(test)]
#[expect(clippy::disallowed_methods, reason = "it tests the real store")]
mod tests;
mod visits;
#[expect(clippy::disallowed_methods, reason = "it is behind the seam")]
mod writer;

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use cardroom_protocol::TableCode;
use executor::{Executor, Values, all};
use files::LockedFolder;
pub(super) use files::OfflineDatabase;
pub(crate) use files::backup::{back_up, back_up_to_stream};
pub(crate) use files::backup_folder::{BackupCopy, BackupFolder, BackupKind};
pub(crate) use files::create_private_folder;
pub(crate) use files::restore::restore;
use readers::Readers;
use rusqlite::Row;
use tokio::sync::oneshot;
use tokio::time::timeout;
use writer::{Job, Queue, Reply, Write, Writer};

use super::last_write::LastWrite;
use super::{Journal, Result, StoreError, TIMEOUT};

/// About 50 MB: room for 2,500 busy tables to go from one snapshot to the next.
const LOG_WINDOW_ROWS: i64 = 250_000;
const STATEMENTS_CACHED: usize = 64;

pub(crate) struct SqliteStore {
    queue: Arc<Queue>,
    last_write: Arc<LastWrite>,
    readers: Readers,
}

impl SqliteStore {
    /// Creates the folder and its database if need be.
    pub(crate) fn open(folder: &Path) -> anyhow::Result<Self> {
        Self::open_beside(&BackupFolder::new(folder, &Default::default()))
    }

    /// The same, for a store whose copy before a migration goes elsewhere.
    pub(crate) fn open_beside(backups: &BackupFolder) -> anyhow::Result<Self> {
        Self::open_with(backups, LOG_WINDOW_ROWS)
    }

    fn open_with(backups: &BackupFolder, log_window_rows: i64) -> anyhow::Result<Self> {
        let path = &backups.data;
        let folder = LockedFolder::claim(path)?;
        let unreadable = || format!("cannot read {}", folder.database().display());
        let writer = Writer::new(folder.open(backups)?, path, log_window_rows).with_context(unreadable)?;
        let readers = Readers::open(&folder.database()).with_context(unreadable)?;
        let store = Self { queue: Arc::default(), last_write: Arc::default(), readers };
        let (queue, last_write) = (store.queue.clone(), store.last_write.clone());
        std::thread::Builder::new().name("store".into()).spawn(move || {
            let closed = writer.run(&queue, &last_write);
            drop(folder);
            let _ = closed.map(|reply| reply.send(Ok(())));
        })?;
        Ok(store)
    }

    async fn ask_writer<T>(&self, job: impl FnOnce(Reply<T>) -> Job) -> Result<T> {
        let (reply, mut answer) = oneshot::channel();
        let number = self.queue.push(job(reply));
        if let Ok(Ok(outcome)) = timeout(TIMEOUT, &mut answer).await {
            return outcome;
        }
        let error = if self.queue.withdraw(number) {
            StoreError::Failed(timed_out())
        } else {
            StoreError::Unknown(timed_out())
        };
        self.last_write.record(Err(&error));
        Err(error)
    }
}

impl Executor for SqliteStore {
    async fn select<T: Send + 'static>(
        &self,
        sql: &'static str,
        values: impl Values,
        read: fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        self.readers.read(move |db| all(db, sql, values, read)).await
    }

    async fn write(&self, write: Write) -> Result<bool> {
        self.ask_writer(|reply| Job::Write(write, reply)).await
    }

    async fn journal(&self, table: TableCode) -> Result<Option<Journal>> {
        self.ask_writer(|reply| Job::Load(table, reply)).await.map_err(StoreError::without_doubt)
    }
}

impl Drop for SqliteStore {
    fn drop(&mut self) {
        self.queue.abandon();
    }
}

fn timed_out() -> String {
    format!("the disk did not answer within {TIMEOUT:?}")
}

fn failed(error: rusqlite::Error) -> StoreError {
    StoreError::Failed(error.to_string())
}
