//! Players' saved betting plans.

use async_trait::async_trait;
use cardroom_games::Moment;
use cardroom_protocol::PlayerId;

use super::{PostgresStore, signed};
use crate::store::{PlanRow, Plans, Result};

#[async_trait]
impl Plans for PostgresStore {
    async fn plans(&self, player: PlayerId, limit: usize) -> Result<Vec<PlanRow>> {
        let sql =
            "SELECT name, saved_at, plan FROM plans WHERE player = $1 ORDER BY saved_at DESC, name LIMIT $2";
        let row = |(name, saved_at, plan): (String, i64, String)| PlanRow {
            name,
            saved_at: Moment(saved_at as u64),
            plan,
        };
        Ok(self.pool.read(query!(sql, player.0, signed(limit))).await?.into_iter().map(row).collect())
    }

    async fn save_plan(&self, player: PlayerId, row: PlanRow, most: usize) -> Result<bool> {
        let sql = "INSERT INTO plans SELECT $1, $2, $3, $4
            WHERE (SELECT count(*) FROM plans WHERE player = $1 AND name != $2) < $5
            ON CONFLICT (player, name) DO UPDATE SET saved_at = $3, plan = $4";
        self.pool.write(query!(sql, player.0, row.name, signed(row.saved_at.0), row.plan, signed(most))).await
    }

    async fn delete_plan(&self, player: PlayerId, name: String) -> Result<()> {
        self.pool
            .write(query!("DELETE FROM plans WHERE player = $1 AND name = $2", player.0, name))
            .await
            .map(drop)
    }
}
