//! The engine against known answers and a plain recursion.

mod crosscheck;
mod extremes;
mod known;
mod plain;
mod published;

use cardroom_protocol::Card;
use cardroom_protocol::blackjack::BlackjackRules;
use serde_json::Value;

use super::{HandQuestion, Unseen};

fn rules(preset: &str, overrides: Value) -> BlackjackRules {
    super::rules(&crate::preset(preset).unwrap(), overrides.as_object().unwrap()).unwrap()
}

/// By their ranks: `"T6"`.
fn cards(ranks: &str) -> Vec<Card> {
    ranks.chars().map(|rank| format!("{rank}s").parse().unwrap()).collect()
}

fn ask(rules: &BlackjackRules, unseen: [u8; 10], hand: &str, up: &str) -> HandQuestion {
    HandQuestion::alone(rules, Unseen::from_counts(unseen), &cards(hand), cards(up)[0]).unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64, case: impl std::fmt::Debug) {
    assert!((found - expected).abs() <= within, "found {found}, expected {expected}: {case:?}");
}
