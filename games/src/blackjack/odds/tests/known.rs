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

#[test]
fn every_move_has_its_known_value() {
    for (case, expected) in cases(include_str!("../../../../../tests/data/hand-odds.jsonl"), 91) {
        let hand: String =
            case["hand"].as_array().unwrap().iter().map(|rank| rank.as_str().unwrap()).collect();
        let rules = rules("casino", case["rules"].clone());
        let ev = hand_odds(&ask(&rules, unseen(&case), &hand, case["up"].as_str().unwrap())).unwrap().ev;
        assert_eq!(ev.iter().count(), expected["ev"].as_object().unwrap().len(), "{case}");
        for (action, value) in ev.iter() {
            assert_near(value, expected["ev"][action.as_str()].as_f64().unwrap(), 1e-9, (action, &case));
        }
    }
}

#[test]
fn every_shoe_has_its_known_edge() {
    for (case, expected) in cases(include_str!("../../../../../tests/data/shoe-edge.jsonl"), 14) {
        let rules = rules("casino", case["rules"].clone());
        let question = ShoeQuestion { rules: (&rules).into(), unseen: Unseen::from_counts(unseen(&case)) };
        assert_near(shoe_odds(&question).edge, expected["edge"].as_f64().unwrap(), 1e-9, &case);
    }
}
