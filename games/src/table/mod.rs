//! A table: seats, hosts, banks, clocks and fair dealing, written once around any [`Game`].

mod account;
mod explain;
mod facts;
mod game;
mod handlers;
mod input;
mod journal;
mod machine;
mod names;
mod opening;
mod record;
mod score;
mod seat;
mod seat_index;
mod state;
mod step;
mod summary;
#[cfg(test)]
mod tests;
mod timing;
mod views;
mod watchers;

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
