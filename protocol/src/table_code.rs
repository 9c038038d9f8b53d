//! The short code that names a table in links and commands.

use std::str::FromStr;

use crate::string_type::string_type;
use crate::{Code, Refusal, ascii_form, quoted};

const LONGEST: usize = 16;

/// Up to 16 upper-case letters and digits. Any case is read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableCode {
    letters: [u8; LONGEST],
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
        if !(1..=LONGEST).contains(&code.len()) || !code.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            let why = format!("There is no table {}: a code is letters and digits, like MAIN.", quoted(text));
            return Err(Refusal::new(Code::NoTable, why));
        }
        let mut letters = [0; LONGEST];
        letters[..code.len()].copy_from_slice(code.as_bytes());
        letters.make_ascii_uppercase();
        Ok(Self { letters, length: code.len() as u8 })
    }
}

string_type!(TableCode, "description": "A table's code. Any case is read.", "pattern": "^[A-Za-z0-9]{1,16}$");
