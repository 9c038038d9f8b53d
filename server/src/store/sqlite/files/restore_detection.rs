//! Tells the live database from a copy that was put in its place, whose seeds may be public by now.
//!
//! The database names an empty marker file beside it, which is replaced at every start and stop. So a copy of the
//! database alone names a marker that is not there, and in a copy of the whole folder both files were created later.

use std::fs::{self, File};
use std::path::Path;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};
use rusqlite::{Connection, params};
use uuid::Uuid;

use super::{DATABASE, sync_folder};

const MARKER_PREFIX: &str = "cardroom.live-";

/// Returns the id of the store's latest restore, which is a new one if this database is a copy.
pub(crate) fn detect_restore(db: &Connection, folder: &Path) -> Result<Option<u64>> {
    if is_copy(db, folder)? {
        let restore = Some(new_restore());
        renew_marker(db, folder, restore).context("cannot record that it is a restored copy")?;
        tracing::warn!(
            "this store is a restored copy, so every table voids its round and commits to new seeds"
        );
        return Ok(restore);
    }
    let restore = recorded_restore(db)?;
    renew_marker_if_possible(db, folder, restore);
    Ok(restore)
}

/// What `detect_restore` would return, with nothing written.
pub(crate) fn latest_restore(db: &Connection, folder: &Path) -> Result<Option<u64>> {
    if !db.table_exists(None, "origin")? {
        return Ok(None);
    }
    Ok(if is_copy(db, folder)? { Some(new_restore()) } else { recorded_restore(db)? })
}

/// The copy keeps its version, so the server that it was taken from can still read it.
pub(crate) fn mark_as_copy(copy: &Connection) -> rusqlite::Result<()> {
    copy.execute_batch(concat!(
        include_str!("../migrations/2.sql"),
        "UPDATE origin SET marker = '', created = NULL;"
    ))
}

/// A full disk must not keep the server from starting or stopping, and the old marker is still good.
pub(crate) fn renew_marker_if_possible(db: &Connection, folder: &Path, restore: Option<u64>) {
    if let Err(error) = renew_marker(db, folder, restore) {
        tracing::warn!(%error, "could not renew the data folder's marker");
    }
}

/// Whichever step a crash follows, the marker that the database names is there.
fn renew_marker(db: &Connection, folder: &Path, restore: Option<u64>) -> Result<()> {
    let marker = format!("{MARKER_PREFIX}{}", Uuid::new_v4().simple());
    File::create_new(folder.join(&marker))?.sync_all()?;
    sync_folder(folder)?;
    let values = params![marker, creation_times(folder, &marker)?, restore];
    db.execute("UPDATE origin SET marker = ?, created = ?, restore = ?", values)?;
    for entry in fs::read_dir(folder)?.flatten() {
        if entry.file_name().to_str().is_some_and(|name| name.starts_with(MARKER_PREFIX) && name != marker) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

fn is_copy(db: &Connection, folder: &Path) -> Result<bool> {
    let (marker, created): (Option<String>, Option<String>) =
        db.query_row("SELECT marker, created FROM origin", [], |row| row.try_into())?;
    let Some(marker) = marker else { return Ok(false) };
    if marker.is_empty() || !folder.join(&marker).try_exists()? {
        return Ok(true);
    }
    Ok(created.zip(creation_times(folder, &marker)?).is_some_and(|(recorded, found)| recorded != found))
}

/// None where the file system keeps none. Inode numbers would not do: some reuse them, and some change them on mounting.
fn creation_times(folder: &Path, marker: &str) -> Result<Option<String>> {
    let created = |name| -> Result<_> {
        let time = fs::metadata(folder.join(name))?.created().ok();
        Ok(time.and_then(|time| time.duration_since(UNIX_EPOCH).ok()).map(|time| time.as_nanos()))
    };
    Ok(created(marker)?.zip(created(DATABASE)?).map(|(marker, database)| format!("{marker} {database}")))
}

fn recorded_restore(db: &Connection) -> rusqlite::Result<Option<u64>> {
    db.query_row("SELECT restore FROM origin", [], |row| row.get(0))
}

fn new_restore() -> u64 {
    rand::random_range(1..1 << 53)
}
