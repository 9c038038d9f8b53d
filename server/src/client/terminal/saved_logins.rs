//! The tokens that bring a player back, remembered between runs in a file that only they can read.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cardroom_protocol::{Name, same_name};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::input::Lines;

const FILE: &str = "logins.jsonl";

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Login {
    pub server: String,
    pub name: Name,
    pub token: String,
}

/// One login a line, the latest last.
pub(super) struct SavedLogins(PathBuf);

impl SavedLogins {
    pub(super) fn in_folder(folder: &Path) -> Self {
        Self(folder.join(FILE))
    }

    fn lines(&self) -> Result<Vec<(String, Option<Login>)>> {
        let lines: Vec<String> = match fs::File::open(&self.0).and_then(|file| Lines::new(file).collect()) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            read => read.with_context(|| format!("cannot read {}", self.0.display()))?,
        };
        let lines = lines.iter().filter(|line| !line.trim().is_empty());
        Ok(lines.map(|line| (line.clone(), serde_json::from_str(line).ok())).collect())
    }

    /// The latest at this server, under this name if one is given.
    pub(super) fn find(&self, server: &str, name: Option<&Name>) -> Result<Option<Login>> {
        let is_wanted = |login: &Login| {
            login.server == server && name.is_none_or(|name| same_name(name.as_str(), login.name.as_str()))
        };
        Ok(self.lines()?.into_iter().filter_map(|(_, login)| login).rfind(is_wanted))
    }

    pub(super) fn save(&self, login: &Login) -> Result<()> {
        self.replace(&login.token, Some(login))
    }

    pub(super) fn remove(&self, login: &Login) -> Result<()> {
        self.replace(&login.token, None)
    }

    /// A line that cannot be read is kept as it is: it may hold the only copy of a token.
    fn replace(&self, token: &str, by: Option<&Login>) -> Result<()> {
        let folder = self.0.parent().expect("the file is in a folder");
        let write = || -> Result<()> {
            fs::create_dir_all(folder)?;
            let lock = fs::File::create(self.0.with_extension("lock"))?;
            lock.lock()?;
            let mut draft = NamedTempFile::new_in(folder)?;
            for (line, known) in self.lines()? {
                if known.is_none_or(|known| known.token != token) {
                    writeln!(draft, "{line}")?;
                }
            }
            if let Some(login) = by {
                writeln!(draft, "{}", serde_json::to_string(login)?)?;
            }
            draft.as_file().sync_all()?;
            draft.persist(&self.0)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {}", self.0.display()))
    }
}
