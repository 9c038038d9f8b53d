//! Reads a stream of JSON values, in which one that is bad loses none of the others.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, ErrorKind, Read};

use cardroom_protocol::RepeatedKey;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use super::json_bounds::{BrokenValue, is_followed_by_value, leading_values};
use super::lines::{LONGEST_BYTES, LONGEST_MIB, Lines};

/// Where a value starts. Both numbers count from 1.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub line: usize,
    /// In an array.
    item: Option<usize>,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        self.item.map_or(Ok(()), |item| write!(f, ", item {item}"))
    }
}

/// Each value, or why it cannot be read. An array of objects stands for those objects.
///
/// It reads no further than the line that ends a value, so a program can wait for each answer.
pub(crate) struct JsonStream<R> {
    lines: Lines<R>,
    /// Whole lines. Those from `start` on are yet to be used.
    buffer: String,
    start: usize,
    /// The number of the line at `start`.
    line: usize,
    /// The line after those in the buffer was too long for it.
    is_at_long_line: bool,
    broken: Option<BrokenValue>,
    found: VecDeque<(Position, Result<String, String>)>,
}

impl<R: Read> Iterator for JsonStream<R> {
    type Item = io::Result<(Position, Result<Value, String>)>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.found.is_empty() {
            match self.advance() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(error)),
            }
        }
        self.found.pop_front().map(|(position, json)| Ok((position, json.and_then(|json| value_of(&json)))))
    }
}

impl<R: Read> JsonStream<R> {
    pub(crate) fn new(bytes: R) -> Self {
        Self {
            lines: Lines::new(bytes),
            buffer: String::new(),
            start: 0,
            line: 1,
            is_at_long_line: false,
            broken: None,
            found: VecDeque::new(),
        }
    }

    /// Uses up at least one line. False at the end.
    fn advance(&mut self) -> io::Result<bool> {
        if self.start > self.buffer.len() / 2 {
            self.buffer.drain(..std::mem::take(&mut self.start));
        }
        if self.buffer.is_empty() && !self.buffer_line()? {
            if !std::mem::take(&mut self.is_at_long_line) {
                return Ok(false);
            }
            self.refuse(too_long());
            self.line += 1;
            return Ok(true);
        }
        let first = self.buffer[self.start..].split_inclusive('\n').next().expect("a line is buffered");
        let (first_length, broken) = (first.len(), BrokenValue::starting_with(first));
        if first.trim().is_empty() || self.broken.is_some_and(|broken| broken.continues_in(first)) {
            self.consume(first_length);
            return Ok(true);
        }
        self.broken = None;
        let mut outcome = self.take_values();
        if outcome.as_ref().is_err_and(serde_json::Error::is_eof) {
            self.buffer_values()?;
            outcome = self.take_values();
        }
        if let Err(error) = outcome {
            let is_cut_short = error.is_eof() && (self.is_at_long_line || self.is_full());
            self.refuse(if is_cut_short { too_long() } else { not_json(&error, self.line) });
            self.broken = Some(broken).filter(|_| error.is_eof() || lines_passed(&error) > 0);
            self.consume(first_length);
        }
        Ok(true)
    }

    fn take_values(&mut self) -> serde_json::Result<()> {
        let text = &self.buffer[self.start..];
        let (values, rest) = leading_values(text)?;
        let (mut line, mut counted) = (self.line, 0);
        for (item, json) in values.into_iter().flat_map(items_of) {
            let at = json.as_ptr().addr() - text.as_ptr().addr();
            (line, counted) = (line + text[counted..at].matches('\n').count(), at);
            self.found.push_back((Position { line, item }, Ok(json.into())));
        }
        self.consume(text.len() - rest.len());
        Ok(())
    }

    /// Buffers as many more lines as serde asks for, to finish the values that start here.
    fn buffer_values(&mut self) -> io::Result<()> {
        let mut at = self.start;
        loop {
            let mut reader =
                Deserializer::from_reader(BufferReader { stream: self, at }).into_iter::<RepeatedKey>();
            match reader.next() {
                Some(Ok(_)) => at += reader.byte_offset(),
                Some(Err(error)) if error.is_io() => return Err(error.into()),
                _ => return Ok(()),
            }
            if !is_followed_by_value(&self.buffer[at..]) {
                return Ok(());
            }
        }
    }

    /// False if there is none to be had.
    fn buffer_line(&mut self) -> io::Result<bool> {
        if self.is_at_long_line || self.is_full() {
            return Ok(false);
        }
        match self.lines.next() {
            Some(Ok(line)) => self.buffer.extend([&line, "\n"]),
            Some(Err(error)) if error.kind() == ErrorKind::FileTooLarge => self.is_at_long_line = true,
            Some(Err(error)) => return Err(error),
            None => return Ok(false),
        }
        Ok(!self.is_at_long_line)
    }

    fn is_full(&self) -> bool {
        self.buffer.len() - self.start > LONGEST_BYTES
    }

    fn consume(&mut self, bytes: usize) {
        self.line += self.buffer[self.start..][..bytes].matches('\n').count();
        self.start += bytes;
    }

    fn refuse(&mut self, why: String) {
        self.found.push_back((Position { line: self.line, item: None }, Err(why)));
    }
}

/// The buffered text from some point on, which grows a line at a time as it is read.
struct BufferReader<'a, R> {
    stream: &'a mut JsonStream<R>,
    at: usize,
}

impl<R: Read> Read for BufferReader<'_, R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.at == self.stream.buffer.len() {
            self.stream.buffer_line()?;
        }
        let count = (&self.stream.buffer.as_bytes()[self.at..]).read(out)?;
        self.at += count;
        Ok(count)
    }
}

/// Any other array is one mistake, and not one for each item.
fn items_of(json: &str) -> Vec<(Option<usize>, &str)> {
    let items: Option<Vec<&RawValue>> =
        json.starts_with('[').then(|| serde_json::from_str(json).ok()).flatten();
    match items.filter(|items| items.is_empty() || items.iter().any(|item| item.get().starts_with('{'))) {
        Some(items) => items.into_iter().zip(1..).map(|(item, number)| (Some(number), item.get())).collect(),
        None => vec![(None, json)],
    }
}

fn value_of(json: &str) -> Result<Value, String> {
    let repeated: RepeatedKey = serde_json::from_str(json).map_err(|error| error.to_string())?;
    repeated.refuse().map_err(|refusal| refusal.message)?;
    serde_json::from_str(json).map_err(|error| error.to_string())
}

fn too_long() -> String {
    format!("This is too long. A line, or a value on several lines, has at most {LONGEST_MIB} MiB.")
}

/// How many lines after the value's first the error is. Serde puts one at a line break in column 0 of the next line.
fn lines_passed(error: &serde_json::Error) -> usize {
    error.line().saturating_sub(if error.column() == 0 { 2 } else { 1 })
}

/// Serde counts lines from the start of the value, which is the stream's `first_line`.
fn not_json(error: &serde_json::Error, first_line: usize) -> String {
    if error.is_eof() {
        return "This is not JSON: it is never finished.".into();
    }
    let (said, line) = (error.to_string(), first_line + lines_passed(error));
    let cause = said.trim_end_matches(&format!(" at line {} column {}", error.line(), error.column()));
    match error.column() {
        0 => format!("This is not JSON: line {line} ends in the middle of a string or a word."),
        column if line == first_line => format!("This is not JSON: {cause} at column {column}."),
        column => format!("This is not JSON: {cause} at line {line} column {column}."),
    }
}

#[cfg(test)]
mod tests;
