//! The built binary from outside: over real sockets, through crashes, and on disks that fail.

#![cfg(unix)]

mod analysis;
mod bad_input;
mod cases;
mod client;
mod coaching;
mod company;
mod crashes;
mod devices;
mod disk;
mod other_games;
mod play;
mod poker_odds;
mod records;
mod server;
mod terminal;
mod transcript;
