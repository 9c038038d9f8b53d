//! Deleting a player.

use async_trait::async_trait;
use cardroom_protocol::{PlayerId, TableCode};

use super::{PostgresStore, signed};
use crate::store::{Erasure, PLAYERS_ROWS, RecordRow, Result, Series};

#[async_trait]
impl Erasure for PostgresStore {
    async fn revoke_tokens(&self, player: PlayerId) -> Result<()> {
        let sql = "WITH codes AS (DELETE FROM links WHERE player = $1) DELETE FROM tokens WHERE player = $1";
        self.pool.write(query!(sql, player.0)).await.map(drop)
    }

    async fn rewrite_record(&self, series: Series, old: String, new: RecordRow) -> Result<bool> {
        let (number, RecordRow { record, brief, .. }) = (signed(new.number), new);
        let query = match series {
            Series::Rounds(table) => {
                let sql = "UPDATE rounds SET record = $1, brief = $2 WHERE code = $3 AND round = $4 AND record = $5";
                query!(sql, record, brief, table.to_string(), number, old)
            }
            Series::Results(club, kind) => {
                let sql = "UPDATE club_records SET record = $1 WHERE code = $2 AND kind = $3 AND number = $4 AND record = $5";
                query!(sql, record, club.to_string(), kind.to_string(), number, old)
            }
        };
        self.pool.write(query).await
    }

    /// A snapshot has already deleted the steps that it covers.
    async fn delete_player(&self, player: PlayerId, _: Vec<TableCode>) -> Result<()> {
        let deletes =
            PLAYERS_ROWS.map(|table| format!("their_{table} AS (DELETE FROM {table} WHERE player = $1)"));
        let sql = format!(
            "WITH {}, unnamed AS (UPDATE sanctions SET name = NULL WHERE target = $2) DELETE FROM players WHERE id = $1",
            deletes.join(", ")
        );
        self.pool.write(query!(sqlx::AssertSqlSafe(sql), player.0, player.to_string())).await.map(drop)
    }
}
