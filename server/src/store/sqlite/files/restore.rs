//! Puts a copy in the place of the store, and keeps what was there.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use rusqlite::Connection;

use super::backup_folder::unused_name;
use super::{
    DATABASE, LOCK, LockedFolder, SHM, WAL, backup, connect, create_private_folder, has_content, publish,
    sync_folder,
};
use crate::clock::system_time;
use crate::store::sqlite::schema::{self, MIGRATIONS};

/// Returns the folder that the earlier store was moved to, if there was one.
pub(crate) fn restore(copy: &Path, folder: &Path) -> Result<Option<PathBuf>> {
    let file = fs::metadata(copy).with_context(|| format!("cannot read {}", copy.display()))?;
    ensure!(!file.is_dir(), "{} is a folder. Give a backup in it", copy.display());
    let locked = LockedFolder::claim(folder)?;
    let is_the_store = fs::canonicalize(locked.database())
        .is_ok_and(|it| fs::canonicalize(copy).is_ok_and(|copy| it == copy));
    ensure!(!is_the_store, "{} is the store itself. Give a backup", copy.display());

    // Opening a database can change it, so the work is done on a copy of the copy.
    let scratch = tempfile::tempdir_in(folder)?;
    let unchanged = || format!("{} was not restored, and nothing has changed", copy.display());
    let db = open_copy(copy, scratch.path()).with_context(unchanged)?;
    let draft = backup::draft(&db, folder).with_context(unchanged)?;
    let kept_in = move_aside(folder)?;
    for made in [draft.path(), &folder.join(LOCK)].into_iter().chain(kept_in.as_deref()) {
        give_to_owner_of(folder, made);
    }
    publish(draft, &locked.database()).map(|()| kept_in)
}

/// Under `sudo`, the files would be root's, and the server could not open them. Nobody else may give a file away.
fn give_to_owner_of(folder: &Path, file: &Path) {
    #[cfg(unix)]
    if let Ok(folder) = fs::metadata(folder) {
        use std::os::unix::fs::{MetadataExt, lchown};
        let _ = lchown(file, Some(folder.uid()), Some(folder.gid()));
    }
}

fn open_copy(copy: &Path, scratch: &Path) -> Result<Connection> {
    let mut wal = copy.as_os_str().to_owned();
    wal.push("-wal");
    let copy_in = |from: &Path, name| {
        std::io::copy(&mut fs::File::open(from)?, &mut fs::File::create(scratch.join(name))?)
    };
    copy_in(copy, DATABASE).context("it cannot be copied into the data folder")?;
    if has_content(wal.as_ref()) {
        copy_in(wal.as_ref(), WAL)?;
    }
    ensure!(has_content(&scratch.join(DATABASE)), "it is empty");
    let db = connect(&scratch.join(DATABASE))?;
    let damaged = |how: &dyn std::fmt::Display| anyhow!("it is damaged, compressed or no database ({how})");
    match schema::version(&db).map_err(|error| damaged(&error))? {
        None => bail!("it is not a cardroom database"),
        Some(version) if version > MIGRATIONS.len() => bail!("a newer cardroom wrote it. Upgrade cardroom"),
        Some(_) => {}
    }
    let report: String =
        db.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0)).map_err(|error| damaged(&error))?;
    ensure!(report == "ok", damaged(&report.lines().last().unwrap_or_default()));
    Ok(db)
}

/// As they are, since they may be damaged. The database goes first: a server refuses to start on a WAL alone.
fn move_aside(folder: &Path) -> Result<Option<PathBuf>> {
    if ![DATABASE, WAL].iter().any(|name| folder.join(name).exists()) {
        return Ok(None);
    }
    let aside = unused_name(system_time(), |stamp| folder.join(format!("replaced-{stamp}")));
    create_private_folder(&aside)?;
    for name in [DATABASE, WAL, SHM] {
        match fs::rename(folder.join(name), aside.join(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            moved => moved.with_context(|| format!("cannot move {name} to {}", aside.display()))?,
        }
    }
    sync_folder(&aside).map(|()| Some(aside))
}
