//! Video poker, played at a table.

mod play;
mod subject;
