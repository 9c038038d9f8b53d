//! What crosses cardroom's wire: commands in, frames out, and the values both are made of.

mod action;
mod advice;
pub mod blackjack;
mod card;
mod chips;
mod command;
pub mod cows_and_bulls;
pub mod duel;
mod event;
mod frame;
mod history;
mod json;
mod likeness;
mod link;
mod lobby;
mod name;
mod numerals;
mod player_id;
mod proof;
mod refusal;
mod request;
mod rules;
mod schema;
mod standings;
mod string_type;
mod style;
mod suggest;
mod table_code;
mod table_name;
mod training;
mod typed_text;
mod update;
pub mod video_poker;
pub mod words;
mod your_tables;

pub use action::Action;
pub use advice::{Advice, Autopilot, GameAdvice, Landing, Topic, Until};
pub use card::{Card, Rank, Suit};
pub use chips::Chips;
pub use command::Command;
pub use event::{Departure, Event, Stoppage};
pub use frame::{Chat, Frame, Reply, Watchers, Welcome};
pub use history::{History, PastGame, PastInsurance, PastRound, PastSeat};
pub use json::{RepeatedKey, given_twice};
pub use likeness::same_name;
pub use link::{Link, LinkCode, Qr};
pub use lobby::{GameKind, Listing, PresetInfo, Stage, Tables};
pub use name::Name;
pub use numerals::ascii_form;
pub use player_id::PlayerId;
pub use proof::{Drawn, PlayerSeed, Proof};
pub use refusal::{Code, Refusal};
pub use request::{BadRequest, Id, Request};
pub use rules::{Overrides, Rules, TableRules};
pub use schema::schema;
pub use standings::{Run, Standings, StandingsRow, Totals};
pub use style::Style;
pub use suggest::did_you_mean;
pub use table_code::TableCode;
pub use table_name::TableName;
pub use training::{
    Accuracy, CountCheck, Drill, GameGrade, Grade, Luck, NamedAccuracy, Practice, Standard, Training,
};
pub use typed_text::{ChatText, length, quoted};
pub use update::{About, Person, Restore, SeatNumber, SeatView, TableView, Update, View, Voided, You};
pub use your_tables::{TableSummary, YourTable, YourTables};

/// The number in `welcome`. Additions do not raise it.
pub const VERSION: u32 = 1;
