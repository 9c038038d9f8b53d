//! Getting a player, or a link, onto another device.

use std::str::FromStr;

use crate::derives::*;
use crate::{Refusal, ascii_form, string_type};

/// Lets one other device play as this player. Whoever has it can use it, so it lasts only minutes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Link {
    /// For `hello`.
    pub code: LinkCode,
    pub seconds: u32,
    /// A page that uses the code.
    pub url: String,
}

/// Eight letters and digits, written `K7QM-2X4P`.
#[derive(Clone, PartialEq, Eq)]
pub struct LinkCode(String);

impl LinkCode {
    pub const LENGTH: usize = 8;

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for LinkCode {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let mut code =
            ascii_form(text).replace(|c: char| c == '-' || c.is_whitespace(), "").to_ascii_uppercase();
        if code.len() != Self::LENGTH || !code.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err(Refusal::bad_value(
                "A code from another device is eight letters and digits, like K7QM-2X4P.",
            ));
        }
        code.insert(Self::LENGTH / 2, '-');
        Ok(Self(code))
    }
}

string_type!(LinkCode, "description": "Eight letters and digits: K7QM-2X4P.");

/// A QR code, without the blank margin that it needs around it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Qr {
    pub text: String,
    /// From the top, with `1` for a dark square and `0` for a light one.
    pub rows: Vec<String>,
}
