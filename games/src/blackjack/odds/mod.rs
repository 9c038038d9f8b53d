//! Blackjack's exact odds, basic strategy and playing styles. They know only the cards that have been shown.
//!
//! `holdings` lists every set of cards. `plan` turns a dealer into sums over them, `lanes` runs those for several
//! shoes at once, and `house` makes of that the worth of standing. `tree` and `split` play a hand at its best.
//! `advice`, `edge` and `chart` are the answers.

mod advice;
mod chart;
mod edge;
mod holdings;
mod house;
mod lanes;
mod plan;
mod question;
mod short_shoe;
mod split;
mod style;
#[cfg(test)]
mod tests;
mod tree;

pub(super) use advice::best_move;
pub use advice::hand_odds;
pub(super) use chart::is_charted;
pub use chart::{Chart, Situation, chart};
pub use edge::shoe_odds;
use edge::{EVERY_UP, first_two};
use holdings::{EMPTY, Holding, Id};
use house::{House, Measure, heeds_hands, no_natural};
use plan::{NO_KIND, Plan, Step, Stop, TOTALS, Term};
use question::total_of;
pub use question::{HandQuestion, Moves, OddsRules, ShoeQuestion};
use split::Split;
pub(super) use style::{Decision, best_of, bet, counted_units, in_units, insure, insures, kelly_bet, play};
use tree::{Freedom, Tree};

pub use super::hand::LiveHand;
pub use super::presets::rules;
pub use crate::cards::Unseen;
