//! Finding and deleting what has expired.

use async_trait::async_trait;
use cardroom_games::Moment;
use cardroom_protocol::PlayerId;
use rusqlite::{Connection, params};
use uuid::Uuid;

use super::SqliteStore;
use super::statements::{all, parsed, run};
use super::writer::Write;
use crate::store::{EXPIRY_BATCH, Expiry, Result, UnusedTable, Usage};

#[async_trait]
impl Expiry for SqliteStore {
    async fn unused_tables(
        &self,
        usage: Usage,
        before: Moment,
        after: Option<UnusedTable>,
    ) -> Result<Vec<UnusedTable>> {
        let sql = "SELECT saved_at, code, seq FROM tables WHERE usage = ? AND saved_at < ? AND (saved_at, code) > (?, ?)
        ORDER BY saved_at, code LIMIT ?";
        self.readers
            .read(move |db| {
                let (saved_at, code) =
                    after.as_ref().map_or((0, ""), |after| (after.saved_at.0, after.table.as_str()));
                all(db, sql, params![usage as u8, before.0, saved_at, code, EXPIRY_BATCH], |row| {
                    Ok(UnusedTable {
                        saved_at: Moment(row.get(0)?),
                        table: parsed(row, 1)?,
                        seq: row.get(2)?,
                    })
                })
            })
            .await
    }

    async fn expire_players(&self, after: PlayerId, before: Moment) -> Result<Option<PlayerId>> {
        let sql = "SELECT max(id) FROM (SELECT id FROM players WHERE id > ? ORDER BY id LIMIT ?)";
        let last_of_page =
            move |db: &Connection| db.query_row(sql, params![after.0, EXPIRY_BATCH], |row| row.get(0));
        let Some(last) = self.readers.read(last_of_page).await? else { return Ok(None) };
        self.write_rows(move |db| delete_players(db, after, PlayerId(last), before)).await?;
        Ok(Some(PlayerId(last)))
    }

    async fn expire_rounds(&self, before: Moment) -> Result<bool> {
        // Ids rise with time, so the oldest need no index of their own.
        let sql =
            "DELETE FROM rounds WHERE id IN (SELECT id FROM rounds ORDER BY id LIMIT ?) AND ended_at < ?";
        self.write(Write::Rows(Box::new(move |db| Ok(db.execute(sql, params![EXPIRY_BATCH, before.0])? > 0))))
            .await
    }
}

fn delete_players(db: &Connection, after: PlayerId, last: PlayerId, before: Moment) -> rusqlite::Result<()> {
    let sql = "DELETE FROM players WHERE id > ? AND id <= ? AND saved_at < ?
        AND NOT EXISTS (SELECT 1 FROM accounts WHERE player = players.id AND NOT blank)
        AND NOT EXISTS (SELECT 1 FROM tallies WHERE player = players.id)
        AND NOT EXISTS (SELECT 1 FROM tables WHERE creator = players.id)
        RETURNING id";
    for player in all(db, sql, params![after.0, last.0, before.0], |row| row.get::<_, Uuid>(0))? {
        for theirs in ["accounts", "visits", "tokens", "links"] {
            run(db, &format!("DELETE FROM {theirs} WHERE player = ?"), [player])?;
        }
    }
    Ok(())
}
