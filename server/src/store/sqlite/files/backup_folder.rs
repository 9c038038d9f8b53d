//! The folder of copies that the server takes by itself: naming them, making room for one, and deleting the old.

use std::cmp::Reverse;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use cardroom_games::Moment;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{backup, create_private_folder, open_checked, require_database};
use crate::config::BackupSchedule;

/// A copy leaves this much free, besides room for the store to double.
const SPARE_BYTES: u64 = 100_000_000;
/// A draft that has not been written to for this long was cut short.
const DRAFT_ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);

#[derive(Clone)]
pub(crate) struct BackupFolder {
    /// The data folder that is copied.
    pub data: PathBuf,
    pub path: PathBuf,
}

/// Each kind is counted by itself, so that copies on request cannot push out the week's.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum BackupKind {
    Scheduled,
    Manual,
    BeforeUpgrade,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct BackupCopy {
    pub name: String,
    pub kind: BackupKind,
    pub bytes: u64,
    pub at_ms: u64,
}

impl BackupKind {
    const ALL: [Self; 3] = [Self::Scheduled, Self::Manual, Self::BeforeUpgrade];

    fn prefix(self) -> &'static str {
        ["cardroom-", "manual-", "before-upgrade-"][self as usize]
    }
}

impl BackupFolder {
    pub(crate) fn new(data: &Path, schedule: &BackupSchedule) -> Self {
        Self { data: data.into(), path: data.join(&schedule.folder) }
    }

    pub(crate) fn create(&self) -> Result<()> {
        create_private_folder(&self.path)
            .with_context(|| format!("cannot use the folder {} for backups", self.path.display()))
    }

    /// Newest first. A file with any other name is not the server's, and is never touched.
    pub(crate) fn copies(&self) -> Result<Vec<BackupCopy>> {
        let entries = match fs::read_dir(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.with_context(|| format!("cannot read {}", self.path.display()))?,
        };
        let read = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let (kind, stamp) = BackupKind::ALL
                .into_iter()
                .find_map(|kind| Some((kind, name.strip_prefix(kind.prefix())?)))?;
            let at_ms = read_stamp(stamp.strip_suffix(".db")?)?.0;
            Some(BackupCopy { name, kind, bytes: entry.metadata().ok()?.len(), at_ms })
        };
        let mut copies = Vec::from_iter(entries.flatten().filter_map(read));
        copies.sort_by_key(|copy| Reverse(copy.at_ms));
        Ok(copies)
    }

    /// Leaves `keep` of this kind, the new one among them. Older ones go sooner if that makes room, but never the latest.
    /// With 0, none is deleted.
    pub(crate) fn take(&self, kind: BackupKind, keep: usize, now: Moment) -> Result<PathBuf> {
        require_database(&self.data)?;
        self.create()?;
        self.delete_drafts();
        let db = open_checked(&self.data)?;
        let mut older = self.copies()?;
        older.retain(|copy| copy.kind == kind && keep > 0);
        let (needed, free) = (2 * bytes_in_use(&db)? + SPARE_BYTES, fs4::available_space(&self.path)?);
        let staying = count_staying(&older, needed.saturating_sub(free));
        let megabytes = |bytes| bytes / 1_000_000;
        ensure!(
            staying.is_some(),
            "the disk of {} has {} MB free, and a backup needs {} MB",
            self.path.display(),
            megabytes(free),
            megabytes(needed)
        );
        self.delete(&older.split_off(staying.unwrap_or_default()))?;
        let copy = self.save(&db, kind, now)?;
        self.delete(older.get(keep.saturating_sub(1)..).unwrap_or_default())?;
        Ok(copy)
    }

    pub(super) fn save(&self, db: &Connection, kind: BackupKind, now: Moment) -> Result<PathBuf> {
        let copy = unused_name(now, |stamp| self.path.join(format!("{}{stamp}.db", kind.prefix())));
        backup::save(db, &copy).map(|()| copy)
    }

    fn delete(&self, copies: &[BackupCopy]) -> Result<()> {
        let delete = |copy: &BackupCopy| {
            fs::remove_file(self.path.join(&copy.name))
                .with_context(|| format!("cannot delete {}", copy.name))
        };
        copies.iter().try_for_each(delete)
    }

    fn delete_drafts(&self) {
        for entry in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            let age = entry.metadata().and_then(|file| file.modified()).ok().and_then(|at| at.elapsed().ok());
            let is_draft = entry.file_name().to_string_lossy().starts_with(backup::DRAFT_PREFIX);
            if is_draft && age.is_some_and(|age| age > DRAFT_ABANDONED_AFTER) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

/// How many of the newest can stay if the rest are to free this much. None if even the latest would have to go.
fn count_staying(copies: &[BackupCopy], lacking_bytes: u64) -> Option<usize> {
    let frees_enough =
        |&staying: &usize| copies[staying..].iter().map(|copy| copy.bytes).sum::<u64>() >= lacking_bytes;
    (copies.len().min(1)..=copies.len()).rev().find(frees_enough)
}

pub(super) fn bytes_in_use(db: &Connection) -> rusqlite::Result<u64> {
    let sql = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    db.query_row(sql, [], |row| row.get(0))
}

/// `path` is given a time in UTC, such as `20260131T214800Z`: now, or the first second after it that is free.
pub(super) fn unused_name(now: Moment, path: impl Fn(String) -> PathBuf) -> PathBuf {
    let stamp =
        |seconds| humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(seconds)).to_string();
    let mut paths = (now.0 / 1000..).map(|seconds| path(stamp(seconds).replace(['-', ':'], "")));
    paths.find(|path| !path.exists()).expect("seconds do not run out")
}

fn read_stamp(stamp: &str) -> Option<Moment> {
    let [year, month, day_and_hour, minute] = [0..4, 4..6, 6..11, 11..13].map(|part| stamp.get(part));
    let time = format!("{}-{}-{}:{}:{}", year?, month?, day_and_hour?, minute?, stamp.get(13..)?);
    Some(Moment(humantime::parse_rfc3339(&time).ok()?.duration_since(UNIX_EPOCH).ok()?.as_millis() as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_copies_make_room_but_never_the_latest() {
        let copies = [30, 20, 10].map(|bytes| BackupCopy {
            name: String::new(),
            kind: BackupKind::Scheduled,
            bytes,
            at_ms: 0,
        });
        assert_eq!(
            [0, 10, 11, 30, 31].map(|lacking| count_staying(&copies, lacking)),
            [Some(3), Some(2), Some(1), Some(1), None]
        );
        assert_eq!([0, 1].map(|lacking| count_staying(&[], lacking)), [Some(0), None]);
    }

    #[test]
    fn a_name_gives_back_its_time() {
        let name = unused_name(Moment(1_769_896_080_500), |stamp| stamp.into());
        assert_eq!(name, Path::new("20260131T214800Z"));
        assert_eq!(
            ["20260131T214800Z", "rescued-1"].map(read_stamp),
            [Some(Moment(1_769_896_080_000)), None]
        );
    }
}
