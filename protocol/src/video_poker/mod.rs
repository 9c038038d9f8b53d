//! Video poker's message types.

mod hold;
mod odds;
mod paytable;
mod view;

pub use hold::Hold;
pub use odds::{Chances, HoldOdds, MachineOdds, PokerAdvice, PokerGrade, PokerOdds};
pub use paytable::{Category, MOST_COINS, Paytable};
pub use view::{PayRow, Phase, PokerPast, PokerRules, PokerView};
