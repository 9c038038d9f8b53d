//! The cardroom server and its subcommands.
//!
//! The modules are layers, which `tests/layers.rs` lists and holds to their order. A move goes one way: socket,
//! `connection`, `actor`, `table`, the game, `store`, and then through `outbox` to every socket at the table.

mod actor;
mod app;
#[expect(clippy::disallowed_methods, reason = "it chooses what is behind the seams")]
mod cli;
#[expect(clippy::disallowed_methods, reason = "the clients are outside the server")]
mod client;
mod clock;
mod club;
mod cluster;
mod compute;
mod config;
mod connection;
mod http;
mod ids;
mod input;
mod limits;
mod metrics;
mod outbox;
mod random;
mod services;
mod store;
mod table;
mod tasks;
#[cfg(all(test, feature = "service-tests"))]
#[path = "../../tests/services.rs"]
#[expect(dead_code, clippy::disallowed_methods, reason = "it is shared with the tests from outside")]
mod test_services;
#[cfg(test)]
#[expect(clippy::disallowed_methods, reason = "they start tasks outside the server")]
mod tests;
mod text;
mod tls;
#[cfg(all(test, feature = "service-tests"))]
#[path = "../../tests/waiting.rs"]
#[expect(clippy::disallowed_methods, reason = "it waits for real processes")]
mod waiting;
mod websocket;

pub use cli::main;
