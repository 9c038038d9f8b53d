//! Copies of the store, each as it was at one moment, and marked so that serving from one counts as a restore.

use std::io::{self, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rusqlite::Connection;
use tempfile::NamedTempFile;

use super::{connect, folder_of, open_checked, publish, require_database, restore_detection};

pub(super) const DRAFT_PREFIX: &str = ".cardroom-draft-";

/// Copies the store in `folder` to a new file, whether or not a server is writing to it.
pub(crate) fn back_up(folder: &Path, copy: &Path) -> Result<()> {
    require_database(folder)?;
    ensure!(!copy.is_dir(), "{} is a folder. Give the name of a new file in it", copy.display());
    ensure!(
        !copy.exists(),
        "{} already exists, and a backup overwrites nothing. Give a new file name",
        copy.display()
    );
    save(&open_checked(folder)?, copy)
}

/// The same, to a stream. SQLite writes only to files, so the copy passes through one in the data folder, which is
/// private and on a disk of the right size.
pub(crate) fn back_up_to_stream(folder: &Path, stream: &mut impl Write) -> Result<()> {
    require_database(folder)?;
    let draft = draft(&open_checked(folder)?, folder)
        .with_context(|| format!("cannot write a temporary copy in {}", folder.display()))?;
    let mut copy = draft.into_file();
    copy.rewind()?;
    io::copy(&mut copy, stream).and_then(|_| stream.flush()).context("cannot write the whole copy")
}

pub(crate) fn save(db: &Connection, copy: &Path) -> Result<()> {
    draft(db, folder_of(copy))
        .and_then(|draft| publish(draft, copy))
        .with_context(|| format!("cannot write {}", copy.display()))
}

pub(super) fn draft(db: &Connection, folder: &Path) -> Result<NamedTempFile> {
    let draft = NamedTempFile::with_prefix_in(DRAFT_PREFIX, folder)?;
    db.execute("VACUUM INTO ?", [draft.path().to_str().context("the path is not UTF-8")?])?;
    restore_detection::mark_as_copy(&connect(draft.path())?)?;
    Ok(draft)
}
