//! Clubs and their tournaments.

mod admin;
mod crashes;
mod downloads;
pub(crate) mod party;
mod restores;
