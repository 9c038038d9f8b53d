//! The message types of the Cows & Bulls arena.

mod commands;
mod digits;
mod solving;
mod view;

pub use commands::{ArenaFrame, ArenaMove, ArenaQuery};
pub use digits::{Clue, Digits, Guess};
pub use solving::{ArenaAdvice, Outlook, Review, ReviewedGuess};
pub use view::{
    ArenaEvent, ArenaPast, ArenaRules, ArenaSeat, ArenaView, ArenaYou, Board, Phase, Placing, Search,
};
