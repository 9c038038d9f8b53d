//! A table's ranking and finished rounds.

use std::cmp::Reverse;
use std::ops::Range;

use async_trait::async_trait;
use cardroom_protocol::{PlayerId, TableCode};

use super::{InjectedFault, MemoryStore};
use crate::store::{AccountRow, Detail, History, Result};

#[async_trait]
impl History for MemoryStore {
    async fn ranking(&self, table: TableCode, skip: u32, limit: usize) -> Result<Vec<String>> {
        self.read(table, |stored| {
            let mut rows: Vec<_> = stored.accounts.values().collect();
            rows.sort_by_key(|row| place(row));
            rows.into_iter().skip(skip as usize).take(limit).filter_map(|row| row.account.clone()).collect()
        })
    }

    async fn count_ahead(&self, table: TableCode, merit: i64, player: PlayerId) -> Result<u32> {
        self.read(table, |stored| {
            stored.accounts.values().filter(|row| place(row) < (Reverse(merit), player)).count() as u32
        })
    }

    async fn rounds(
        &self,
        table: TableCode,
        numbers: Range<u64>,
        limit: usize,
        detail: Detail,
    ) -> Result<Vec<String>> {
        assert!(!matches!(*self.fault.lock(), Some(InjectedFault::BadReads)), "a planted panic");
        self.read(table, |stored| {
            stored
                .rounds
                .range(numbers)
                .rev()
                .take(limit)
                .map(|(_, round)| {
                    round
                        .brief
                        .clone()
                        .filter(|_| detail == Detail::Brief)
                        .unwrap_or_else(|| round.record.clone())
                })
                .collect()
        })
    }

    async fn oldest_round(&self, table: TableCode) -> Result<Option<u64>> {
        self.read(table, |stored| stored.rounds.keys().next().copied())
    }
}

fn place(row: &AccountRow) -> (Reverse<i64>, PlayerId) {
    (Reverse(row.merit), row.player)
}
