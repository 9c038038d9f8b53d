//! What the server does beside its actors, for sockets, routes and the operator.

pub(crate) mod admin;
mod archive;
mod backups;
mod clubs;
mod erasure;
mod export;
mod history;
mod lobby;
mod password;
mod peer_router;
mod players;
mod quick_join;
mod retention;
mod sanctions;
mod saved_plans;
mod standing_tables;
mod surveys;
mod training_records;
mod your_tables;

pub(crate) use archive::Archive;
pub(crate) use backups::{BackupReport, Backups};
pub(crate) use clubs::ClubDirectory;
pub(crate) use erasure::Eraser;
pub(crate) use export::Exporter;
pub(crate) use history::TableHistory;
pub(crate) use lobby::{Lobby, NewTable};
pub(crate) use password::{Password, password_needed};
pub(crate) use peer_router::PeerRouter;
pub(crate) use players::{Identity, PlayerDirectory, is_token};
pub(crate) use quick_join::{Wanted, candidates};
pub(crate) use retention::Sweeper;
pub(crate) use sanctions::SanctionService;
pub(crate) use saved_plans::SavedPlans;
pub(crate) use standing_tables::open_standing_tables;
pub(crate) use surveys::{SharedSurvey, Surveys};
pub(crate) use training_records::TrainingRecords;
pub(crate) use your_tables::PlayerTables;

type Result<T, E = cardroom_protocol::Refusal> = std::result::Result<T, E>;
