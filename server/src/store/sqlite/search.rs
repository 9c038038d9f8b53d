//! Reading through what has no index, a page at a time.

use std::ops::Range;

use async_trait::async_trait;
use cardroom_protocol::{Name, PlayerId, TableCode};
use rusqlite::Row;

use super::executor::{Executor, parsed};
use crate::store::{ActorRow, EXPIRY_BATCH, KnownPlayer, RecordRow, Result, Search, Series, signed};

#[async_trait]
impl<E: Executor> Search for E {
    async fn players_after(&self, after: PlayerId) -> Result<Vec<KnownPlayer>> {
        let sql = "SELECT id, name, EXISTS (SELECT 1 FROM tokens WHERE player = id) FROM players
            WHERE id > ? ORDER BY id LIMIT ?";
        let read = |row: &Row| {
            Ok(KnownPlayer { id: PlayerId(row.get(0)?), name: parsed(row, 1)?, has_token: row.get(2)? })
        };
        self.select(sql, (after.0, EXPIRY_BATCH), read).await
    }

    async fn name_of(&self, player: PlayerId) -> Result<Option<Name>> {
        Ok(self
            .select("SELECT name FROM players WHERE id = ?", [player.0], |row| parsed(row, 0))
            .await?
            .pop())
    }

    async fn search_snapshots(
        &self,
        text: String,
        after: Option<TableCode>,
    ) -> Result<Vec<(ActorRow, bool)>> {
        let sql = "SELECT code, code IN (SELECT code FROM clubs), instr(snapshot, ?) > 0 FROM tables
            WHERE code > ? ORDER BY code LIMIT ?";
        let after = after.map(|code| code.to_string()).unwrap_or_default();
        self.select(sql, (text, after, EXPIRY_BATCH), |row| Ok((read_actor(row)?, row.get(2)?))).await
    }

    async fn places_of(&self, player: PlayerId) -> Result<Vec<ActorRow>> {
        let sql = "SELECT code, code IN (SELECT code FROM clubs) FROM tables WHERE code IN (
            SELECT code FROM accounts WHERE player = ?1 UNION SELECT code FROM visits WHERE player = ?1
            UNION SELECT code FROM memberships WHERE player = ?1
            UNION SELECT code FROM log WHERE instr(facts, ?2) UNION SELECT code FROM parked WHERE instr(facts, ?2))";
        self.select(sql, (player.0, player.to_string()), read_actor).await
    }

    async fn records_with(
        &self,
        player: PlayerId,
        series: Series,
        numbers: Range<u64>,
        limit: usize,
    ) -> Result<Vec<RecordRow>> {
        let (id, start, end, limit) =
            (player.to_string(), signed(numbers.start), signed(numbers.end), signed(limit));
        let read = |row: &Row| Ok(RecordRow { number: row.get(0)?, record: row.get(1)?, brief: row.get(2)? });
        match series {
            Series::Rounds(table) => {
                let sql = "SELECT round, record, brief FROM rounds
                    WHERE code = ? AND round >= ? AND round < ? AND instr(record, ?) ORDER BY round LIMIT ?";
                self.select(sql, (table.to_string(), start, end, id, limit), read).await
            }
            Series::Results(club, kind) => {
                let sql = "SELECT number, record, NULL FROM club_records
                    WHERE code = ? AND kind = ? AND number >= ? AND number < ? AND instr(record, ?) ORDER BY number LIMIT ?";
                self.select(sql, (club.to_string(), kind.to_string(), start, end, id, limit), read).await
            }
        }
    }

    async fn record_numbers(&self, series: Series) -> Result<Range<u64>> {
        let read = |row: &Row| {
            Ok(row.get::<_, Option<u64>>(0)?.unwrap_or(0)..row.get::<_, Option<u64>>(1)?.unwrap_or(0))
        };
        let mut found = match series {
            Series::Rounds(table) => {
                let sql = "SELECT (SELECT min(round) FROM rounds WHERE code = ?1), (SELECT max(round) FROM rounds WHERE code = ?1) + 1";
                self.select(sql, [table.to_string()], read).await?
            }
            Series::Results(club, kind) => {
                let sql = "SELECT min(number), max(number) + 1 FROM club_records WHERE code = ? AND kind = ?";
                self.select(sql, [club.to_string(), kind.to_string()], read).await?
            }
        };
        Ok(found.pop().unwrap_or_default())
    }
}

fn read_actor(row: &Row) -> rusqlite::Result<ActorRow> {
    Ok(ActorRow { code: parsed(row, 0)?, is_club: row.get(1)? })
}
