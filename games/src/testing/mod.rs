//! What the tests of every game share: a table in virtual time, and the properties that any game must hold.

pub(crate) mod deadlines;
pub(crate) mod high_card;
pub(crate) mod properties;
mod rig;
mod script;
pub(crate) mod stored;
mod subject;

pub(crate) use rig::{Rig, command, opening, player};
pub(crate) use subject::{InMatches, Subject, numbered, some_of, total};
