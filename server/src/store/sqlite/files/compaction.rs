//! Rewrites the database, since SQLite leaves what was deleted in the file's free space and in its WAL.

use std::fs::{self, File};
use std::path::Path;

use anyhow::Result;
use rusqlite::Connection;

use super::backup_folder::bytes_in_use;
use super::open_files::checkpoint;

/// While this file is there, a compaction is owed.
const OWED: &str = "cardroom.compact";
/// No move is stored meanwhile, so a larger store waits for the next start.
const MOST_BYTES_WHILE_SERVING: u64 = 32 << 20;

/// Returns whether it is done.
pub(crate) fn compact_or_defer(db: &Connection, folder: &Path) -> Result<bool> {
    File::create(folder.join(OWED))?;
    Ok(bytes_in_use(db)? <= MOST_BYTES_WHILE_SERVING && compact(db, folder)?)
}

/// A full disk must not stop the server from starting.
pub(super) fn compact_if_owed(db: &Connection, folder: &Path) -> rusqlite::Result<()> {
    if folder.join(OWED).exists() {
        tracing::info!("compacting the store, since a player was deleted");
        db.pragma_update(None, "temp_store", "FILE")?;
        if let Err(error) = compact(db, folder) {
            tracing::warn!("could not compact the store: {error:#}");
        }
        db.pragma_update(None, "temp_store", "MEMORY")?;
    }
    Ok(())
}

fn compact(db: &Connection, folder: &Path) -> Result<bool> {
    db.execute_batch(
        "DELETE FROM log WHERE seq <= ifnull((SELECT seq FROM tables WHERE code = log.code), seq); VACUUM",
    )?;
    let is_done = checkpoint(db);
    if is_done {
        fs::remove_file(folder.join(OWED))?;
    }
    Ok(is_done)
}
