//! The message types of the Cows & Bulls arena.

mod commands;
mod digits;
mod solving;
mod view;

pub use commands::*;
pub use digits::*;
pub use solving::*;
pub use view::*;
