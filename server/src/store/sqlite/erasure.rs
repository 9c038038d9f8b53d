//! Deleting a player.

use async_trait::async_trait;
use cardroom_protocol::{PlayerId, TableCode};
use rusqlite::Connection;

use super::executor::{Executor, run};
use super::writer::Write;
use crate::store::{Erasure, PLAYERS_ROWS, RecordRow, Result, Series};

#[async_trait]
impl<E: Executor> Erasure for E {
    async fn revoke_tokens(&self, player: PlayerId) -> Result<()> {
        self.write(Write::rows(move |db| delete_from(db, &["tokens", "links"], player))).await.map(drop)
    }

    async fn rewrite_record(&self, series: Series, old: String, new: RecordRow) -> Result<bool> {
        let RecordRow { number, record, brief } = new;
        match series {
            Series::Rounds(table) => {
                let sql =
                    "UPDATE rounds SET record = ?, brief = ? WHERE code = ? AND round = ? AND record = ?";
                self.update(sql, (record, brief, table.to_string(), number, old)).await
            }
            Series::Results(club, kind) => {
                let sql = "UPDATE club_records SET record = ? WHERE code = ? AND kind = ? AND number = ? AND record = ?";
                self.update(sql, (record, club.to_string(), kind.to_string(), number, old)).await
            }
        }
    }

    async fn delete_player(&self, player: PlayerId, places: Vec<TableCode>) -> Result<()> {
        let delete = move |db: &Connection| {
            let sql = "DELETE FROM log WHERE code IN (SELECT value FROM json_each(?))
                AND seq <= (SELECT seq FROM tables WHERE code = log.code)";
            run(db, sql, [serde_json::json!(places).to_string()])?;
            run(db, "UPDATE sanctions SET name = NULL WHERE target = ?", [player.to_string()])?;
            run(db, "DELETE FROM players WHERE id = ?", [player.0])?;
            delete_from(db, &PLAYERS_ROWS, player)
        };
        self.write(Write::rows(delete)).await.map(drop)
    }
}

fn delete_from(db: &Connection, tables: &[&str], player: PlayerId) -> rusqlite::Result<bool> {
    let delete = |table| run(db, &format!("DELETE FROM {table} WHERE player = ?"), [player.0]);
    tables.iter().try_for_each(delete).map(|()| true)
}
