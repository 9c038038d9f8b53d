//! Clubs: a group behind one link, with its tournaments and its season.

mod command;
mod frame;
mod season;
mod tournament;

pub use command::ClubCommand;
pub use frame::{
    ClubChat, ClubFrame, ClubTable, ClubView, ClubYou, MemberRow, Recovery, Role, YourClub, YourStatus,
};
pub use season::{ClubResults, Evening, SeasonRow, SeasonView, TournamentSummary};
pub use tournament::{
    Dealing, Programme, RankingRow, Scoring, SkillView, StageGame, StagePlacing, StageView, TournamentFormat,
    TournamentPhase, TournamentPlan, TournamentTable, TournamentView,
};

/// Ten letters and digits, which nobody can guess. No table has the same code as a club.
pub type ClubCode = crate::TableCode;
