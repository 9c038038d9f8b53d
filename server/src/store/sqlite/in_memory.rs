//! A store for tests: SQLite in memory, run on the caller's task so that time can be paused. It fails on request.

use std::time::Duration;

use async_trait::async_trait;
use cardroom_protocol::TableCode;
use parking_lot::Mutex;
use rusqlite::{Connection, Row};
use tokio::time::sleep;

use super::executor::{Executor, Values, all};
use super::history::ROUNDS;
use super::journals::{ACCOUNT, read_journal};
use super::writer::{Log, Write, apply};
use super::{failed, schema};
use crate::store::{Health, Journal, Result, StoreError};

pub(crate) struct MemoryStore {
    database: Mutex<(Connection, Log)>,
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
    /// The wait runs out just as the store sends the deliveries.
    TimedOutAsItLands,
    /// It lands after a second.
    Slow,
    /// Commits land, but reading an account fails after a second, and reading rounds panics.
    BadReads,
}

impl Default for MemoryStore {
    fn default() -> Self {
        let mut db = Connection::open_in_memory().unwrap();
        schema::migrate(&mut db, schema::MIGRATIONS).unwrap();
        db.set_prepared_statement_cache_capacity(super::STATEMENTS_CACHED);
        let log = Log::scan(&db).unwrap();
        Self { database: Mutex::new((db, log)), fault: Mutex::default(), restore: Mutex::default() }
    }
}

impl Executor for MemoryStore {
    async fn select<T: Send + 'static>(
        &self,
        sql: &'static str,
        values: impl Values,
        read: fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        if matches!(*self.fault.lock(), Some(InjectedFault::BadReads)) {
            assert_ne!(sql, ROUNDS, "a planted panic");
            if sql == ACCOUNT {
                sleep(Duration::from_secs(1)).await;
                return Err(StoreError::Failed("unreadable".into()));
            }
        }
        all(&self.database.lock().0, sql, values, read).map_err(failed)
    }

    async fn write(&self, write: Write) -> Result<bool> {
        let fault = self.fault.lock().filter(|_| matches!(write, Write::Commit(_)));
        let unknown = Err(StoreError::Unknown("stalled".into()));
        match (fault, &write) {
            (Some(InjectedFault::Refused), _) => return Err(StoreError::Failed("full".into())),
            (Some(InjectedFault::Unknown { lands: false }), _) => return unknown,
            (Some(InjectedFault::Panic(table)), Write::Commit(it)) => {
                assert_ne!(table, it.table, "a planted panic")
            }
            (Some(InjectedFault::Slow), _) => sleep(Duration::from_secs(1)).await,
            _ => {}
        }
        // Nothing but a bug fails here, and a refusal could let a test pass over it.
        let (db, log) = &mut *self.database.lock();
        let outcome = apply(db, log, &write).expect("the write is valid");
        log.end_transaction(true);
        if !matches!(fault, Some(InjectedFault::Unknown { .. })) {
            write.send_deliveries();
        }
        if matches!(fault, Some(InjectedFault::Unknown { .. } | InjectedFault::TimedOutAsItLands)) {
            unknown
        } else {
            Ok(outcome)
        }
    }

    async fn journal(&self, table: TableCode) -> Result<Option<Journal>> {
        let (db, log) = &*self.database.lock();
        read_journal(db, log, table, *self.restore.lock())
    }
}

#[async_trait]
impl Health for MemoryStore {
    async fn check(&self) -> Result<()> {
        self.fault.lock().map_or(Ok(()), |_| Err(StoreError::Failed("faulty".into())))
    }

    async fn close(&self) {}
}
