//! Blackjack's exact odds, basic strategy and playing styles. They know only the cards that have been shown.
//!
//! `holdings` lists every set of cards. `plan` turns a dealer into sums over them, `lanes` runs those for several
//! shoes at once, and `house` makes of that the worth of standing. `tree` and `split` play a hand at its best.
//! `advice`, `edge`, `chart` and `rows` are the answers.

mod advice;
mod chart;
mod edge;
mod holdings;
mod house;
mod lanes;
mod plan;
mod pool;
mod question;
mod rows;
mod short_shoe;
mod situation;
mod split;
mod style;
#[cfg(test)]
mod tests;
mod tree;

pub(super) use advice::best_move;
pub use advice::hand_odds;
pub use chart::{Chart, chart};
pub(super) use chart::{PREFERENCE, is_charted};
use edge::EVERY_UP;
pub use edge::shoe_odds;
use holdings::{EMPTY, Holding, Id};
use house::{House, Measure, heeds_hands};
use plan::{NO_KIND, Plan, Step, Stop, TOTALS, Term};
pub(super) use pool::Pool;
use question::total_of;
pub use question::{HandQuestion, Moves, OddsRules, ShoeQuestion};
pub(super) use rows::{Rows, Worths};
pub use situation::Situation;
pub(super) use situation::{ROWS, rank_name};
use split::Split;
pub(super) use style::{
    Decision, best_of, flat_bet, in_units, insure_exactly, insures_exactly, kelly_bet, named, play,
    within_limits,
};
use tree::{Freedom, Tree};

pub use super::hand::LiveHand;
pub use super::presets::rules;
pub use crate::cards::Unseen;
