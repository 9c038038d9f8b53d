//! Finding and deleting what has expired.

use async_trait::async_trait;
use cardroom_games::Moment;
use cardroom_protocol::PlayerId;

use super::MemoryStore;
use crate::store::{Expiry, Result, UnusedTable, Usage};

#[async_trait]
impl Expiry for MemoryStore {
    async fn unused_tables(
        &self,
        usage: Usage,
        before: Moment,
        after: Option<UnusedTable>,
    ) -> Result<Vec<UnusedTable>> {
        let place = |it: &UnusedTable| (it.saved_at, it.table);
        let is_due = |it: &UnusedTable| it.saved_at < before && Some(place(it)) > after.as_ref().map(place);
        let tables = self.tables.lock();
        let saved =
            tables.values().filter_map(|stored| stored.saved).filter(|(its, it)| *its == usage && is_due(it));
        let mut unused: Vec<_> = saved.map(|(_, it)| it).collect();
        unused.sort_by_key(place);
        Ok(unused)
    }

    async fn expire_players(&self, _: PlayerId, before: Moment) -> Result<Option<PlayerId>> {
        let mut tables = self.tables.lock();
        let has_earned = |player| {
            tables.values().any(|stored| stored.accounts.get(&player).is_some_and(|row| !row.is_blank))
                || tables.values().any(|stored| stored.creator == Some(player))
                || self.tallies.lock().keys().any(|(owner, _, _)| *owner == player)
        };
        let gone: Vec<_> =
            self.players.lock().extract_if(|&id, row| row.saved_at < before && !has_earned(id)).collect();
        for (player, _) in gone {
            tables.values_mut().for_each(|stored| drop(stored.accounts.remove(&player)));
            self.tables_of.lock().remove(&player);
            self.visits.lock().remove(&player);
            self.tokens.lock().retain(|_, owner| *owner != player);
            self.links.lock().remove(&player);
        }
        Ok(None)
    }

    async fn expire_rounds(&self, before: Moment) -> Result<bool> {
        self.tables
            .lock()
            .values_mut()
            .for_each(|stored| stored.rounds.retain(|_, round| round.ended_at >= before));
        Ok(false)
    }
}
