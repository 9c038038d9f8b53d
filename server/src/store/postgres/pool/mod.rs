//! A few connections to PostgreSQL, each of which is thrown away once it fails or has been silent for `TIMEOUT`.
//!
//! sqlx's own pool pings a connection that is given back, with no time limit, so one that falls silent is lost to it
//! for good.

mod slots;
#[cfg(all(test, feature = "service-tests"))]
mod tests;

use serde::de::DeserializeOwned;
use serde_json::Value;
use slots::Slots;
use sqlx::postgres::{PgArguments, PgRow};
use sqlx::{FromRow, PgConnection, Postgres};
use tokio::time::{Instant, timeout_at};

use super::connection::Connector;
use super::{timed_out, unreadable};
use crate::store::{Result, StoreError, TIMEOUT};

pub(super) type Query<'a> = sqlx::query::Query<'a, Postgres, PgArguments>;

pub(super) struct Pool {
    slots: Slots,
}

impl Pool {
    pub(super) fn new(connector: &Connector, most: usize) -> Self {
        Self { slots: Slots::new(connector, most) }
    }

    /// Gives up after `TIMEOUT` in all. An error is `Unknown` only if a write may have been committed.
    pub(super) async fn run<T>(
        &self,
        statement: impl AsyncFnOnce(&mut PgConnection) -> sqlx::Result<T>,
    ) -> Result<T> {
        let give_up_at = Instant::now() + TIMEOUT;
        let lent = timeout_at(give_up_at, self.slots.lend()).await;
        let mut loan = lent.unwrap_or_else(|_| Err(timed_out())).map_err(StoreError::Failed)?;
        let outcome = timeout_at(give_up_at, statement(loan.db()))
            .await
            .map_err(|_| StoreError::Unknown(timed_out()))?;
        match outcome {
            Ok(_) => loan.give_back(),
            Err(_) => loan.discard(),
        }
        outcome.map_err(after_sending)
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
