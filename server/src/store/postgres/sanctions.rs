//! The operator's bans and mutes.

use async_trait::async_trait;
use cardroom_games::Moment;

use super::{PostgresStore, signed};
use crate::limits::{Penalty, Sanction, Target};
use crate::store::{Result, Sanctions};

#[async_trait]
impl Sanctions for PostgresStore {
    async fn sanctions(&self) -> Result<Vec<Sanction>> {
        let sql = "SELECT row_to_json(sanctions)::text FROM sanctions ORDER BY penalty, target";
        self.pool.read_json(query!(sql)).await
    }

    async fn save_sanction(&self, sanction: Sanction, now: Moment) -> Result<()> {
        let Sanction { penalty, target, name, until } = sanction;
        let sql = "WITH spent AS (DELETE FROM sanctions WHERE until <= $5 AND (penalty, target) <> ($1, $2))
            INSERT INTO sanctions VALUES ($1, $2, $3, $4) ON CONFLICT (penalty, target) DO UPDATE SET name = $3, until = $4";
        let (until, now) = (until.map(|until| signed(until.0)), signed(now.0));
        self.pool.write(query!(sql, penalty.as_str(), target.to_string(), name, until, now)).await.map(drop)
    }

    async fn lift_sanction(&self, penalty: Penalty, target: Target) -> Result<()> {
        let sql = "DELETE FROM sanctions WHERE penalty = $1 AND target = $2";
        self.pool.write(query!(sql, penalty.as_str(), target.to_string())).await.map(drop)
    }
}
