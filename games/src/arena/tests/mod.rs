//! The arena, played at a table.

mod crowds;
mod play;
mod subject;
