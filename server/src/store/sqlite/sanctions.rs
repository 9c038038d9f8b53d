//! The operator's bans and mutes.

use async_trait::async_trait;
use cardroom_games::Moment;
use rusqlite::params;

use super::SqliteStore;
use super::statements::{all, parsed, run};
use crate::clock::system_time;
use crate::limits::{Penalty, Sanction, Target};
use crate::store::{Result, Sanctions};

#[async_trait]
impl Sanctions for SqliteStore {
    async fn sanctions(&self) -> Result<Vec<Sanction>> {
        self.readers
            .read(move |db| {
                all(db, "SELECT * FROM sanctions ORDER BY penalty, target", [], |row| {
                    let until = row.get::<_, Option<u64>>(3)?.map(Moment);
                    Ok(Sanction {
                        penalty: parsed(row, 0)?,
                        target: parsed(row, 1)?,
                        name: row.get(2)?,
                        until,
                    })
                })
            })
            .await
    }

    async fn save_sanction(&self, Sanction { penalty, target, name, until }: Sanction) -> Result<()> {
        self.write_rows(move |db| {
            run(db, "DELETE FROM sanctions WHERE until <= ?", [system_time().0])?;
            let values = params![penalty.as_str(), target.to_string(), name, until.map(|until| until.0)];
            run(db, "REPLACE INTO sanctions VALUES (?, ?, ?, ?)", values)
        })
        .await
    }

    async fn lift_sanction(&self, penalty: Penalty, target: Target) -> Result<()> {
        let sql = "DELETE FROM sanctions WHERE penalty = ? AND target = ?";
        self.write_rows(move |db| run(db, sql, params![penalty.as_str(), target.to_string()])).await
    }
}
