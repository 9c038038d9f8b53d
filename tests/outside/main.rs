//! The built binary from outside: over real sockets, through crashes, and on disks that fail.

#![expect(clippy::disallowed_methods, reason = "it runs in real time")]
#![cfg(unix)]

mod admin;
mod analysis;
mod backups;
mod bad_input;
mod cases;
mod client;
mod club_terminal;
#[cfg(feature = "service-tests")]
mod cluster;
mod coaching;
mod company;
mod config;
mod count_tests;
mod crashes;
mod devices;
mod disk;
mod downloads;
mod figures;
mod hosts;
mod https;
mod json_input;
mod load;
mod matches;
mod monitoring;
mod operator;
mod other_games;
mod overload;
mod password;
mod personal_data;
mod plans;
mod play;
mod poker_odds;
mod previews;
mod proxy;
mod records;
mod releases;
mod restores;
mod server;
#[cfg(feature = "service-tests")]
#[path = "../services.rs"]
#[expect(dead_code, reason = "the benchmark uses the rest")]
mod services;
mod terminal;
mod tournaments;
mod transcript;
#[path = "../waiting.rs"]
mod waiting;
