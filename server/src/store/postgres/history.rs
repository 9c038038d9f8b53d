//! A table's ranking and finished rounds.

use std::ops::Range;

use async_trait::async_trait;
use cardroom_protocol::{PlayerId, TableCode};

use super::{PostgresStore, signed};
use crate::store::{Detail, History, Result};

#[async_trait]
impl History for PostgresStore {
    async fn ranking(&self, table: TableCode, skip: u32, limit: usize) -> Result<Vec<String>> {
        let sql =
            "SELECT account FROM accounts WHERE code = $1 ORDER BY merit DESC, player LIMIT $2 OFFSET $3";
        self.pool.read_column(query!(sql, table.as_str(), signed(limit), signed(skip))).await
    }

    async fn count_ahead(&self, table: TableCode, merit: i64, player: PlayerId) -> Result<u32> {
        let sql =
            "SELECT count(*) FROM accounts WHERE code = $1 AND merit >= $2 AND (merit > $2 OR player < $3)";
        let count = self.pool.read_value(query!(sql, table.as_str(), merit, player.0)).await?;
        Ok(count.unwrap_or(0_i64) as u32)
    }

    async fn rounds(
        &self,
        table: TableCode,
        numbers: Range<u64>,
        limit: usize,
        detail: Detail,
    ) -> Result<Vec<String>> {
        let sql = "SELECT CASE WHEN $5 THEN coalesce(brief, record) ELSE record END FROM rounds
            WHERE code = $1 AND round >= $2 AND round < $3 ORDER BY round DESC LIMIT $4";
        let [start, end] = [numbers.start, numbers.end].map(signed);
        let query = query!(sql, table.as_str(), start, end, signed(limit), detail == Detail::Brief);
        self.pool.read_column(query).await
    }

    async fn oldest_round(&self, table: TableCode) -> Result<Option<u64>> {
        let sql = "SELECT round FROM rounds WHERE code = $1 ORDER BY round LIMIT 1";
        Ok(self.pool.read_value(query!(sql, table.as_str())).await?.map(|round: i64| round as u64))
    }
}
