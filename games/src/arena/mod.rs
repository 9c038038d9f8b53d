//! The Cows & Bulls arena.

pub mod solver;
