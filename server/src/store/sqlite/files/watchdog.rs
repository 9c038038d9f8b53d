//! Stops writes while the store's files are not in place, and saves what had been stored from the ones still open.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rusqlite::Connection;
use rusqlite::config::DbConfig;

use super::open_files::{Loss, OpenFiles, checkpoint};
use super::{DATABASE, backup};
use crate::clock::system_time;
use crate::store::{Result, StoreError};

/// How often an idle writer checks.
pub(crate) const CHECK_EVERY: Duration = Duration::from_millis(200);
/// A copy written sooner could land in a folder that is still being deleted.
const RESCUE_AFTER: Duration = Duration::from_millis(500);

pub(crate) struct Watchdog {
    folder: PathBuf,
    files: OpenFiles,
    is_lost: bool,
    rescue_at: Option<Instant>,
}

impl Watchdog {
    pub(crate) fn start(db: &Connection, folder: &Path) -> anyhow::Result<Self> {
        let folder = std::path::absolute(folder)?;
        Ok(Self { files: OpenFiles::record(db, &folder)?, folder, is_lost: false, rescue_at: None })
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// For after a compaction.
    pub(crate) fn follow_moved_pages(&mut self, db: &Connection) {
        self.files.follow_moved_pages(db);
    }

    /// For between transactions. It passes again if the same files are put back.
    pub(crate) fn check(&mut self, db: &Connection) -> Result<()> {
        let checked = self.files.check();
        match checked {
            Err(loss) if !self.is_lost => self.salvage(db, loss),
            Ok(()) if self.is_lost => {
                tracing::info!("the store's files are back in place");
                self.rescue_at = None;
                set_checkpoint_on_close(db, true);
            }
            _ => {}
        }
        self.is_lost = checked.is_err();
        checked.map_err(|loss| StoreError::FilesLost(loss.to_string()))
    }

    fn salvage(&mut self, db: &Connection, loss: Loss) {
        let folder = self.folder.display();
        // Closing would also delete the WAL by name, and that name may be another server's by then.
        set_checkpoint_on_close(db, false);
        if let Loss::Overwritten(_) = loss {
            tracing::error!(%folder, "{loss}, so moves are refused. Stop the server, and restore a backup into an empty folder");
            return;
        }
        // This also keeps a restart from replaying the WAL into a database that it does not belong to.
        let is_whole = checkpoint(db);
        if is_whole && matches!(loss, Loss::Gone(name) if name != DATABASE) {
            tracing::error!(%folder, "{loss}, so moves are refused. {DATABASE} has every earlier move. Restart the server");
        } else {
            tracing::error!(%folder, "{loss}, so moves are refused. Put the same files back, or else restore the backup that is saved next");
        }
        // The database may be the next to go.
        self.rescue_at = Some(Instant::now() + RESCUE_AFTER);
    }

    /// Writes a backup from the open files, once for each loss, unless a restart would find everything anyway.
    pub(crate) fn rescue_if_due(&mut self, db: &Connection, is_last_chance: bool) {
        if self.rescue_at.take_if(|at| is_last_chance || *at <= Instant::now()).is_none() {
            return;
        }
        match self.files.check() {
            Ok(()) | Err(Loss::Overwritten(_)) => return,
            Err(Loss::Gone(name)) if name != DATABASE && checkpoint(db) => return,
            Err(_) => {}
        }
        // A folder that has gone is not made again, since the operator may be about to move another there.
        let folder = self.folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(&self.folder);
        let copy = folder.join(format!("cardroom-rescued-{}.db", system_time().0));
        match backup::save(db, &copy) {
            Ok(()) => tracing::warn!(copy = %copy.display(), "saved a backup that has every move so far"),
            Err(error) => tracing::error!("could not save a backup from the open files: {error:#}"),
        }
    }
}

fn set_checkpoint_on_close(db: &Connection, is_on: bool) {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !is_on)
        .expect("the bundled SQLite has this setting");
}
