//! The jobs that wait for the writer. A job that is still queued can be taken back.

use std::collections::VecDeque;
use std::time::Duration;

use cardroom_protocol::TableCode;
use parking_lot::{Condvar, Mutex};
use rusqlite::Connection;
use tokio::sync::oneshot;

use crate::store::{Commit, Journal, Result};

pub(crate) type Reply<T> = oneshot::Sender<Result<T>>;

pub(crate) enum Write {
    NewTable(Commit),
    Commit(Commit),
    /// One batch of a table's rows.
    Erase(TableCode),
    /// Anything that leaves the log alone. It is run again if its group has to be taken apart.
    Rows(Box<Statements>),
    Probe,
}

type Statements = dyn Fn(&Connection) -> rusqlite::Result<bool> + Send;

impl Write {
    /// For once it is durable.
    pub(crate) fn send_deliveries(&self) {
        if let Self::Commit(Commit { deliveries: Some(deliveries), .. }) = self {
            deliveries.send();
        }
    }

    pub(super) fn table(&self) -> Option<TableCode> {
        if let Self::Commit(commit) = self { Some(commit.table) } else { None }
    }

    pub(crate) fn rows(statements: impl Fn(&Connection) -> rusqlite::Result<bool> + Send + 'static) -> Self {
        Self::Rows(Box::new(statements))
    }
}

#[expect(clippy::large_enum_variant, reason = "nearly every job is a write")]
pub(crate) enum Job {
    /// The answer is that of the store's method, or true where that has none.
    Write(Write, Reply<bool>),
    Load(TableCode, Reply<Option<Journal>>),
    Compact(Reply<bool>),
    Close(Reply<()>),
}

impl Job {
    fn is_awaited(&self) -> bool {
        !match self {
            Self::Write(_, reply) => reply.is_closed(),
            Self::Load(_, reply) => reply.is_closed(),
            Self::Compact(reply) => reply.is_closed(),
            Self::Close(_) => false,
        }
    }
}

/// Each caller has one job in it at most, which bounds it however long the disk stalls.
#[derive(Default)]
pub(crate) struct Queue {
    waiting: Mutex<Waiting>,
    filled: Condvar,
}

#[derive(Default)]
struct Waiting {
    jobs: VecDeque<(u64, Job)>,
    last_number: u64,
    is_abandoned: bool,
}

impl Queue {
    /// Returns the job's number.
    pub(crate) fn push(&self, job: Job) -> u64 {
        let mut waiting = self.waiting.lock();
        while waiting.jobs.pop_front_if(|(_, job)| !job.is_awaited()).is_some() {}
        waiting.last_number += 1;
        let number = waiting.last_number;
        waiting.jobs.push_back((number, job));
        drop(waiting);
        self.filled.notify_one();
        number
    }

    /// False if the writer has already taken the job.
    pub(crate) fn withdraw(&self, number: u64) -> bool {
        let jobs = &mut self.waiting.lock().jobs;
        jobs.binary_search_by_key(&number, |&(number, _)| number)
            .is_ok_and(|place| jobs.remove(place).is_some())
    }

    /// No more jobs will come.
    pub(crate) fn abandon(&self) {
        self.waiting.lock().is_abandoned = true;
        self.filled.notify_one();
    }

    /// Waits this long at most for a job, and takes all that there are. None once the queue is abandoned.
    pub(crate) fn take(&self, within: Duration) -> Option<Vec<Job>> {
        let mut waiting = self.waiting.lock();
        self.filled.wait_while_for(&mut waiting, |it| it.jobs.is_empty() && !it.is_abandoned, within);
        (!waiting.is_abandoned).then(|| waiting.jobs.drain(..).map(|(_, job)| job).collect())
    }
}
