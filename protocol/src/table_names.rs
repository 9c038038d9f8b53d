//! What a table is called: its code in links and commands, and any name that its host gives it.

use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use crate::derives::*;
use crate::likeness::outline;
use crate::{Code, Refusal, ascii_form, length, quoted, string_type, tidy};

const LONGEST_CODE: usize = 16;

/// Up to 16 upper-case letters and digits. Any case is read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableCode {
    letters: [u8; LONGEST_CODE],
    length: u8,
}

impl TableCode {
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.letters[..usize::from(self.length)]).expect("a code is ASCII")
    }
}

impl FromStr for TableCode {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let code = ascii_form(text.trim());
        if !(1..=LONGEST_CODE).contains(&code.len()) || !code.bytes().all(|byte| byte.is_ascii_alphanumeric())
        {
            let why = format!("There is no table {}: a code is letters and digits, like MAIN.", quoted(text));
            return Err(Refusal::new(Code::NoTable, why));
        }
        let mut letters = [0; LONGEST_CODE];
        letters[..code.len()].copy_from_slice(code.as_bytes());
        letters.make_ascii_uppercase();
        Ok(Self { letters, length: code.len() as u8 })
    }
}

string_type!(TableCode, "description": "A table's code. Any case is read.", "pattern": "^[A-Za-z0-9]{1,16}$");

/// Show it as text, never as markup. It need not be unique, so show the table's code with it.
// Only `from_str` checks a name, so that a stricter rule can never stop stored names from loading.
#[derive(Clone, Debug, Display, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct TableName(String);

impl TableName {
    /// In characters, as [`length`] counts them. A server may allow fewer.
    pub const LONGEST: usize = 40;
    /// One character can carry any number of marks, and a name is in every update.
    pub const LONGEST_BYTES: usize = 240;

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for TableName {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        Self::of("table", text)
    }
}

impl TableName {
    /// Clubs and tournaments are named as tables are. A refusal says which `kind` of thing it was for.
    pub fn of(kind: &str, text: &str) -> Result<Self, Refusal> {
        let name: String = tidy(text).nfc().collect();
        let why = match length(&name) {
            _ if outline(&name).trim().is_empty() => "needs at least one visible character".into(),
            length if length > Self::LONGEST => {
                format!("has at most {} characters; this one has {length}", Self::LONGEST)
            }
            _ if name.len() > Self::LONGEST_BYTES => format!(
                "takes at most {} bytes; with its marks or joined emoji this one takes {}",
                Self::LONGEST_BYTES,
                name.len()
            ),
            _ => return Ok(Self(name)),
        };
        Err(Refusal::bad_value(format!("A {kind}'s name {why}.")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_visible_line_of_bounded_size() {
        let name: TableName = " <b>Friday\x1b[2J\r\n\u{202e}night ".parse().unwrap();
        assert_eq!(name.as_str(), "<b>Friday[2J night");
        assert!("मा".repeat(40).parse::<TableName>().is_ok());
        for (text, cause) in [
            ("\u{200d} \u{3164}".into(), "visible"),
            ("a".repeat(41), "has 41"),
            (format!("x{}", "\u{301}".repeat(120)), "marks"),
        ] {
            assert!(text.parse::<TableName>().unwrap_err().message.contains(cause), "{cause}");
        }
    }
}
