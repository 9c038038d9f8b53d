//! Blackjack between players.

pub(crate) mod odds;
