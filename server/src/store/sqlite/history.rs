//! A table's ranking and finished rounds.

use std::ops::Range;

use async_trait::async_trait;
use cardroom_protocol::{PlayerId, TableCode};

use super::executor::{Executor, first_column};
use crate::store::{Detail, History, Result, signed};

pub(super) const ROUNDS: &str = "SELECT iif(? AND brief NOT NULL, brief, record) FROM rounds
    WHERE code = ? AND round >= ? AND round < ? ORDER BY round DESC LIMIT ?";

#[async_trait]
impl<E: Executor> History for E {
    async fn ranking(&self, table: TableCode, skip: u32, limit: usize) -> Result<Vec<String>> {
        let sql = "SELECT account FROM accounts WHERE code = ? ORDER BY merit DESC, player LIMIT ? OFFSET ?";
        self.select(sql, (table.to_string(), signed(limit), skip), first_column).await
    }

    async fn count_ahead(&self, table: TableCode, merit: i64, player: PlayerId) -> Result<u32> {
        let sql =
            "SELECT count(*) FROM accounts WHERE code = ?1 AND merit >= ?2 AND (merit > ?2 OR player < ?3)";
        Ok(self.select(sql, (table.to_string(), merit, player.0), first_column).await?.pop().unwrap_or(0))
    }

    async fn rounds(
        &self,
        table: TableCode,
        numbers: Range<u64>,
        limit: usize,
        detail: Detail,
    ) -> Result<Vec<String>> {
        let [start, end] = [numbers.start, numbers.end].map(signed);
        let values = (detail == Detail::Brief, table.to_string(), start, end, signed(limit));
        self.select(ROUNDS, values, first_column).await
    }

    async fn oldest_round(&self, table: TableCode) -> Result<Option<u64>> {
        let sql = "SELECT round FROM rounds WHERE code = ? ORDER BY round LIMIT 1";
        Ok(self.select(sql, [table.to_string()], first_column).await?.pop())
    }
}
