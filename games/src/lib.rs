//! cardroom's tables, games and clubs as pure state machines: no I/O, no clock and no randomness of their own.
//!
//! A [`Table`] turns an [`Input`] into a [`Change`] or a refusal. Its stored form is a snapshot and the
//! facts of each change since.
//!
//! This crate is the server's own. Its Rust items may change in any release; what it stores may not.

mod anonymise;
mod blackjack;
mod cards;
mod catalogue;
mod club;
mod cows_and_bulls;
mod duel;
mod fair;
mod lookup;
mod moment;
mod observation;
mod overrides;
mod stored;
mod table;
#[cfg(test)]
mod testing;
mod video_poker;

// Hidden items are public only for the benchmarks.
pub use anonymise::anonymise;
pub use blackjack::{counting, drill_material, odds, planning, simulation};
pub use cards::Count;
pub use catalogue::{Lookup, format, preset, presets, read_round};
pub use club::{Club, ClubChange, ClubInput, ClubRecord, RecordKind, Results, Urgency, programmes};
#[doc(hidden)]
pub use cows_and_bulls::solver;
#[doc(hidden)]
pub use duel::odds as duel_odds;
pub use fair::{CODE_LETTERS, Checker, Entropy, Forgery, STAGE_CODE_LENGTH};
pub use lookup::LookupStep;
pub use moment::Moment;
pub use observation::{Choice, Interval, Marked, Observation, Tested};
pub use stored::{StoredListing, UnreadableData};
pub use table::{
    Account, BotJob, Change, Closure, Context, Direction, DrillMaterial, FinishedRound, Format, Grades,
    GradingJob, Input, Opening, StageTable, Summary, Table, TableOrder, TableReport, TestChange, Turn,
};
pub use video_poker::odds as holds;
