//! What the server does beside its actors, for sockets, routes and the operator.

pub(crate) mod admin;
mod history;
mod lobby;
mod players;
mod quick_join;
mod retention;
mod sanctions;
mod standing_tables;
pub(crate) mod training_records;
mod your_tables;

pub(crate) use history::TableHistory;
pub(crate) use lobby::{Lobby, NewTable};
pub(crate) use players::{Identity, PlayerDirectory, is_token};
pub(crate) use quick_join::Wanted;
pub(crate) use retention::Sweeper;
pub(crate) use sanctions::{SanctionService, SanctionsChanged};
pub(crate) use training_records::TrainingRecords;
pub(crate) use your_tables::PlayerTables;
pub(crate) use {quick_join::candidates, standing_tables::open_standing_tables};
