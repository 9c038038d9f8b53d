//! Video poker's message types.

mod hold;
mod moves;
mod odds;
mod paytable;
mod view;

pub use hold::Hold;
pub use moves::PokerMove;
pub use odds::{Chances, HoldOdds, MachineOdds, PokerAdvice, PokerGrade, PokerOdds};
pub use paytable::{Category, MOST_COINS, Paytable};
pub use view::{PayRow, Phase, PokerEvent, PokerPast, PokerRules, PokerView, PokerYou};
