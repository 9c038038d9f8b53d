//! Each table's snapshot, steps and accounts, as the node that runs it writes and reads them.

use std::time::Duration;

use async_trait::async_trait;
use cardroom_protocol::{PlayerId, TableCode};

use super::{InjectedFault, MemoryStore, StoredTable};
use crate::store::{Commit, Journal, Journals, Result, StoreError, UnusedTable};

#[async_trait]
impl Journals for MemoryStore {
    async fn create_table(&self, first: Commit) -> Result<bool> {
        let mut tables = self.tables.lock();
        let is_new = !tables.contains_key(&first.table);
        if is_new {
            self.write(tables.entry(first.table).or_default(), first);
        }
        Ok(is_new)
    }

    async fn has_table(&self, table: TableCode) -> Result<bool> {
        self.read(table, |_| true)
    }

    async fn commit(&self, commit: Commit) -> Result<()> {
        let fault = *self.fault.lock();
        let unknown = Err(StoreError::Unknown("stalled".into()));
        match fault {
            Some(InjectedFault::Refused) => return Err(StoreError::Failed("full".into())),
            Some(InjectedFault::Unknown { lands: false }) => return unknown,
            Some(InjectedFault::Panic(table)) => assert_ne!(table, commit.table, "a planted panic"),
            Some(InjectedFault::Slow) => tokio::time::sleep(Duration::from_secs(1)).await,
            _ => {}
        }
        let mut tables = self.tables.lock();
        self.write(tables.get_mut(&commit.table).expect("a table is created before it commits"), commit);
        if matches!(fault, Some(InjectedFault::Unknown { .. })) { unknown } else { Ok(()) }
    }

    async fn load(&self, table: TableCode) -> Result<Option<Journal>> {
        self.read(table, |stored| {
            Some(Journal {
                snapshot: stored.snapshot.clone(),
                steps: stored.steps.clone(),
                epoch: 0,
                is_inherited: false,
                restore: *self.restore.lock(),
            })
        })
    }

    async fn snapshot(&self, table: TableCode) -> Result<Option<String>> {
        self.read(table, |stored| Some(stored.snapshot.clone()))
    }

    async fn erase_table(&self, table: TableCode, _: u64) -> Result<bool> {
        self.tables.lock().remove(&table);
        self.tables_of.lock().values_mut().for_each(|tables| tables.retain(|&code| code != table));
        self.visits.lock().values_mut().for_each(|visits| visits.retain(|(visit, _)| visit.table != table));
        Ok(true)
    }

    async fn account(&self, table: TableCode, player: PlayerId) -> Result<Option<String>> {
        if matches!(*self.fault.lock(), Some(InjectedFault::BadReads)) {
            tokio::time::sleep(Duration::from_secs(1)).await;
            return Err(StoreError::Failed("unreadable".into()));
        }
        self.read(table, |stored| stored.accounts.get(&player).and_then(|row| row.account.clone()))
    }
}

impl MemoryStore {
    fn write(&self, stored: &mut StoredTable, commit: Commit) {
        stored.steps.extend(commit.steps.into_iter().map(|(_, facts)| facts));
        if let Some(snapshot) = commit.snapshot {
            let unused = UnusedTable { saved_at: snapshot.saved_at, table: commit.table, seq: snapshot.seq };
            (stored.snapshot, stored.saved) = (snapshot.state, Some((snapshot.usage, unused)));
            stored.creator = snapshot.creator;
            stored.steps.clear();
        }
        for row in commit.accounts {
            let mut tables_of = self.tables_of.lock();
            let tables = tables_of.entry(row.player).or_default();
            tables.retain(|&table| table != commit.table);
            stored.accounts.remove(&row.player);
            if row.account.is_some() {
                tables.push(commit.table);
                stored.accounts.insert(row.player, row);
            }
        }
        for (player, visit) in commit.visits {
            let mut all = self.visits.lock();
            let visits = all.entry(player).or_default();
            visits.retain(|(earlier, _)| earlier.table != visit.table);
            visits.push((visit, false));
        }
        stored.rounds.extend(commit.rounds.into_iter().map(|round| (round.round, round)));
        stored.listed = commit.listed.or(stored.listed.take());
    }
}
