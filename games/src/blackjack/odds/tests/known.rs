//! The answers of Eric Farmer's analyser, and of a recursion in exact fractions.

use serde_json::Value;

use super::{ask, assert_near, rules};
use crate::odds::{ShoeQuestion, Unseen, hand_odds, shoe_odds};

fn cases(lines: &str, count: usize) -> Vec<(Value, Value)> {
    let parse = |line| serde_json::from_str::<Value>(line).unwrap();
    let cases: Vec<_> =
        lines.lines().map(parse).map(|case| (case["ask"].clone(), case["expect"].clone())).collect();
    assert_eq!(cases.len(), count);
    cases
}

fn unseen(case: &Value) -> [u8; 10] {
    serde_json::from_value(case["unseen"].clone()).unwrap()
}

fn check(case: &Value, expected: &Value) {
    let rules = rules("casino", case["rules"].clone());
    let Some(hand) = case["hand"].as_array() else {
        let question = ShoeQuestion { rules: (&rules).into(), unseen: Unseen::from_counts(unseen(case)) };
        return assert_near(shoe_odds(&question).edge, expected["edge"].as_f64().unwrap(), 1e-9, case);
    };
    let hand: String = hand.iter().map(|rank| rank.as_str().unwrap()).collect();
    let ev = hand_odds(&ask(&rules, unseen(case), &hand, case["up"].as_str().unwrap())).unwrap().ev;
    assert_eq!(ev.iter().count(), expected["ev"].as_object().unwrap().len(), "{case}");
    for (action, value) in ev.iter() {
        assert_near(value, expected["ev"][action.as_str()].as_f64().unwrap(), 1e-9, (action, case));
    }
}

#[test]
fn every_move_has_its_known_value() {
    cases(include_str!("../../../../../tests/data/hand-odds.jsonl"), 91)
        .iter()
        .for_each(|(case, expected)| check(case, expected));
}

#[test]
fn every_shoe_has_its_known_edge() {
    cases(include_str!("../../../../../tests/data/shoe-edge.jsonl"), 14)
        .iter()
        .for_each(|(case, expected)| check(case, expected));
}

#[test]
fn real_casinos_rules_give_their_known_answers() {
    cases(include_str!("../../../../../tests/data/casino-rules.jsonl"), 18)
        .iter()
        .for_each(|(case, expected)| check(case, expected));
}

#[test]
fn hitting_split_aces_adds_the_familiar_figure_at_eight_decks() {
    let edge = |hit_split_aces: bool| {
        let rules = rules("trainer", serde_json::json!({"decks": 8, "hit_split_aces": hit_split_aces}));
        shoe_odds(&ShoeQuestion { rules: (&rules).into(), unseen: Unseen::whole(8) }).edge
    };
    assert_near(edge(true) - edge(false), 0.0019, 0.0001, ());
}
