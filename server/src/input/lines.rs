//! The one place where the bytes of a file or a pipe become text.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use encoding_rs::{Decoder, UTF_8};

pub(super) const LONGEST_MIB: usize = 16;
pub(super) const LONGEST_BYTES: usize = LONGEST_MIB << 20;

/// Lines of UTF-8, or of UTF-16 after its byte order mark, as PowerShell's `>` writes it.
///
/// A line that is too long is an error of the kind `FileTooLarge`, after which the next can still be read.
pub(crate) struct Lines<R> {
    bytes: BufReader<R>,
    /// None after the last byte.
    decoder: Option<Decoder>,
    decoded: String,
    taken: usize,
    is_in_long_line: bool,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(bytes: R) -> Self {
        let (bytes, decoder) = (BufReader::new(bytes), Some(UTF_8.new_decoder()));
        Self { bytes, decoder, decoded: String::new(), taken: 0, is_in_long_line: false }
    }

    /// The text up to the next line break, or as much of it as has come. None at the end.
    fn next_chunk(&mut self) -> io::Result<Option<&str>> {
        while self.taken == self.decoded.len() {
            let Some(decoder) = &mut self.decoder else { return Ok(None) };
            let bytes = self.bytes.fill_buf()?;
            let is_last = bytes.is_empty();
            self.taken = 0;
            self.decoded.clear();
            self.decoded.reserve(decoder.max_utf8_buffer_length(bytes.len()).expect("a buffer is small"));
            let (_, read, _) = decoder.decode_to_string(bytes, &mut self.decoded, is_last);
            self.bytes.consume(read);
            self.decoder.take_if(|_| is_last);
        }
        let chunk = self.decoded[self.taken..].split_inclusive('\n').next();
        self.taken += chunk.map_or(0, str::len);
        Ok(chunk)
    }

    fn line(&mut self) -> io::Result<Option<String>> {
        while self.is_in_long_line {
            self.is_in_long_line = self.next_chunk()?.is_some_and(|chunk| !chunk.ends_with('\n'));
        }
        let mut line = String::new();
        while let Some(chunk) = self.next_chunk()? {
            let last = chunk.strip_suffix('\n');
            if line.len() + last.unwrap_or(chunk).len() > LONGEST_BYTES {
                self.is_in_long_line = last.is_none();
                let why = format!("a line has at most {LONGEST_MIB} MiB");
                return Err(io::Error::new(ErrorKind::FileTooLarge, why));
            }
            line += last.unwrap_or(chunk);
            if last.is_some() {
                return Ok(Some(line));
            }
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let tidy = |line: String| without_bom(line.strip_suffix('\r').unwrap_or(&line)).to_owned();
        self.line().map(|line| line.map(tidy)).transpose()
    }
}

/// A file's byte order mark stays with its first line when it is joined to another, or sent down a socket.
pub(super) fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_reads_the_same_however_it_was_saved() {
        let long = "é🂡".repeat(5000);
        let windows = format!("\u{feff}Zoë\r\n\r\n\u{feff}{long}");
        for bytes in [
            format!("Zoë\n\n{long}\n").into_bytes(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.into_bytes(),
        ] {
            assert_eq!(Lines::new(&bytes[..]).map(Result::unwrap).collect::<Vec<_>>(), ["Zoë", "", &long]);
        }
    }

    #[test]
    fn a_line_is_refused_as_soon_as_it_is_too_long() {
        assert_eq!(Lines::new(io::repeat(b'x')).next().unwrap().unwrap_err().kind(), ErrorKind::FileTooLarge);
    }

    #[test]
    fn a_line_comes_without_waiting_for_the_next() {
        let (reader, mut writer) = io::pipe().unwrap();
        io::Write::write_all(&mut writer, b"l\n").unwrap();
        assert_eq!(Lines::new(reader).next().unwrap().unwrap(), "l");
    }
}
