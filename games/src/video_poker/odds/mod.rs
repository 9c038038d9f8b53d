//! Video poker's exact odds: what five cards make, what each hold is worth, and what a paytable returns.
//!
//! `analyser` counts the hands that contain any few cards, and `outcomes` makes of those counts the draws to each
//! hold. `advice` answers for one deal, and `machine` for all that `deals` lists. `ranking` and `names` need none of it.

mod advice;
mod analyser;
mod deals;
mod machine;
mod names;
mod outcomes;
mod ranking;
#[cfg(test)]
mod tests;

pub use advice::{check_coins, hold_odds};
#[doc(hidden)]
pub use analyser::Analyser;
pub use machine::machine_odds;
use names::hold_name;
#[doc(hidden)]
pub use outcomes::Outcomes;
use outcomes::{PARTS_A_COIN, chances};
pub(super) use ranking::{DEALS, category, is_low_pair};
