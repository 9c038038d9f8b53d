//! Reads input that has one item a line, however an editor or a shell saved it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Each line that is not blank, trimmed, with its number from 1. With no file, or `-`, it reads standard input.
pub(super) fn read(file: Option<&Path>) -> Result<impl Iterator<Item = Result<(usize, String)>>> {
    let file = file.filter(|&file| file != Path::new("-"));
    let name = file.map_or("standard input".into(), |file| file.display().to_string());
    let unreadable = move || format!("cannot read {name}");
    let bytes: Box<dyn Read> = match file {
        Some(file) => Box::new(File::open(file).with_context(&unreadable)?),
        None => Box::new(io::stdin()),
    };
    // PowerShell's `>` writes UTF-16.
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes);
    let lines = BufReader::new(text).split(b'\n').zip(1..).map(move |(line, number)| {
        let line = line.with_context(&unreadable)?;
        // Files joined end to end have a byte order mark wherever one began.
        let is_padding = |c: char| c.is_whitespace() || c == '\u{feff}';
        Ok((number, String::from_utf8_lossy(&line).trim_matches(is_padding).to_owned()))
    });
    Ok(lines.filter(|line| !line.as_ref().is_ok_and(|(_, text)| text.is_empty())))
}
