//! Running cached statements, and reading their columns.

use rusqlite::types::Type;
use rusqlite::{Connection, Error, OptionalExtension, Params, Result, Row};
use serde::de::DeserializeOwned;

pub(super) fn run(db: &Connection, sql: &str, values: impl Params) -> Result<()> {
    db.prepare_cached(sql)?.execute(values).map(drop)
}

pub(super) fn all<T>(
    db: &Connection,
    sql: &str,
    values: impl Params,
    read: impl FnMut(&Row) -> Result<T>,
) -> Result<Vec<T>> {
    db.prepare_cached(sql)?.query_map(values, read)?.collect()
}

pub(super) fn one<T>(
    db: &Connection,
    sql: &str,
    values: impl Params,
    read: impl FnOnce(&Row) -> Result<T>,
) -> Result<Option<T>> {
    db.prepare_cached(sql)?.query_row(values, read).optional()
}

/// A text column, as the type that it spells.
pub(super) fn parsed<T: DeserializeOwned>(row: &Row, column: usize) -> Result<T> {
    serde_json::from_value(row.get::<_, Option<String>>(column)?.into()).map_err(unreadable(column))
}

pub(super) fn unreadable(column: usize) -> impl FnOnce(serde_json::Error) -> Error {
    move |why| Error::FromSqlConversionFailure(column, Type::Text, why.into())
}
