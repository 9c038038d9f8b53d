//! A club as a pure state machine: its members, its tournament and its season.
//!
//! It touches no table. It says which tables to open and what to order them, and is given their reports.

mod facts;
mod handlers;
mod input;
mod machine;
mod members;
mod orders;
mod pairing;
mod plan;
mod presence;
mod programmes;
mod records;
mod rows;
mod scoring;
mod season;
mod seating;
mod state;
mod step;
#[cfg(test)]
mod tests;
mod tournament;
mod views;

use facts::Fact;
pub use input::ClubInput;
pub use machine::Club;
use members::{Call, Member, MemberNumber, Members, Membership, RecoveryCode};
use plan::{Layout, Plan, PlannedGame};
use presence::Presence;
pub use programmes::programmes;
pub use records::{ClubRecord, RecordKind, Results};
use season::{Award, Season};
use state::{ClubState, ListedTable};
use step::Step;
pub use step::{ClubChange, Urgency};
use tournament::{Bot, Entrant, EntrantNumber, Phase, Placing, SeatedTable, Stage, Tournament, Who};
