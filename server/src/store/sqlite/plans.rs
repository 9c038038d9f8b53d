//! Players' saved betting plans.

use async_trait::async_trait;
use cardroom_games::Moment;
use cardroom_protocol::PlayerId;
use rusqlite::Row;

use super::executor::Executor;
use crate::store::{PlanRow, Plans, Result, signed};

#[async_trait]
impl<E: Executor> Plans for E {
    async fn plans(&self, player: PlayerId, limit: usize) -> Result<Vec<PlanRow>> {
        let sql =
            "SELECT name, saved_at, plan FROM plans WHERE player = ? ORDER BY saved_at DESC, name LIMIT ?";
        let read =
            |row: &Row| Ok(PlanRow { name: row.get(0)?, saved_at: Moment(row.get(1)?), plan: row.get(2)? });
        self.select(sql, (player.0, signed(limit)), read).await
    }

    async fn save_plan(&self, player: PlayerId, row: PlanRow, most: usize) -> Result<bool> {
        let sql = "REPLACE INTO plans SELECT ?1, ?2, ?3, ?4
            WHERE (SELECT count(*) FROM plans WHERE player = ?1 AND name != ?2) < ?5";
        self.update(sql, (player.0, row.name, row.saved_at.0, row.plan, signed(most))).await
    }

    async fn delete_plan(&self, player: PlayerId, name: String) -> Result<()> {
        self.update("DELETE FROM plans WHERE player = ? AND name = ?", (player.0, name)).await.map(drop)
    }
}
