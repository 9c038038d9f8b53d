//! The tables that each player has been to.

use async_trait::async_trait;
use cardroom_protocol::{PlayerId, TableCode};

use super::MemoryStore;
use crate::store::{Result, Visit, VisitQuery, Visits};

#[async_trait]
impl Visits for MemoryStore {
    async fn tables_of(&self, player: PlayerId, limit: usize) -> Result<Vec<TableCode>> {
        Ok(self.tables_of.lock().get(&player).into_iter().flatten().rev().take(limit).copied().collect())
    }

    async fn visits(&self, query: VisitQuery) -> Result<Vec<Visit>> {
        let is_wanted = |(visit, hidden): &&(Visit, bool)| {
            query.hidden.is_none_or(|wanted| wanted == *hidden)
                && query.preset.as_ref().is_none_or(|preset| *preset == visit.preset)
        };
        let all = self.visits.lock();
        let wanted = all.get(&query.player).into_iter().flatten().rev().filter(is_wanted);
        Ok(wanted.skip(query.skip as usize).take(query.limit).map(|(visit, _)| visit.clone()).collect())
    }

    async fn hide_visit(&self, player: PlayerId, table: TableCode, hidden: bool) -> Result<bool> {
        let mut all = self.visits.lock();
        let found = all.get_mut(&player).into_iter().flatten().find(|(visit, _)| visit.table == table);
        Ok(found.map(|row| row.1 = hidden).is_some())
    }
}
