//! The message types of the Cows & Bulls arena.

mod digits;
mod solving;
mod view;

pub use digits::{Clue, Digits, Guess};
pub use solving::{ArenaAdvice, Outlook, Review, ReviewedGuess};
pub use view::{ArenaPast, ArenaRules, ArenaSeat, ArenaView, Board, Phase, Placing, Search};
