//! Blackjack's message types.

mod advice;
mod moves;
mod odds;
mod play;
mod rules;
mod view;

pub use advice::{BlackjackAdvice, BlackjackGrade, NextRound};
pub use moves::BlackjackMove;
pub use odds::{Chances, DealerOdds, HandOdds, MoveValues, ShoeOdds, TotalChance};
pub use play::{
    BlackjackEvent, BlackjackPast, DealerDecision, DealerReason, Outcome, PastHands, PastInsurance, PastMove,
    Settlement, Why,
};
pub use rules::{BlackjackPays, BlackjackRules, Dealer, Double, SplitBy, Surrender, Ties};
pub use view::{BlackjackSeat, BlackjackView, BlackjackYou, DealerView, HandView, Phase};
