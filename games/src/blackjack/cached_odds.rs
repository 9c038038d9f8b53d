//! The odds engine, with its recent answers kept.

use std::sync::LazyLock;

use cardroom_protocol::blackjack::{HandOdds, ShoeOdds};

use crate::blackjack::cache::Cache;
use crate::blackjack::odds::{HandQuestion, ShoeQuestion, hand_odds, shoe_odds};

/// Of each kind. An answer takes under 500 bytes.
const ANSWERS_KEPT: usize = 4096;

pub(super) fn shoe(question: &ShoeQuestion) -> ShoeOdds {
    static ANSWERS: LazyLock<Cache<ShoeQuestion, ShoeOdds>> = LazyLock::new(|| Cache::new(ANSWERS_KEPT));
    ANSWERS.answer(question, shoe_odds)
}

pub(super) fn hand(question: &HandQuestion) -> HandOdds {
    static ANSWERS: LazyLock<Cache<HandQuestion, HandOdds>> = LazyLock::new(|| Cache::new(ANSWERS_KEPT));
    ANSWERS.answer(question, |question| hand_odds(question).expect("a hand in play has odds"))
}
