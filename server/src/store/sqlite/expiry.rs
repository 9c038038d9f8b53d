//! Finding and deleting what has expired.

use async_trait::async_trait;
use cardroom_games::Moment;
use cardroom_protocol::PlayerId;
use rusqlite::{Connection, Row, params};
use uuid::Uuid;

use super::executor::{Executor, all, first_column, parsed, run};
use super::writer::Write;
use crate::store::{EXPIRY_BATCH, Expiry, Result, UnusedTable, Usage};

#[async_trait]
impl<E: Executor> Expiry for E {
    async fn unused_tables(
        &self,
        usage: Usage,
        before: Moment,
        after: Option<UnusedTable>,
    ) -> Result<Vec<UnusedTable>> {
        let sql = "SELECT saved_at, code, seq FROM tables WHERE usage = ? AND saved_at < ? AND (saved_at, code) > (?, ?)
            ORDER BY saved_at, code LIMIT ?";
        let (saved_at, code) = after.map(|it| (it.saved_at.0, it.table.to_string())).unwrap_or_default();
        let read = |row: &Row| {
            Ok(UnusedTable { saved_at: Moment(row.get(0)?), table: parsed(row, 1)?, seq: row.get(2)? })
        };
        self.select(sql, (usage as u8, before.0, saved_at, code, EXPIRY_BATCH), read).await
    }

    async fn expire_players(&self, after: PlayerId, before: Moment) -> Result<Option<PlayerId>> {
        let sql = "SELECT id FROM players WHERE id > ? ORDER BY id LIMIT ?";
        let last = self.select(sql, (after.0, EXPIRY_BATCH), first_column).await?.pop().map(PlayerId);
        if let Some(last) = last {
            self.write(Write::rows(move |db| delete_players(db, after, last, before).map(|()| true))).await?;
        }
        Ok(last)
    }

    async fn expire_rounds(&self, before: Moment) -> Result<bool> {
        // Ids rise with time, so the oldest need no index of their own.
        let sql =
            "DELETE FROM rounds WHERE id IN (SELECT id FROM rounds ORDER BY id LIMIT ?) AND ended_at < ?";
        self.update(sql, (EXPIRY_BATCH, before.0)).await
    }
}

fn delete_players(db: &Connection, after: PlayerId, last: PlayerId, before: Moment) -> rusqlite::Result<()> {
    let sql = "DELETE FROM players WHERE id > ? AND id <= ? AND saved_at < ?
        AND NOT EXISTS (SELECT 1 FROM accounts WHERE player = players.id AND NOT blank)
        AND NOT EXISTS (SELECT 1 FROM tallies WHERE player = players.id)
        AND NOT EXISTS (SELECT 1 FROM plans WHERE player = players.id)
        AND NOT EXISTS (SELECT 1 FROM memberships WHERE player = players.id)
        AND NOT EXISTS (SELECT 1 FROM tables WHERE creator = players.id)
        RETURNING id";
    for player in all(db, sql, params![after.0, last.0, before.0], |row| row.get::<_, Uuid>(0))? {
        for theirs in ["accounts", "visits", "tokens", "links"] {
            run(db, &format!("DELETE FROM {theirs} WHERE player = ?"), [player])?;
        }
    }
    Ok(())
}
