//! Players' training records.

use async_trait::async_trait;
use cardroom_protocol::{Chips, PlayerId};
use rusqlite::params;

use super::SqliteStore;
use super::statements::{all, run};
use crate::store::{Result, Tallies, Tally};

#[async_trait]
impl Tallies for SqliteStore {
    async fn add_tallies(&self, player: PlayerId, tallies: Vec<Tally>) -> Result<()> {
        let sql = "INSERT INTO tallies VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE
        SET count = count + ?4, correct = correct + ?5, expected = expected + ?6, net = net + ?7";
        self.write_rows(move |db| {
            tallies.iter().try_for_each(|Tally { category, key, count, correct, expected, net }| {
                run(db, sql, params![player.0, category, key, count, correct, expected, net.hundredths()])
            })
        })
        .await
    }

    async fn tallies(&self, player: PlayerId, category: &'static str, limit: usize) -> Result<Vec<Tally>> {
        let sql = "SELECT key, count, correct, expected, net FROM tallies WHERE player = ? AND sheet = ?
        ORDER BY key DESC LIMIT ?";
        self.readers
            .read(move |db| {
                all(db, sql, params![player.0, category, limit], |row| {
                    let (key, count, correct, expected, net) = row.try_into()?;
                    Ok(Tally { category, key, count, correct, expected, net: Chips::from_hundredths(net) })
                })
            })
            .await
    }
}
