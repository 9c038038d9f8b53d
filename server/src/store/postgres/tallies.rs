//! Players' training records.

use async_trait::async_trait;
use cardroom_protocol::{Chips, PlayerId};

use super::{PostgresStore, signed};
use crate::store::{Result, Tallies, Tally};

#[async_trait]
impl Tallies for PostgresStore {
    async fn add_tallies(&self, player: PlayerId, tallies: Vec<Tally>) -> Result<()> {
        let sql = "INSERT INTO tallies AS old
            SELECT $1, * FROM unnest($2::text[], $3::text[], $4::bigint[], $5::bigint[], $6::float8[], $7::bigint[])
            ON CONFLICT (player, sheet, key) DO UPDATE SET count = old.count + excluded.count,
                correct = old.correct + excluded.correct, expected = old.expected + excluded.expected,
                net = old.net + excluded.net";
        let row = |it: Tally| {
            (it.category, it.key, signed(it.count), signed(it.correct), it.expected, it.net.hundredths())
        };
        let rows: (Vec<_>, Vec<_>, Vec<_>, Vec<_>, Vec<_>, Vec<_>) = tallies.into_iter().map(row).collect();
        self.pool.write(query!(sql, player.0, rows.0, rows.1, rows.2, rows.3, rows.4, rows.5)).await.map(drop)
    }

    async fn tallies(&self, player: PlayerId, category: &'static str, limit: usize) -> Result<Vec<Tally>> {
        let sql = "SELECT key, count, correct, expected, net FROM tallies WHERE player = $1 AND sheet = $2
            ORDER BY key DESC LIMIT $3";
        let tally = |(key, count, correct, expected, net): (String, i64, i64, f64, i64)| {
            let (count, correct, net) = (count as u64, correct as u64, Chips::from_hundredths(net));
            Tally { category, key, count, correct, expected, net }
        };
        let rows = self.pool.read(query!(sql, player.0, category, signed(limit))).await?;
        Ok(rows.into_iter().map(tally).collect())
    }
}
