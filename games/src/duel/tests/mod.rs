//! The duel, played at a table.

mod play;
mod subject;
