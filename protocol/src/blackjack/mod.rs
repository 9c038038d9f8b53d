//! Blackjack's message types.

mod advice;
mod odds;
mod play;
mod rules;
mod view;

pub use advice::{BlackjackAdvice, BlackjackGrade, NextRound};
pub use odds::{Chances, DealerOdds, HandOdds, MoveValues, ShoeOdds, TotalChance};
pub use play::{BlackjackPast, DealerDecision, DealerReason, Outcome, PastMove, Settlement, Why};
pub use rules::{BlackjackPays, BlackjackRules, Dealer, Double, SplitBy, Surrender, Ties};
pub use view::{BlackjackSeat, BlackjackView, DealerView, HandView, Phase};
