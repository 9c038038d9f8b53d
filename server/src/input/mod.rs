//! Reads what people save, pipe and send: bytes as lines of text, and text as JSON values.

mod commands;
mod json_bounds;
mod json_stream;
mod lines;

pub(crate) use commands::{commands_in, is_json};
pub(crate) use json_stream::{JsonStream, Position};
pub(crate) use lines::Lines;
