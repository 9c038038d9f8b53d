//! Copies a SQLite store into an empty PostgreSQL database, in one transaction.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rusqlite::types::ValueRef;
use serde_json::{Map, Value};
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use super::connection::Connector;
use super::restore_detection::inherit_restore;
use super::schema;
use crate::store::sqlite::OfflineDatabase;

const BYTES_A_STATEMENT: usize = 4 << 20;
/// The columns that hold a hash. Every other blob is a UUID.
const HASHES: [&str; 2] = ["hash", "code_hash"];

/// Each PostgreSQL table, and the SQLite query for its rows. No node has the id 0, so any may take a table.
const COPIES: [(&str, &str); 16] = [
    ("tables", "SELECT * FROM tables"),
    ("owners", "SELECT code, 0 AS node, 0 AS epoch, 0 AS handed_over FROM tables"),
    (
        "steps",
        "SELECT code, seq, facts FROM parked
         UNION SELECT code, log.seq, facts FROM log JOIN tables USING (code) WHERE log.seq > tables.seq",
    ),
    ("rounds", "SELECT * FROM rounds"),
    ("accounts", "SELECT * FROM accounts"),
    ("visits", "SELECT * FROM visits"),
    ("players", "SELECT * FROM players"),
    ("tokens", "SELECT * FROM tokens"),
    ("links", "SELECT * FROM links"),
    ("tallies", "SELECT * FROM tallies"),
    ("plans", "SELECT * FROM plans"),
    ("listings", "SELECT * FROM listings"),
    ("sanctions", "SELECT * FROM sanctions"),
    ("clubs", "SELECT * FROM clubs"),
    ("memberships", "SELECT * FROM memberships"),
    ("club_records", "SELECT * FROM club_records"),
];

/// Returns how many rows each table got.
pub(crate) async fn import(folder: &Path, url: &str) -> Result<Vec<(&'static str, u64)>> {
    let source = OfflineDatabase::open(folder)?;
    let (mut db, _) = schema::prepare(&Connector::from_url(url)?).await?;
    let mut transaction = db.begin().await?;
    sqlx::raw_sql("LOCK nodes, tables, players").execute(&mut *transaction).await?;
    let sql =
        "SELECT EXISTS (SELECT FROM tables) OR EXISTS (SELECT FROM players) OR EXISTS (SELECT FROM nodes)";
    let is_used: bool = sqlx::query_scalar(sql).fetch_one(&mut *transaction).await?;
    ensure!(!is_used, "a cardroom has already used that database, so nothing was copied. Give an empty one");
    let mut counts = Vec::new();
    for (table, query) in COPIES {
        let copied = copy(&source.db, query, &mut transaction, table).await;
        counts.push((
            table,
            copied.with_context(|| format!("cannot copy the {table}, so nothing was copied"))?,
        ));
    }
    let sql = "SELECT setval(pg_get_serial_sequence('accounts', 'id'), max(id)) FROM accounts;
        SELECT setval(pg_get_serial_sequence('visits', 'id'), max(id)) FROM visits; ANALYZE tables, owners";
    sqlx::raw_sql(sql).execute(&mut *transaction).await?;
    inherit_restore(&mut transaction, source.restore).await?;
    transaction.commit().await?;
    Ok(counts)
}

async fn copy(source: &rusqlite::Connection, query: &str, db: &mut PgConnection, table: &str) -> Result<u64> {
    let mut query = source.prepare(query)?;
    let columns: Vec<String> = query.column_names().map(String::from).collect();
    let (mut rows, mut count) = (query.query([])?, 0);
    loop {
        let (mut page, mut bytes) = (Vec::new(), 0);
        while bytes < BYTES_A_STATEMENT
            && let Some(row) = rows.next()?
        {
            let cell =
                |(at, column): (usize, &String)| Ok((column.clone(), as_json(column, row.get_ref(at)?)?));
            let row = Value::Object(columns.iter().enumerate().map(cell).collect::<Result<Map<_, _>>>()?)
                .to_string();
            bytes += row.len();
            page.push(row);
        }
        if page.is_empty() {
            return Ok(count);
        }
        let sql = format!(
            "INSERT INTO {table} SELECT * FROM json_populate_recordset(NULL::{table}, $1::text::json)"
        );
        let insert = sqlx::query(AssertSqlSafe(sql)).bind(format!("[{}]", page.join(",")));
        count += insert.execute(&mut *db).await?.rows_affected();
    }
}

fn as_json(column: &str, value: ValueRef) -> Result<Value> {
    Ok(match value {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) => number.into(),
        ValueRef::Text(text) => str::from_utf8(text)?.into(),
        ValueRef::Blob(bytes) if HASHES.contains(&column) => format!("\\x{}", hex::encode(bytes)).into(),
        ValueRef::Blob(bytes) => hex::encode(bytes).into(),
    })
}
