//! Players' training records.

use async_trait::async_trait;
use cardroom_protocol::{Chips, PlayerId};
use rusqlite::params;

use super::executor::{Executor, run};
use super::writer::Write;
use crate::store::{Result, Tallies, Tally, signed};

#[async_trait]
impl<E: Executor> Tallies for E {
    async fn add_tallies(&self, player: PlayerId, tallies: Vec<Tally>) -> Result<()> {
        let sql = "INSERT INTO tallies VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE
            SET count = count + ?4, correct = correct + ?5, expected = expected + ?6, net = net + ?7";
        let add = Write::rows(move |db| {
            for Tally { category, key, count, correct, expected, net } in &tallies {
                run(db, sql, params![player.0, category, key, count, correct, expected, net.hundredths()])?;
            }
            Ok(true)
        });
        self.write(add).await.map(drop)
    }

    async fn tallies(&self, player: PlayerId, category: &'static str, limit: usize) -> Result<Vec<Tally>> {
        let sql = "SELECT key, count, correct, expected, net FROM tallies WHERE player = ? AND sheet = ?
            ORDER BY key DESC LIMIT ?";
        let rows = self.select(sql, (player.0, category, signed(limit)), |row| row.try_into()).await?;
        let tally = |(key, count, correct, expected, net)| Tally {
            category,
            key,
            count,
            correct,
            expected,
            net: Chips::from_hundredths(net),
        };
        Ok(rows.into_iter().map(tally).collect())
    }
}
