//! A few connections to PostgreSQL, each of which is thrown away the moment that it is in doubt.
//!
//! sqlx's own pool pings a connection that is given back, with no time limit, so one that falls silent is lost to it
//! for good.

use std::time::Duration;

use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde_json::Value;
use sqlx::postgres::{PgArguments, PgRow};
use sqlx::{Connection, FromRow, PgConnection, Postgres};
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout_at};

use super::connection::Connector;
use super::restore_detection::detect_restore;
use super::{timed_out, unreadable};
use crate::store::{Result, StoreError, TIMEOUT};

/// One that has been idle for longer is pinged first, so that a server that has gone is known to have got nothing.
const TRUSTED_FOR: Duration = Duration::from_millis(20);
/// Each statement is planned once, and always to use its index: a plan made while the tables were empty would
/// otherwise outlive that.
const SETTINGS: &str = "SET statement_timeout = 3000; SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off";

pub(super) type Query<'a> = sqlx::query::Query<'a, Postgres, PgArguments>;

pub(super) struct Pool {
    connector: Connector,
    permits: Semaphore,
    idle: Mutex<Vec<(PgConnection, Instant)>>,
}

impl Pool {
    /// They are made as needed.
    pub(super) fn new(connector: &Connector, most: usize) -> Self {
        Self { connector: connector.clone(), permits: Semaphore::new(most), idle: Mutex::default() }
    }

    /// Gives up after `TIMEOUT` in all. An error is `Unknown` only if a write may have been committed.
    pub(super) async fn run<T>(
        &self,
        statement: impl AsyncFnOnce(&mut PgConnection) -> sqlx::Result<T>,
    ) -> Result<T> {
        let give_up_at = Instant::now() + TIMEOUT;
        let taking = async { (self.permits.acquire().await, self.take().await) };
        let (_permit, db) =
            timeout_at(give_up_at, taking).await.map_err(|_| StoreError::Failed(timed_out()))?;
        let mut db = db.map_err(|error| StoreError::Failed(error.to_string()))?;
        let outcome =
            timeout_at(give_up_at, statement(&mut db)).await.map_err(|_| StoreError::Unknown(timed_out()))?;
        let outcome = outcome.map_err(after_sending)?;
        self.idle.lock().push((db, Instant::now()));
        Ok(outcome)
    }

    /// Returns whether it changed any row.
    pub(super) async fn write(&self, query: Query<'_>) -> Result<bool> {
        Ok(self.run(async |db| query.execute(db).await).await?.rows_affected() > 0)
    }

    /// The rows of a statement that may also write.
    pub(super) async fn fetch<T: for<'r> FromRow<'r, PgRow>>(&self, query: Query<'_>) -> Result<Vec<T>> {
        self.run(async |db| query.fetch_all(db).await?.iter().map(T::from_row).collect()).await
    }

    pub(super) async fn read<T: for<'r> FromRow<'r, PgRow>>(&self, query: Query<'_>) -> Result<Vec<T>> {
        self.fetch(query).await.map_err(StoreError::without_doubt)
    }

    pub(super) async fn read_column<T>(&self, query: Query<'_>) -> Result<Vec<T>>
    where
        (T,): for<'r> FromRow<'r, PgRow>,
    {
        Ok(self.read(query).await?.into_iter().map(|(value,)| value).collect())
    }

    /// For a query that finds one row at most.
    pub(super) async fn read_value<T>(&self, query: Query<'_>) -> Result<Option<T>>
    where
        (T,): for<'r> FromRow<'r, PgRow>,
    {
        Ok(self.read_column(query).await?.pop())
    }

    /// For a query whose rows are each a JSON text.
    pub(super) async fn read_json<T: DeserializeOwned>(&self, query: Query<'_>) -> Result<Vec<T>> {
        let parse = |row: String| row.parse::<Value>().and_then(serde_json::from_value).map_err(unreadable);
        self.read_column(query).await?.into_iter().map(parse).collect()
    }

    async fn take(&self) -> sqlx::Result<PgConnection> {
        let idle = self.idle.lock().pop();
        if let Some((mut db, since)) = idle
            && (since.elapsed() < TRUSTED_FOR || db.ping().await.is_ok())
        {
            return Ok(db);
        }
        let mut db = self.connector.connect().await?;
        sqlx::raw_sql(SETTINGS).execute(&mut db).await?;
        // The server may not be the one that the last connection reached.
        detect_restore(&mut db).await?;
        Ok(db)
    }
}

fn after_sending(error: sqlx::Error) -> StoreError {
    // These classes are a lost connection and a server that is going down, either of which can follow the commit.
    let is_refusal =
        |code: &str| code == "57014" || !["08", "57", "58", "XX"].iter().any(|class| code.starts_with(class));
    match error.as_database_error().and_then(|error| error.code()) {
        Some(code) if is_refusal(&code) => StoreError::Failed(error.to_string()),
        _ => StoreError::Unknown(error.to_string()),
    }
}
