//! What crosses cardroom's wire: commands in, frames out, and the values both are made of.

mod advice;
mod card;
mod chips;
mod club;
mod command;
mod counting;
mod derives;
mod event;
mod frame;
mod games;
mod json;
mod likeness;
mod link;
mod lobby;
mod matches;
mod player;
mod proof;
mod records;
mod refusal;
mod request;
mod rules;
mod schema;
mod string_type;
mod suggest;
mod table_names;
mod training;
mod typed_text;
mod update;
pub mod words;

pub use advice::{Advice, Autopilot, Landing, Style, Topic, Until};
pub use card::{Card, Rank, Suit};
pub use chips::Chips;
pub use club::*;
pub use command::Command;
pub use counting::*;
pub use event::{Departure, Event, Stoppage};
pub use frame::{Chat, Frame, Reply, Watchers, Welcome};
pub use games::*;
pub use json::{RepeatedKey, given_twice};
pub use likeness::same_name;
pub use link::{Link, LinkCode, Qr};
pub use lobby::{Listing, PresetInfo, Stage, TableSummary, Tables, YourTable, YourTables};
pub use matches::{MatchPlacing, MatchView};
pub use player::{Name, PlayerId};
pub use proof::{Drawn, PlayerSeed, Proof};
pub use records::{History, PastRound, PastSeat, Run, Standings, StandingsRow, Totals};
pub use refusal::{Code, Refusal};
pub use request::{BadRequest, Id, Request};
pub use rules::{Overrides, TableRules};
pub use schema::schema;
pub use suggest::did_you_mean;
pub use table_names::{TableCode, TableName};
pub use training::*;
pub use typed_text::{ChatText, ascii_form, length, password_form, quoted};
pub use update::{About, Person, PlainSeat, Restore, SeatNumber, SeatView, TableView, Update, Voided, You};

use crate::string_type::string_type;
use crate::typed_text::{ascii, tidy};

/// The number in `welcome`. Additions do not raise it.
pub const VERSION: u32 = 1;
