//! The data folder: claiming it, and opening its database only if that is safe.

pub(super) mod backup;
pub(super) mod backup_folder;
pub(super) mod compaction;
pub(super) mod open_files;
pub(super) mod restore;
pub(super) mod restore_detection;
pub(super) mod watchdog;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use tempfile::NamedTempFile;

use self::backup_folder::{BackupFolder, BackupKind};
use super::schema::{self, MIGRATIONS};
use crate::clock::system_time;

pub(crate) const DATABASE: &str = "cardroom.db";
const WAL: &str = "cardroom.db-wal";
const SHM: &str = "cardroom.db-shm";
const LOCK: &str = "cardroom.lock";

/// Start-up must not grow with the archive. Damage beyond what this covers is reported when it is read.
const SEARCH_FOR_DAMAGE: Duration = Duration::from_millis(250);
/// How long to wait for another program that has the database locked.
const BUSY_WAIT: Duration = Duration::from_millis(500);

/// A data folder that this process alone serves from, until it drops this or dies.
pub(crate) struct LockedFolder {
    path: PathBuf,
    _lock: File,
}

impl LockedFolder {
    pub(crate) fn claim(path: &Path) -> Result<Self> {
        let unusable = || format!("cannot use the data folder {} (--data takes another)", path.display());
        create_private_folder(path).with_context(unusable)?;
        let lock = File::options().create(true).append(true).open(path.join(LOCK)).with_context(unusable)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path: path.into(), _lock: lock }),
            Err(TryLockError::WouldBlock) => bail!(
                "the data folder {} is in use by another cardroom. Stop that one, or name another folder with --data",
                path.display()
            ),
            Err(TryLockError::Error(error)) => Err(error).with_context(unusable),
        }
    }

    pub(crate) fn database(&self) -> PathBuf {
        self.path.join(DATABASE)
    }

    /// The connection that writes. A database that is refused is left byte for byte as it was.
    pub(crate) fn open(&self, backups: &BackupFolder) -> Result<Connection> {
        let path = self.database();
        if !path.try_exists()? {
            self.create().with_context(|| format!("cannot create {}", path.display()))?;
        }
        let mut db = open_checked(&self.path)?;
        let mut copy = None;
        if schema::version(&db)? < Some(MIGRATIONS.len()) {
            let saved =
                backups.create().and_then(|()| backups.save(&db, BackupKind::BeforeUpgrade, system_time()));
            let saved = saved
                .context("the store needs upgrading, and is left as it is until a copy can be taken first")?;
            tracing::info!(copy = %saved.display(), "copied the store before upgrading it");
            copy = Some(saved);
        }
        let prepare = |db: &mut Connection| {
            db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
            db.execute_batch(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
                 PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 33554432;
                 PRAGMA cache_size = -1024; PRAGMA temp_store = MEMORY;",
            )?;
            // Or a server that keeps failing to start would fill the disk with copies.
            schema::migrate(db, MIGRATIONS).inspect_err(|_| drop(copy.as_ref().map(fs::remove_file)))?;
            compaction::compact_if_owed(db, &self.path)
        };
        prepare(&mut db).with_context(|| format!("cannot prepare {} for writing", path.display()))?;
        db.set_prepared_statement_cache_capacity(super::STATEMENTS_CACHED);
        Ok(db)
    }

    /// The file appears whole or not at all, so an empty one can only mean damage.
    fn create(&self) -> Result<()> {
        ensure!(
            !has_content(&self.path.join(WAL)),
            "it is missing, but its {WAL} is there. Put it back, or move that away too to start afresh"
        );
        let draft = NamedTempFile::new_in(&self.path)?;
        schema::migrate(&mut connect(draft.path())?, MIGRATIONS)?;
        publish(draft, &self.database())
    }
}

/// A store that no server is using, or can start to. It is not migrated, so it may be of any version.
pub(crate) struct OfflineDatabase {
    pub db: Connection,
    /// As `Journal::restore`.
    pub restore: Option<u64>,
    _folder: LockedFolder,
}

impl OfflineDatabase {
    pub(crate) fn open(folder: &Path) -> Result<Self> {
        require_database(folder)?;
        let _folder = LockedFolder::claim(folder)?;
        let db = open_checked(folder)?;
        let restore = restore_detection::latest_restore(&db, folder)?;
        Ok(Self { db, restore, _folder })
    }
}

fn require_database(folder: &Path) -> Result<()> {
    ensure!(
        folder.join(DATABASE).exists(),
        "there is no {DATABASE} in {} (--data takes another folder)",
        folder.display()
    );
    Ok(())
}

pub(crate) fn connect(database: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(database, flags)?;
    db.busy_timeout(BUSY_WAIT)?;
    Ok(db)
}

fn open_checked(folder: &Path) -> Result<Connection> {
    let path = folder.join(DATABASE);
    let damaged = |how: &dyn std::fmt::Display| {
        anyhow!(
            "{} is damaged ({how}), and has been left untouched. Put a backup in its place with cardroom restore, or start afresh in an empty folder",
            path.display()
        )
    };
    let explain = |error: rusqlite::Error| match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => damaged(&error),
        _ => anyhow!("cannot open {}: {error}", path.display()),
    };
    // SQLite would take an empty file for a new database, and delete its WAL.
    if !has_content(&path) {
        return Err(damaged(&"it is empty"));
    }
    let has_wal = has_content(&folder.join(WAL));
    let mut db = connect(&path).map_err(explain)?;
    // Closing would otherwise fold the WAL into the file.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_wal)?;
    match schema::version(&db).map_err(explain)? {
        None => bail!("{} is not a cardroom database, and has been left untouched", path.display()),
        Some(version) if version > MIGRATIONS.len() => bail!(
            "{} was written by a newer cardroom (format {version}; this one reads up to {}), and has been left untouched. Upgrade cardroom",
            path.display(),
            MIGRATIONS.len()
        ),
        Some(_) => {}
    }
    // Backups read each page once, and the allocator would keep what a larger cache took. The writer raises it.
    db.pragma_update(None, "cache_size", -128).map_err(explain)?;
    match find_damage(&mut db).map_err(explain)? {
        Some(damage) => Err(damaged(&damage)),
        None => Ok(db),
    }
}

fn find_damage(db: &mut Connection) -> rusqlite::Result<Option<String>> {
    let give_up_at = Instant::now() + SEARCH_FOR_DAMAGE;
    db.progress_handler(100, Some(move || Instant::now() > give_up_at))?;
    let report = db.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0));
    db.progress_handler(0, None::<fn() -> bool>)?;
    match report {
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::OperationInterrupted) => Ok(None),
        report => Ok(report?.lines().last().filter(|&line| line != "ok").map(String::from)),
    }
}

/// For the store and its copies, which hold the seeds of rounds in play.
pub(crate) fn create_private_folder(path: &Path) -> std::io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() > 0)
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Gives a finished file its name, durably.
fn publish(draft: NamedTempFile, path: &Path) -> Result<()> {
    draft.as_file().sync_all()?;
    draft.persist_noclobber(path)?;
    sync_folder(folder_of(path))
}

/// Makes the names in it durable.
fn sync_folder(folder: &Path) -> Result<()> {
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}
