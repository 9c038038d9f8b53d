//! Why a command was not carried out.

use crate::derives::*;

/// The stable part of a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    BadMessage,
    BadValue,
    BadToken,
    /// The server is private, and `hello` has not given its password.
    BadPassword,
    NotAllowed,
    NotEnoughChips,
    Stale,
    NoTable,
    TableFull,
    RateLimited,
    Unavailable,
    /// The move is a mistake, and this connection asked to be warned. Send it again to make it.
    Warning,
    /// The one error after which the command may have taken effect.
    OutcomeUnknown,
}

/// A refusal changes nothing and leaves the socket open.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub code: Code,
    /// For people: the cause, and what would work.
    pub message: String,
    /// With `rate_limited`: which limit was reached, by its name in the server's config.
    pub limit: Option<Box<str>>,
    /// With `rate_limited`: how long to wait before trying again.
    pub retry_after_ms: Option<u32>,
}

impl Refusal {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), limit: None, retry_after_ms: None }
    }

    pub fn bad_message(message: impl Into<String>) -> Self {
        Self::new(Code::BadMessage, message)
    }

    pub fn bad_value(message: impl Into<String>) -> Self {
        Self::new(Code::BadValue, message)
    }

    pub fn not_allowed(message: impl Into<String>) -> Self {
        Self::new(Code::NotAllowed, message)
    }
}
