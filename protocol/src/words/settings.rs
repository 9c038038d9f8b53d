//! Takes `key=value` words out of a line.

use crate::{CountSystem, IndexSet, Ramp, Refusal, ascii_form, given_twice};

pub(super) struct Settings(Vec<String>);

type CountingWords = (Option<CountSystem>, Option<IndexSet>, Option<Ramp>);

impl Settings {
    pub(super) fn new(text: &str) -> Self {
        let text = text.replace('＝', "=").replace(" =", "=").replace("= ", "=");
        let mut words: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            // A list may have a space after each comma.
            match words.last_mut() {
                Some(last)
                    if last.contains('=')
                        && ascii_form(last).ends_with([',', ';', ':'])
                        && !word.contains('=') =>
                {
                    *last += word
                }
                _ => words.push(word.into()),
            }
        }
        Self(words)
    }

    pub(super) fn take<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&str) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        let prefix = format!("{key}=");
        let is_it =
            |word: &mut String| ascii_form(word).to_lowercase().replace('-', "_").starts_with(&prefix);
        match &Vec::from_iter(self.0.extract_if(.., is_it))[..] {
            [] => Ok(None),
            [word] => read(word.split_once('=').map_or("", |(_, value)| value)).map(Some),
            _ => Err(Refusal::bad_value(given_twice(key))),
        }
    }

    pub(super) fn counting(&mut self) -> Result<CountingWords, Refusal> {
        Ok((
            self.take("system", str::parse)?,
            self.take("indices", str::parse)?,
            self.take("ramp", str::parse)?,
        ))
    }

    /// The words that have not been taken.
    pub(super) fn rest(self) -> String {
        self.0.join(" ")
    }
}
