//! Running statements on a SQLite database, on disk or in memory, and reading their columns.

use cardroom_protocol::TableCode;
use rusqlite::types::{FromSql, Type};
use rusqlite::{Connection, Error, Params, Row};
use serde::de::DeserializeOwned;

use super::writer::Write;
use crate::ids::NodeId;
use crate::store::{Journal, Result};

/// A statement's values, which may go to another thread and be used again.
pub(super) trait Values: Params + Clone + Send + 'static {}

impl<T: Params + Clone + Send + 'static> Values for T {}

/// Whatever has this has all of the store's traits but `Health`.
pub(super) trait Executor: Send + Sync {
    fn select<T: Send + 'static>(
        &self,
        sql: &'static str,
        values: impl Values,
        read: fn(&Row) -> rusqlite::Result<T>,
    ) -> impl Future<Output = Result<Vec<T>>> + Send;
    fn write(&self, write: Write) -> impl Future<Output = Result<bool>> + Send;
    /// As `Journals::load`.
    fn journal(&self, table: TableCode) -> impl Future<Output = Result<Option<Journal>>> + Send;

    /// One node alone uses a file, so it has no claims to keep.
    fn release_claim(
        &self,
        _: TableCode,
        _epoch: u64,
        _to: Option<NodeId>,
    ) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }

    /// As `Journals::erase_table`.
    fn erase(&self, table: TableCode, _epoch: u64) -> impl Future<Output = Result<bool>> + Send {
        self.write(Write::Erase(table))
    }

    /// As `Journals::term`.
    fn lease_term(&self) -> Option<u64> {
        Some(0)
    }

    /// Returns whether it changed any row.
    fn update(&self, sql: &'static str, values: impl Values) -> impl Future<Output = Result<bool>> + Send {
        self.write(Write::rows(move |db| Ok(db.prepare_cached(sql)?.execute(values.clone())? > 0)))
    }
}

pub(super) fn run(db: &Connection, sql: &str, values: impl Params) -> rusqlite::Result<()> {
    db.prepare_cached(sql)?.execute(values).map(drop)
}

pub(super) fn all<T>(
    db: &Connection,
    sql: &str,
    values: impl Params,
    read: fn(&Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    db.prepare_cached(sql)?.query_map(values, read)?.collect()
}

pub(super) fn first_column<T: FromSql>(row: &Row) -> rusqlite::Result<T> {
    row.get(0)
}

/// A text column, as the type that it spells.
pub(super) fn parsed<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_value(row.get::<_, Option<String>>(column)?.into()).map_err(unreadable(column))
}

pub(super) fn unreadable(column: usize) -> impl FnOnce(serde_json::Error) -> Error {
    move |why| Error::FromSqlConversionFailure(column, Type::Text, why.into())
}
