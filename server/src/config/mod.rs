//! The file that `--config` names: limits, standing tables and retention.

mod limits;
mod retention;
mod tables;
#[cfg(test)]
mod tests;
mod values;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use encoding_rs_io::DecodeReaderBytesBuilder;
pub(crate) use limits::{Limited, Limits, Rate};
pub(crate) use retention::Retention;
use serde::Deserialize;
pub(crate) use tables::{Standing, StandingTables};
use toml::Spanned;

pub(crate) struct Config {
    pub limits: Limits,
    pub retention: Retention,
    pub tables: StandingTables,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    limits: Limits,
    retention: Retention,
    tables: BTreeMap<Spanned<String>, tables::Written>,
}

/// What is wrong, and at which byte of the file.
struct Mistake {
    at: usize,
    why: String,
}

impl Config {
    /// With no file, everything has its default.
    pub(crate) fn read(file: Option<&Path>) -> Result<Self> {
        let Some(file) = file else { return Self::parse("") };
        let read = || {
            let mut bytes = Vec::new();
            // PowerShell's `>` writes UTF-16.
            let mut decoder = DecodeReaderBytesBuilder::new();
            decoder.utf8_passthru(true).build(File::open(file)?).read_to_end(&mut bytes).map(|_| bytes)
        };
        let bytes = read().with_context(|| format!("cannot read {}", file.display()))?;
        Self::parse(&String::from_utf8_lossy(&bytes)).map_err(|why| anyhow!("{}, {why}", file.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        let text = text.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n");
        let parse = || {
            let Written { limits, retention, tables } = toml::from_str(&text).map_err(|error| Mistake {
                at: error.span().map_or(0, |span| span.start),
                why: error.message().replace("field", "key"),
            })?;
            Ok(Self { limits, retention, tables: tables::check(tables)? })
        };
        parse().map_err(|Mistake { at, why }| {
            let line = text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
            anyhow!("line {line}: {why}")
        })
    }
}
