//! The one thread that writes. It stores every waiting commit in one transaction, with one sync.

mod group_commit;
mod log;
mod queue;

use std::path::Path;
use std::time::Instant;

use cardroom_protocol::TableCode;
use group_commit::GroupCommit;
use itertools::Itertools;
pub(super) use log::{Log, TRIM_EVERY};
pub(super) use queue::{Job, Queue, Reply, Write};
use rusqlite::{Connection, ErrorCode, TransactionBehavior, ffi};
use tokio::runtime::Handle;

use super::files::watchdog::{CHECK_EVERY, Watchdog};
use super::files::{compaction, restore_detection};
use super::health;
use super::journals::{erase_table, is_taken, read_journal, write_commit};
use super::listings::{delete_expired_listings, mark_everyone_absent};
use crate::clock::system_time;
use crate::store::last_write::LastWrite;
use crate::store::{Journal, Result, StoreError};

/// Enough for a long run of writes to sockets, and few enough that a large group is shared among the cores.
const ANSWERED_BY_ONE_TASK: usize = 128;

pub(super) struct Writer {
    db: Connection,
    /// After `db`, so that it is dropped after it.
    watchdog: Watchdog,
    restore: Option<u64>,
    log: Log,
    /// The most rows that the log keeps, which bounds start-up.
    window: i64,
    /// A commit failed in such a way that it could still surface after a crash, until another overwrites it.
    unsettled: bool,
    runtime: Option<Handle>,
}

enum TransactionError {
    BeforeCommit(rusqlite::Error),
    AtCommit(rusqlite::Error),
}

impl Writer {
    pub(super) fn new(db: Connection, folder: &Path, window: i64) -> anyhow::Result<Self> {
        let log = Log::scan(&db)?;
        let restore = restore_detection::detect_restore(&db, folder)?;
        let watchdog = Watchdog::start(&db, folder)?;
        // A full disk must not stop the server from starting.
        if let Err(error) = delete_expired_listings(&db, system_time()).and(mark_everyone_absent(&db)) {
            tracing::warn!(%error, "could not tidy the lobby");
        }
        Ok(Self { db, watchdog, restore, log, window, unsettled: false, runtime: Handle::try_current().ok() })
    }

    /// Returns when told to close, with whom to tell once it has, or when the store is dropped.
    pub(super) fn run(mut self, queue: &Queue, last_write: &LastWrite) -> Option<Reply<()>> {
        let mut group_commit = GroupCommit::default();
        loop {
            let (mut writes, mut loads, mut close) = (Vec::new(), Vec::new(), None);
            let mut compactions = Vec::new();
            for job in queue.take(CHECK_EVERY)? {
                match job {
                    Job::Write(write, reply) => writes.push((write, reply)),
                    Job::Load(table, reply) => loads.push((table, reply)),
                    Job::Compact(reply) => compactions.push(reply),
                    Job::Close(reply) => close = Some(reply),
                }
            }
            let began = Instant::now();
            group_commit.note(began, writes.iter().map(|(write, _)| write.table()));
            let in_place = self.watchdog.check(&self.db);
            match &in_place {
                Ok(()) if writes.is_empty() => {}
                Ok(()) => self.store(writes, last_write),
                Err(error) => refuse(writes, error, last_write),
            }
            for (table, reply) in loads {
                let _ = reply.send(self.load(table));
            }
            if !compactions.is_empty() {
                let outcome = in_place.clone().and_then(|()| self.compact());
                compactions.into_iter().for_each(|reply| drop(reply.send(outcome.clone())));
            }
            self.watchdog.rescue_if_due(&self.db, close.is_some());
            if close.is_some() {
                if in_place.is_ok() {
                    self.trim(i64::MAX);
                    restore_detection::renew_marker_if_possible(
                        &self.db,
                        self.watchdog.folder(),
                        self.restore,
                    );
                }
                return close;
            }
            if in_place.is_ok() && self.log.is_due_a_trim() {
                self.trim(4 * TRIM_EVERY);
            }
            group_commit.wait(began, self.runtime.as_ref());
        }
    }

    fn store(&mut self, group: Vec<(Write, Reply<bool>)>, last_write: &LastWrite) {
        match self.transact(group.iter().map(|(write, _)| write)) {
            Ok(outcomes) => {
                // The files may have gone since the last check, and taken this commit with them.
                if let Err(loss) = self.watchdog.check(&self.db) {
                    return refuse(group, &StoreError::Unknown(loss.to_string()), last_write);
                }
                last_write.record(Ok(()));
                self.answer(group.into_iter().zip(outcomes));
            }
            Err(error) if error.may_be_due_to_one_write() && group.len() > 1 => {
                group.into_iter().for_each(|write| self.store(vec![write], last_write));
            }
            Err(error) => refuse(group, &error.into(), last_write),
        }
    }

    fn answer(&self, stored: impl ExactSizeIterator<Item = ((Write, Reply<bool>), bool)>) {
        let reply = |((_, reply), outcome): ((_, Reply<bool>), _)| drop(reply.send(Ok(outcome)));
        let Some(runtime) = self.runtime.as_ref().filter(|_| stored.len() > 1) else {
            return stored.for_each(reply);
        };
        // From this thread, each reply would wake one of the runtime's anew.
        for part in &stored.chunks(ANSWERED_BY_ONE_TASK) {
            let part = Vec::from_iter(part);
            runtime.spawn(async move {
                part.iter().for_each(|((write, _), _)| write.send_deliveries());
                part.into_iter().for_each(reply);
            });
        }
    }

    fn transact<'a>(
        &mut self,
        writes: impl Iterator<Item = &'a Write>,
    ) -> std::result::Result<Vec<bool>, TransactionError> {
        if self.unsettled {
            self.log = Log::scan(&self.db).map_err(TransactionError::BeforeCommit)?;
        }
        let Self { db, log, .. } = self;
        let outcome = (|| {
            let transaction = db
                .transaction_with_behavior(TransactionBehavior::Immediate)
                .map_err(TransactionError::BeforeCommit)?;
            // Settling takes a transaction that is sure to write something.
            let probe = self.unsettled.then_some(&Write::Probe);
            let outcomes = writes.chain(probe).map(|write| apply(&transaction, log, write));
            let outcomes =
                outcomes.collect::<rusqlite::Result<_>>().map_err(TransactionError::BeforeCommit)?;
            transaction.commit().map_err(TransactionError::AtCommit)?;
            Ok(outcomes)
        })();
        self.log.end_transaction(outcome.is_ok());
        self.unsettled =
            outcome.as_ref().is_err_and(|error: &TransactionError| self.unsettled || error.may_land());
        outcome
    }

    fn load(&mut self, table: TableCode) -> Result<Option<Journal>> {
        if self.unsettled {
            self.watchdog.check(&self.db)?;
            self.transact([].iter())
                .map_err(|error| StoreError::Failed(StoreError::from(error).to_string()))?;
        }
        read_journal(&self.db, &self.log, table, self.restore)
    }

    fn compact(&mut self) -> Result<bool> {
        let outcome = compaction::compact_or_defer(&self.db, self.watchdog.folder());
        self.watchdog.follow_moved_pages(&self.db);
        outcome.map_err(|error| StoreError::Failed(format!("{error:#}")))
    }

    fn trim(&mut self, most_rows: i64) {
        let trimmed = self.log.trim(&mut self.db, self.window, most_rows);
        if let Err(error) = trimmed.and_then(|()| delete_expired_listings(&self.db, system_time())) {
            tracing::warn!(%error, "could not trim the log");
            self.unsettled |= TransactionError::AtCommit(error).may_land();
        }
    }
}

fn refuse(group: Vec<(Write, Reply<bool>)>, error: &StoreError, last_write: &LastWrite) {
    last_write.record(Err(error));
    for (_, reply) in group {
        let _ = reply.send(Err(error.clone()));
    }
}

pub(super) fn apply(db: &Connection, log: &mut Log, write: &Write) -> rusqlite::Result<bool> {
    match write {
        Write::NewTable(commit) if is_taken(db, commit.table)? => return Ok(false),
        Write::NewTable(commit) | Write::Commit(commit) => write_commit(db, log, commit)?,
        &Write::Erase(table) => return erase_table(db, log, table),
        Write::Rows(statements) => return statements(db),
        Write::Probe => health::write_probe(db)?,
    }
    Ok(true)
}

impl TransactionError {
    /// A transaction's last write is what commits it, so only a fault after that write leaves doubt.
    fn may_land(&self) -> bool {
        let Self::AtCommit(error) = self else { return false };
        !matches!(
            error.sqlite_extended_error_code(),
            Some(ffi::SQLITE_FULL | ffi::SQLITE_IOERR_WRITE | ffi::SQLITE_BUSY)
        )
    }

    /// One table's bad row must not fail the tables that it was grouped with.
    fn may_be_due_to_one_write(&self) -> bool {
        let Self::BeforeCommit(error) = self else { return false };
        matches!(
            error.sqlite_error_code(),
            None | Some(ErrorCode::ConstraintViolation | ErrorCode::DatabaseCorrupt)
        )
    }
}

impl From<TransactionError> for StoreError {
    fn from(error: TransactionError) -> Self {
        let kind = if error.may_land() { Self::Unknown } else { Self::Failed };
        let (TransactionError::BeforeCommit(error) | TransactionError::AtCommit(error)) = error;
        kind(error.to_string())
    }
}
