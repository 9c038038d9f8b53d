//! Players' training records.

use async_trait::async_trait;
use cardroom_protocol::PlayerId;

use super::MemoryStore;
use crate::store::{Result, Tallies, Tally};

#[async_trait]
impl Tallies for MemoryStore {
    async fn add_tallies(&self, player: PlayerId, tallies: Vec<Tally>) -> Result<()> {
        for tally in tallies {
            let add = |row: &mut Tally| {
                row.count += tally.count;
                row.correct += tally.correct;
                row.expected += tally.expected;
                row.net += tally.net;
            };
            self.tallies
                .lock()
                .entry((player, tally.category, tally.key.clone()))
                .and_modify(add)
                .or_insert(tally);
        }
        Ok(())
    }

    async fn tallies(&self, player: PlayerId, category: &'static str, limit: usize) -> Result<Vec<Tally>> {
        let tallies = self.tallies.lock();
        let rows =
            tallies.iter().rev().filter(|((owner, _, _), row)| (*owner, row.category) == (player, category));
        Ok(rows.take(limit).map(|(_, row)| row.clone()).collect())
    }
}
