//! Clubs' names, members and results.

use async_trait::async_trait;
use cardroom_games::RecordKind;
use cardroom_protocol::{ClubCode, PlayerId, YourClub};
use rusqlite::{Connection, Row, params};

use super::executor::{Executor, first_column, parsed, run};
use crate::store::{ClubRows, Clubs, Result, signed};

#[async_trait]
impl<E: Executor> Clubs for E {
    async fn has_club(&self, club: ClubCode) -> Result<bool> {
        Ok(!self
            .select("SELECT 1 FROM clubs WHERE code = ?", [club.to_string()], |_| Ok(()))
            .await?
            .is_empty())
    }

    async fn clubs_of(&self, player: PlayerId, limit: usize) -> Result<Vec<YourClub>> {
        let sql = "SELECT code, name, visited_at FROM memberships JOIN clubs USING (code)
            WHERE player = ? ORDER BY visited_at DESC, code LIMIT ?";
        let read = |row: &Row| {
            Ok(YourClub { club: parsed(row, 0)?, name: parsed(row, 1)?, visited_at_ms: row.get(2)? })
        };
        self.select(sql, (player.0, signed(limit)), read).await
    }

    async fn club_record(
        &self,
        club: ClubCode,
        kind: RecordKind,
        number: Option<u32>,
    ) -> Result<Option<String>> {
        let sql =
            "SELECT record FROM club_records WHERE code = ?1 AND kind = ?2 AND (?3 IS NULL OR number = ?3)
            ORDER BY number DESC LIMIT 1";
        Ok(self.select(sql, (club.to_string(), kind.to_string(), number), first_column).await?.pop())
    }
}

pub(super) fn write_club_rows(db: &Connection, code: &str, rows: &ClubRows) -> rusqlite::Result<()> {
    if let Some(name) = &rows.name {
        run(db, "REPLACE INTO clubs VALUES (?, ?)", [code, name.as_str()])?;
    }
    for (player, visited_at) in &rows.memberships {
        match visited_at {
            Some(at) => run(db, "REPLACE INTO memberships VALUES (?, ?, ?)", params![player.0, code, at.0])?,
            None => {
                run(db, "DELETE FROM memberships WHERE player = ? AND code = ?", params![player.0, code])?
            }
        }
    }
    rows.records.iter().try_for_each(|((kind, number), record)| {
        run(
            db,
            "REPLACE INTO club_records VALUES (?, ?, ?, ?)",
            params![code, kind.to_string(), number, record],
        )
    })
}
