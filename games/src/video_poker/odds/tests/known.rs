//! Answers that were worked out elsewhere, and the form of ours.

use cardroom_protocol::video_poker::{Category, Chances, Hold, Paytable};
use serde_json::{Value, from_value, json};

use super::cards;
use crate::holds::{hold_odds, machine_odds};

fn assert_chances_give(chances: &Chances, paytable: Paytable, coins: u32, value: f64) {
    let paid: f64 =
        chances.iter().map(|(&hand, chance)| chance * f64::from(paytable.per_coin(hand, coins))).sum();
    assert!((chances.values().sum::<f64>() - 1.0).abs() < 1e-12, "{chances:?}");
    assert!((paid - value).abs() < 1e-12, "{chances:?} for {value}");
}

#[test]
fn the_best_holds_are_the_known_ones() {
    let lines = include_str!("../../../../../tests/data/poker-holds.jsonl").lines();
    assert_eq!(lines.clone().count(), 54);
    for line in lines {
        let case: Value = serde_json::from_str(line).unwrap();
        let (ask, expect) = (&case["ask"], &case["expect"]);
        let (hand, paytable, coins) =
            from_value(json!([ask["cards"], ask["paytable"], ask["coins"]])).unwrap();
        let odds = hold_odds(hand, paytable, coins).unwrap();
        assert_eq!(json!(odds.best), expect["best"], "{line}");
        assert!((odds.ev - expect["ev"].as_f64().unwrap()).abs() < 1e-11, "{line}: {}", odds.ev);
        assert!(odds.holds.len() == 32 && odds.holds.is_sorted_by(|one, next| one.ev >= next.ev), "{line}");
        for hold in &odds.holds {
            assert_chances_give(&hold.chances, paytable, coins, hold.ev);
        }
    }
}

#[test]
fn best_play_gives_the_known_returns_to_all_who_ask_at_once() {
    std::thread::scope(|scope| {
        for (paytable, coins, known) in [
            (Paytable::NineSix, 5, 0.995_439_043_695),
            (Paytable::NineSix, 4, 0.983_734_569_484),
            (Paytable::NineSix, 1, 0.983_734_569_484),
            (Paytable::EightFive, 5, 0.972_984_337_506),
        ] {
            scope.spawn(move || {
                let odds = machine_odds(paytable, coins);
                assert!((odds.payback - known).abs() < 1e-12, "{paytable}, {coins} coins: {odds:?}");
                assert_eq!(odds.edge, odds.payback - 1.0);
                assert_chances_give(&odds.chances, paytable, coins, odds.payback);
            });
        }
    });
}

#[test]
fn a_hand_that_cannot_be_made_has_no_chance_listed() {
    let odds = hold_odds(cards("Js Jd 4s 4d Ks"), Paytable::NineSix, 5).unwrap();
    let two_pair = [(Category::FullHouse, 4.0 / 47.0), (Category::TwoPair, 43.0 / 47.0)];
    assert_eq!((odds.holds[0].name.as_str(), &odds.holds[0].chances), ("two pair", &two_pair.into()));
}

#[test]
fn every_hold_that_ties_is_best_and_the_earliest_cards_come_first() {
    // Either ten makes the same straight draw.
    let odds = hold_odds(cards("Tc Jd Qh Ks Td"), Paytable::NineSix, 5).unwrap();
    assert_eq!(odds.best, [0b01111, 0b11110].map(Hold::from_bits));
    assert_eq!(odds.ev, (8.0 * 4.0 + 9.0) / 47.0);
}

#[test]
fn a_repeated_card_or_an_impossible_bet_is_refused_by_name() {
    let refusal = |hand, coins| hold_odds(cards(hand), Paytable::NineSix, coins).unwrap_err().message;
    assert!(refusal("Kd As 2c Kd 9h", 5).contains("Kd is given twice"));
    assert!(refusal("As As As As As", 5).contains("As is given twice"));
    assert!(refusal("Kd As 2c 3d 9h", 0).contains("1 to 5 coins, not 0"));
    assert!(refusal("Kd As 2c 3d 9h", 6).contains("1 to 5 coins, not 6"));
}
