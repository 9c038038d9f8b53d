//! The file that `--config` names: limits, standing tables, retention and backups.

mod backups;
mod limits;
mod retention;
mod tables;
#[cfg(test)]
mod tests;
mod values;

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
pub(crate) use backups::BackupSchedule;
pub(crate) use limits::{Limited, Limits, Rate};
pub(crate) use retention::Retention;
use serde::Deserialize;
pub(crate) use tables::{DEFAULT_PRESET, MAIN, StandingTable, StandingTables, TRAINER_PRESET};
use toml::Spanned;

use crate::input::Lines;

pub(crate) struct Config {
    pub limits: Limits,
    pub retention: Retention,
    pub backups: BackupSchedule,
    pub tables: StandingTables,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    limits: Limits,
    retention: Retention,
    backups: BackupSchedule,
    tables: BTreeMap<Spanned<String>, tables::Written>,
}

/// What is wrong, and at which byte of the file.
struct Mistake {
    at: usize,
    why: String,
}

impl Mistake {
    fn in_toml(text: &str, error: &toml::de::Error) -> Self {
        let span = error.span().unwrap_or_default();
        let is_value = text.get(..span.start).is_some_and(|before| before.trim_end().ends_with('='));
        let why = match text.get(span.clone()) {
            Some("null" | "none" | "None") if is_value => {
                r#"TOML has no null. Leave the key out for its default, or write "none", in quotes, to lift a rule's limit"#.into()
            }
            _ => error.message().replacen("field `", "key `", 1),
        };
        Self { at: span.start, why }
    }
}

impl Config {
    /// With no file, everything has its default.
    pub(crate) fn read(file: Option<&Path>) -> Result<Self> {
        let Some(file) = file else { return Self::parse("") };
        let read = || Lines::new(File::open(file)?).collect::<io::Result<Vec<_>>>();
        let lines = read().with_context(|| format!("cannot read {}", file.display()))?;
        Self::parse(&lines.join("\n")).map_err(|why| anyhow!("{}, {why}", file.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        // What is copied from a web page has no-break spaces.
        let text = text.replace('\r', "\n").replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ");
        let parse = || {
            let Written { limits, retention, backups, tables } =
                toml::from_str(&text).map_err(|error| Mistake::in_toml(&text, &error))?;
            Ok(Self { limits, retention, backups, tables: tables::check(tables)? })
        };
        parse().map_err(|Mistake { at, why }| {
            let line = text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
            anyhow!("line {line}: {why}")
        })
    }
}
