//! Blackjack's message types.

mod play;
mod rules;
mod view;

pub use play::{BlackjackPast, DealerDecision, DealerReason, Outcome, PastMove, Settlement, Why};
pub use rules::{BlackjackPays, BlackjackRules, Dealer, Double, SplitBy, Surrender, Ties};
pub use view::{BlackjackSeat, BlackjackView, DealerView, HandView, Phase};
