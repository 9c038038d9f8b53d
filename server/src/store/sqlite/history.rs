//! A table's ranking and finished rounds.

use std::ops::Range;

use async_trait::async_trait;
use cardroom_protocol::{PlayerId, TableCode};
use rusqlite::params;

use super::SqliteStore;
use super::statements::{all, one};
use crate::store::{Detail, History, Result};

#[async_trait]
impl History for SqliteStore {
    async fn ranking(&self, table: TableCode, skip: u32, limit: usize) -> Result<Vec<String>> {
        let sql = "SELECT account FROM accounts WHERE code = ? ORDER BY merit DESC, player LIMIT ? OFFSET ?";
        self.readers
            .read(move |db| all(db, sql, params![table.as_str(), limit, skip], |row| row.get(0)))
            .await
    }

    async fn count_ahead(&self, table: TableCode, merit: i64, player: PlayerId) -> Result<u32> {
        let sql =
            "SELECT count(*) FROM accounts WHERE code = ?1 AND merit >= ?2 AND (merit > ?2 OR player < ?3)";
        self.readers
            .read(move |db| {
                db.prepare_cached(sql)?.query_row(params![table.as_str(), merit, player.0], |row| row.get(0))
            })
            .await
    }

    async fn rounds(
        &self,
        table: TableCode,
        numbers: Range<u64>,
        limit: usize,
        detail: Detail,
    ) -> Result<Vec<String>> {
        let sql = "SELECT iif(? AND brief NOT NULL, brief, record) FROM rounds
        WHERE code = ? AND round >= ? AND round < ? ORDER BY round DESC LIMIT ?";
        let [start, end] =
            [numbers.start, numbers.end].map(|number| i64::try_from(number).unwrap_or(i64::MAX));
        self.readers
            .read(move |db| {
                all(db, sql, params![detail == Detail::Brief, table.as_str(), start, end, limit], |row| {
                    row.get(0)
                })
            })
            .await
    }

    async fn oldest_round(&self, table: TableCode) -> Result<Option<u64>> {
        let sql = "SELECT round FROM rounds WHERE code = ? ORDER BY round LIMIT 1";
        self.readers.read(move |db| one(db, sql, [table.as_str()], |row| row.get(0))).await
    }
}
