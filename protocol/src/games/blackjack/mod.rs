//! Blackjack's message types.

mod chart;
mod moves;
mod odds;
mod play;
mod rules;
mod view;

pub use chart::*;
pub use moves::*;
pub use odds::*;
pub use play::*;
pub use rules::*;
pub use view::*;
