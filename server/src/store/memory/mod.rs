//! A store for tests: it lasts as long as the process, runs in paused time, and fails on request.

mod expiry;
mod health;
mod history;
mod journals;
mod listings;
mod players;
mod sanctions;
mod tallies;
mod visits;

use std::collections::{BTreeMap, HashMap};

use cardroom_games::FinishedRound;
use cardroom_protocol::{PlayerId, TableCode};
use parking_lot::Mutex;

use super::{AccountRow, LinkRow, Listed, PlayerRow, Result, Tally, TokenHash, UnusedTable, Usage, Visit};
use crate::limits::Sanction;

#[derive(Default)]
pub(crate) struct MemoryStore {
    tables: Mutex<BTreeMap<TableCode, StoredTable>>,
    players: Mutex<HashMap<PlayerId, PlayerRow>>,
    tokens: Mutex<HashMap<TokenHash, PlayerId>>,
    links: Mutex<HashMap<PlayerId, LinkRow>>,
    /// Oldest first.
    tables_of: Mutex<HashMap<PlayerId, Vec<TableCode>>>,
    /// Oldest first, each with whether it is hidden.
    visits: Mutex<HashMap<PlayerId, Vec<(Visit, bool)>>>,
    tallies: Mutex<BTreeMap<(PlayerId, &'static str, String), Tally>>,
    sanctions: Mutex<Vec<Sanction>>,
    /// What happens to every commit, until it is cleared.
    pub fault: Mutex<Option<InjectedFault>>,
    /// What every load gives as `Journal::restore`.
    pub restore: Mutex<Option<u64>>,
}

#[derive(Clone, Copy)]
pub(crate) enum InjectedFault {
    Refused,
    Unknown {
        lands: bool,
    },
    /// In the task of this table, and no other.
    Panic(TableCode),
    /// It lands after a second.
    Slow,
    /// Commits land, but reading an account fails after a second, and reading rounds panics.
    BadReads,
}

#[derive(Default)]
struct StoredTable {
    snapshot: String,
    saved: Option<(Usage, UnusedTable)>,
    creator: Option<PlayerId>,
    steps: Vec<String>,
    accounts: HashMap<PlayerId, AccountRow>,
    rounds: BTreeMap<u64, FinishedRound>,
    listed: Option<Listed>,
}

impl MemoryStore {
    fn read<T: Default>(&self, table: TableCode, read: impl FnOnce(&StoredTable) -> T) -> Result<T> {
        Ok(self.tables.lock().get(&table).map(read).unwrap_or_default())
    }
}
