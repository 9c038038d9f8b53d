//! Whether the files that the writer has open are still those that a restart would find. SQLite does not check: it
//! goes on committing to a file that has been deleted.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::Result;
use rusqlite::Connection;

use super::{DATABASE, LOCK, SHM, WAL};

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(super) enum Loss {
    #[error("{0} was deleted or moved while the server ran")]
    Gone(&'static str),
    #[error("{0} was replaced while the server ran")]
    Replaced(&'static str),
    /// In place, so what it held cannot be had from the open file.
    #[error("{0} was overwritten while the server ran")]
    Overwritten(&'static str),
    #[error("{0} cannot be reached: {1}")]
    Unreachable(&'static str, io::ErrorKind),
}

/// Drop it after the connections: closing any handle on a file drops all of the process's locks on it, SQLite's too.
pub(super) struct OpenFiles {
    /// Without the last two, another process would take the store for unused.
    identities: [(&'static str, PathBuf, Identity); 4],
    database: File,
    wal: File,
    /// The offset and bytes of the page that names the marker, which no other run's copy of the database has.
    origin_page: Option<(u64, Vec<u8>)>,
}

impl OpenFiles {
    /// For once the marker is renewed.
    pub(super) fn record(db: &Connection, folder: &Path) -> Result<Self> {
        let (database, wal) = (File::open(folder.join(DATABASE))?, File::open(folder.join(WAL))?);
        let origin_page = origin_page(db, &database)?;
        let record = |name| identity(&folder.join(name)).map(|it| (name, folder.join(name), it));
        let identities = [record(DATABASE)?, record(WAL)?, record(SHM)?, record(LOCK)?];
        Ok(Self { identities, database, wal, origin_page })
    }

    pub(super) fn follow_moved_pages(&mut self, db: &Connection) {
        self.origin_page = origin_page(db, &self.database).unwrap_or_default();
    }

    /// A few system calls, which the page cache answers.
    pub(super) fn check(&self) -> Result<(), Loss> {
        if let Some((offset, page)) = &self.origin_page
            && read_at(&self.database, *offset, page.len()).is_ok_and(|found| found != *page)
        {
            return Err(Loss::Overwritten(DATABASE));
        }
        // Emptied and then written to, it has a hole where its header was.
        if read_at(&self.wal, 0, 4).is_ok_and(|magic| magic == [0; 4]) {
            return Err(Loss::Overwritten(WAL));
        }
        self.identities.iter().try_for_each(|&(name, ref path, recorded)| match identity(path) {
            Ok(found) if found == recorded => Ok(()),
            Ok(_) => Err(Loss::Replaced(name)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(Loss::Gone(name)),
            Err(error) => Err(Loss::Unreachable(name, error.kind())),
        })
    }
}

fn origin_page(db: &Connection, file: &File) -> Result<Option<(u64, Vec<u8>)>> {
    let sql = "SELECT (rootpage - 1) * page_size, page_size FROM sqlite_schema, pragma_page_size WHERE name = 'origin'";
    let (offset, size) = db.query_row(sql, [], |row| row.try_into())?;
    // The page is final only once it has left the WAL.
    Ok(if checkpoint(db) { Some((offset, read_at(file, offset, size)?)) } else { None })
}

/// Moves all of the WAL into the database and empties it. False if a reader or the disk prevents that.
pub(crate) fn checkpoint(db: &Connection) -> bool {
    db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0)).is_ok_and(|is_busy: bool| !is_busy)
}

/// Fewer bytes, if the file ends first.
fn read_at(mut file: &File, offset: u64, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length);
    file.seek(SeekFrom::Start(offset))?;
    file.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Device and inode, which no other file can have while this one is open.
type Identity = (u64, u64);

#[cfg(unix)]
fn identity(path: &Path) -> io::Result<Identity> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).map(|file| (file.dev(), file.ino()))
}

/// Windows does not let SQLite's open files be replaced.
#[cfg(not(unix))]
fn identity(path: &Path) -> io::Result<Identity> {
    fs::metadata(path).map(|_| (0, 0))
}
