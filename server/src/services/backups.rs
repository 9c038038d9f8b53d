//! Copies the SQLite store on a schedule, or when the operator asks.

use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use cardroom_games::Moment;
use cardroom_protocol::{Code, Refusal};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::time::sleep;

use super::Result;
use crate::clock::Clock;
use crate::config::BackupSchedule;
use crate::store::{BackupCopy, BackupFolder, BackupKind};
use crate::tasks;

/// So that a server that is never up for long still takes one, but not while its players are coming back.
const LONGEST_BEFORE_FIRST: Duration = Duration::from_secs(10);
/// The machine may have slept, or its clock been set.
const LONGEST_BETWEEN_CHECKS: Duration = Duration::from_secs(10 * 60);

pub(crate) struct Backups {
    folder: BackupFolder,
    schedule: BackupSchedule,
    clock: Clock,
    failure: Mutex<Option<String>>,
    turn: Mutex<()>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct BackupReport {
    pub folder: String,
    pub every_seconds: u64,
    pub keep: usize,
    /// Why the latest try failed, if it did.
    pub failure: Option<String>,
    pub copies: Vec<BackupCopy>,
}

impl Backups {
    pub(crate) fn new(folder: BackupFolder, schedule: BackupSchedule, clock: Clock) -> Arc<Self> {
        Arc::new(Self { folder, schedule, clock, failure: Mutex::default(), turn: Mutex::default() })
    }

    pub(crate) async fn run(self: &Arc<Self>) -> Infallible {
        let BackupSchedule { every, keep, .. } = self.schedule;
        if keep == 0 {
            return std::future::pending().await;
        }
        let mut wait = every.min(LONGEST_BEFORE_FIRST);
        loop {
            sleep(wait.min(LONGEST_BETWEEN_CHECKS)).await;
            // By the files, so that restarts neither skip a copy nor add one.
            let (copies, now) = (self.on_disk(|this| this.folder.copies()).await, self.clock.wall_time());
            let latest =
                copies.iter().flatten().find(|it| it.kind == BackupKind::Scheduled && it.at_ms <= now.0);
            wait = latest.map_or(Duration::ZERO, |it| every.saturating_sub(now.since(Moment(it.at_ms))));
            if wait.is_zero() {
                let _ = self.take(BackupKind::Scheduled).await;
                wait = every;
            }
        }
    }

    pub(super) async fn take(self: &Arc<Self>, kind: BackupKind) -> Result<PathBuf> {
        self.on_disk(move |this| {
            let _turn = this.turn.lock();
            let taken = this.folder.take(kind, this.schedule.keep, this.clock.wall_time());
            match &taken {
                Ok(copy) => tracing::info!(copy = %copy.display(), "took a backup"),
                Err(why) => tracing::warn!("no backup was taken: {why:#}"),
            }
            *this.failure.lock() = taken.as_ref().err().map(|why| format!("{why:#}"));
            taken
        })
        .await
    }

    pub(super) async fn report(self: &Arc<Self>) -> Result<BackupReport> {
        let copies = self.on_disk(|this| this.folder.copies()).await?;
        let (folder, failure) = (self.folder.path.display().to_string(), self.failure.lock().clone());
        Ok(BackupReport {
            folder,
            every_seconds: self.schedule.every.as_secs(),
            keep: self.schedule.keep,
            failure,
            copies,
        })
    }

    async fn on_disk<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<T> {
        let this = self.clone();
        let outcome = tasks::spawn_blocking(move || work(&this)).await.expect("a backup does not panic");
        outcome.map_err(|why| Refusal::new(Code::Unavailable, format!("Backups are failing: {why:#}.")))
    }
}
