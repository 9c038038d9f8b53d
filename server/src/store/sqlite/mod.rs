//! The store on bundled SQLite: one file in the data folder, in WAL mode, synced at every commit.

mod expiry;
mod files;
mod health;
mod history;
mod journals;
mod listings;
mod players;
mod readers;
mod sanctions;
mod schema;
mod statements;
mod tallies;
#[cfg(test)]
mod tests;
mod visits;
mod writer;

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use files::DataFolder;
pub(super) use files::OfflineDatabase;
pub(crate) use files::backup::{back_up, back_up_to_stream};
use readers::Readers;
use rusqlite::Connection;
use tokio::sync::oneshot;
use tokio::time::timeout;
use writer::{Job, Queue, Reply, Write, Writer};

use super::last_write::LastWrite;
use super::{Result, StoreError, TIMEOUT};

/// About 50 MB: room for 2,500 busy tables to go from one snapshot to the next.
const LOG_WINDOW_ROWS: i64 = 250_000;

pub(crate) struct SqliteStore {
    queue: Arc<Queue>,
    last_write: Arc<LastWrite>,
    readers: Readers,
}

impl SqliteStore {
    /// Creates the folder and its database if need be.
    pub(crate) fn open(folder: &Path) -> anyhow::Result<Self> {
        Self::open_with(folder, LOG_WINDOW_ROWS)
    }

    fn open_with(path: &Path, log_window_rows: i64) -> anyhow::Result<Self> {
        let folder = DataFolder::claim(path)?;
        let unreadable = || format!("cannot read {}", folder.database().display());
        let writer = Writer::new(folder.open()?, path, log_window_rows).with_context(unreadable)?;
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

    async fn write(&self, write: Write) -> Result<bool> {
        self.ask_writer(|reply| Job::Write(write, reply)).await
    }

    async fn write_rows(
        &self,
        write: impl Fn(&Connection) -> rusqlite::Result<()> + Send + 'static,
    ) -> Result<()> {
        self.write(Write::Rows(Box::new(move |db| write(db).map(|()| true)))).await.map(drop)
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
