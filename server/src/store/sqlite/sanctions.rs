//! The operator's bans and mutes.

use async_trait::async_trait;
use cardroom_games::Moment;
use rusqlite::{Row, params};

use super::executor::{Executor, parsed, run};
use super::writer::Write;
use crate::limits::{Penalty, Sanction, Target};
use crate::store::{Result, Sanctions};

#[async_trait]
impl<E: Executor> Sanctions for E {
    async fn sanctions(&self) -> Result<Vec<Sanction>> {
        let read = |row: &Row| {
            let until = row.get::<_, Option<u64>>(3)?.map(Moment);
            Ok(Sanction { penalty: parsed(row, 0)?, target: parsed(row, 1)?, name: row.get(2)?, until })
        };
        self.select("SELECT * FROM sanctions ORDER BY penalty, target", (), read).await
    }

    async fn save_sanction(&self, sanction: Sanction, now: Moment) -> Result<()> {
        let Sanction { penalty, target, name, until } = sanction;
        let save = Write::rows(move |db| {
            run(db, "DELETE FROM sanctions WHERE until <= ?", [now.0])?;
            let values = params![penalty.as_str(), target.to_string(), name, until.map(|until| until.0)];
            run(db, "REPLACE INTO sanctions VALUES (?, ?, ?, ?)", values).map(|()| true)
        });
        self.write(save).await.map(drop)
    }

    async fn lift_sanction(&self, penalty: Penalty, target: Target) -> Result<()> {
        let sql = "DELETE FROM sanctions WHERE penalty = ? AND target = ?";
        self.update(sql, (penalty.as_str(), target.to_string())).await.map(drop)
    }
}
