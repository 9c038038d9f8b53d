//! A table: seats, hosts, banks, clocks and fair dealing, written once around any [`Game`].
//!
//! Each group of modules imports only the groups above it.

// What a table holds, and the facts that change it.
mod account;
mod facts;
mod names;
mod score;
mod seat;
mod seat_index;
mod state;
mod watchers;

// What a game is given, and must give.
mod game;
mod input;
mod journal;
mod record;
mod step;

// What is done with an input.
mod handlers;

// What is worked out from the result.
mod explain;
mod summary;
mod timing;

// `Table` itself.
mod machine;
mod opening;
mod views;

#[cfg(test)]
mod tests;

pub use account::Account;
pub(crate) use account::Banking;
pub use game::Format;
pub(crate) use game::{Entry, Game, Observable, Preset, Question, Views};
pub(crate) use handlers::banking::way_back;
pub use input::{Context, Input, Turn};
pub(crate) use journal::Journalled;
pub use machine::Table;
pub(crate) use names::find;
pub use opening::Opening;
pub use record::FinishedRound;
pub(crate) use record::read_round;
pub(crate) use score::{Placed, Score};
pub(crate) use seat::Seat;
pub use state::Closure;
pub(crate) use state::TableState;
pub use step::Change;
pub(crate) use step::Step;
pub use summary::Summary;
pub use timing::bot_jobs::BotJob;
