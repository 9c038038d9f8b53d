//! What the message types derive.

pub(crate) use derive_more::Display;
pub(crate) use schemars::JsonSchema;
pub(crate) use serde::{Deserialize, Serialize};
