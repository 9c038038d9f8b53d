//! The cardroom server and its subcommands.
//!
//! A move goes one way: socket, `connection`, `tables` (the actor), the game, `store`, and then every socket at
//! the table.

mod admin;
mod cli;
mod client;
mod clock;
mod cluster;
mod config;
mod connection;
mod door;
mod hall;
mod http;
mod ids;
mod input;
mod lobby;
mod metrics;
mod pool;
mod practice;
mod quick_join;
mod records;
mod retention;
mod server;
#[cfg(all(test, feature = "service-tests"))]
#[path = "../../tests/services.rs"]
#[expect(dead_code, reason = "the tests from outside use the rest")]
mod services;
mod standing;
mod store;
mod tables;
#[cfg(test)]
mod tests;
mod text;
#[cfg(all(test, feature = "service-tests"))]
#[path = "../../tests/waiting.rs"]
mod waiting;
mod your_tables;

pub use cli::main;
