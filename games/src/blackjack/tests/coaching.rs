//! Advice and grades at a real table, against known answers.

use cardroom_protocol::blackjack::BlackjackAdvice;
use cardroom_protocol::{Action, Chips, GameAdvice, Standard, Style, Topic};
use serde_json::{Value, json};

use crate::Marked;
use crate::testing::{Rig, command, player};

fn advice(rig: &Rig, number: usize, topic: Topic) -> BlackjackAdvice {
    let GameAdvice::Blackjack(advice) = rig.table.observation(player(number)).unwrap().advise(topic).game
    else {
        panic!()
    };
    advice
}

fn mark(rig: &Rig, words: &str, standard: Standard) -> Marked {
    rig.table.observation(player(0)).unwrap().mark(&command(words), standard).unwrap()
}

fn dealt(preset: &str, rules: Value, stack: &str) -> Rig {
    let mut rig = Rig::seated(preset, 1, rules, stack);
    rig.play("0 bet 100");
    rig
}

/// Every known answer that is for two cards off the top of a whole shoe.
#[test]
fn a_tables_advice_matches_the_known_answers() {
    let mut checked = 0;
    for line in include_str!("../../../../tests/data/hand-odds.jsonl").lines() {
        let Value::Object(case) = line.parse().unwrap() else { panic!() };
        let (ask, expected) = (&case["ask"], case["expect"]["ev"].as_object().unwrap());
        let [first, second] = &ask["hand"].as_array().unwrap()[..] else { continue };
        let suited = |card: &Value, suit| format!("{}{suit}", &card.as_str().unwrap()[..1]);
        let stack = [suited(first, 's'), suited(&ask["up"], 'h'), suited(second, 'd'), "5c".into()];
        let mut rules = ask["rules"].clone();
        rules["insurance"] = false.into();
        let advice = advice(&dealt("casino", rules, &stack.join(" ")), 0, Topic::Odds);
        let Some(hand) = advice.hand.filter(|_| json!(advice.unseen) == ask["unseen"]) else { continue };
        for (action, value) in hand.ev.iter() {
            assert!((value - expected[action.as_str()].as_f64().unwrap()).abs() < 1e-5, "{line}: {hand:?}");
        }
        checked += 1;
    }
    assert!(checked >= 20, "{checked}");
}

#[test]
fn the_count_has_every_card_shown_and_not_the_hole_card() {
    let mut rig = Rig::seated("casino", 2, json!({"decks": 1}), "2s 3s Kd 4s 9s 5c Th");
    rig.play("0 bet 25, 1 bet 25");
    for viewer in 0..3 {
        let advice = advice(&rig, viewer, Topic::Odds);
        assert_eq!((advice.running_count, advice.unseen), (2, [4, 3, 3, 3, 4, 4, 4, 4, 3, 15]));
        assert_eq!((advice.true_count, advice.hand.is_some()), (2.0 * 52.0 / 47.0, viewer == 0));
    }
    rig.play("0 stand, 1 stand");
    assert_eq!(advice(&rig, 0, Topic::Count).running_count, 2 + 1 - 1);
}

#[test]
fn a_shoe_that_is_about_to_be_shuffled_has_the_edge_of_a_whole_one() {
    let mut rig = Rig::seated("casino", 1, json!({"decks": 1, "reshuffle_below": 50}), "5s 5d 5h 5c");
    let whole = advice(&rig, 0, Topic::Count).next_round;
    rig.play("0 bet 25");
    assert_eq!(advice(&rig, 0, Topic::Count).next_round, whole);
}

#[test]
fn the_bet_advised_is_the_minimum_without_an_edge_and_half_kelly_with_one() {
    let mut rig = Rig::seated("casino", 1, json!({"decks": 1}), "5s 5d 5h 5c 4s 4d");
    assert_eq!(advice(&Rig::seated("casino", 1, json!({}), ""), 0, Topic::Hint).bet, Some(Chips::whole(25)));
    rig.play("0 bet 25, 0 stand");
    let rich = advice(&rig, 0, Topic::Hint);
    let (edge, bet) = (rich.next_round.unwrap().edge, rich.bet.unwrap());
    assert!(edge > 0.03, "{edge}");
    assert_eq!(bet, Chips::whole((9975.0 * edge / 1.3 / 2.0) as i64));
    assert_eq!(
        rig.table.observation(player(0)).unwrap().game().choose(Style::Perfect).unwrap().command,
        command(&format!("bet {bet}"))
    );
}

#[test]
fn a_mistake_costs_the_gap_in_value_times_the_bet() {
    let rig = dealt("casino", json!({}), "6s 6d 5h Tc");
    let ev = advice(&rig, 0, Topic::Odds).hand.unwrap().ev;
    let Marked { grade, shortfall, .. } = mark(&rig, "hit", Standard::Basic);
    assert_eq!((grade.correct, grade.situation.as_str()), (false, "hard 11 against 6"));
    assert_eq!((grade.cost, shortfall), (100.0 * (ev.double.unwrap() - ev.hit.unwrap()), grade.cost));
    assert!((33.0..35.0).contains(&grade.cost) && grade.reason.contains("says double"), "{grade:?}");
    let right = mark(&rig, "double", Standard::Basic).grade;
    assert_eq!((right.correct, right.cost), (true, 0.0));
}

/// The best-known exception to the chart: with one deck, 7-7 stands against a ten.
#[test]
fn the_two_standards_differ_where_the_cards_in_hand_matter() {
    let rig = dealt("casino", json!({"decks": 1, "max_hands": 1}), "7s Td 7h 9c");
    let hint = advice(&rig, 0, Topic::Hint);
    assert_eq!((hint.hand.unwrap().best, hint.basic), (Action::Stand, Some(Action::Hit)));
    let verdict = |words, standard| {
        let Marked { grade, shortfall, .. } = mark(&rig, words, standard);
        (grade.correct, grade.cost > 0.0, shortfall > 0.0)
    };
    assert_eq!(verdict("hit", Standard::Basic), (true, false, true));
    assert_eq!(verdict("stand", Standard::Basic), (false, false, false));
    assert_eq!(verdict("hit", Standard::Exact), (false, true, true));
    assert_eq!(verdict("stand", Standard::Exact), (true, false, false));
}

#[test]
fn insurance_is_advised_and_graded_by_the_tens_unseen() {
    let rig = dealt("vegas", json!({"decks": 1}), "9s As 7h 9c");
    assert_eq!(advice(&rig, 0, Topic::Hint).insure, Some(false));
    let grade = mark(&rig, "yes", Standard::Exact).grade;
    assert!(!grade.correct && (grade.cost - 50.0 * (1.0 - 3.0 * 16.0 / 49.0)).abs() < 1e-9, "{grade:?}");

    let mut rig = Rig::seated("vegas", 2, json!({"decks": 1}), "9s 2s As 7h 3s 9c");
    rig.play("0 bet 100, 1 bet 100");
    assert_eq!(advice(&rig, 0, Topic::Hint).insure, Some(true));
    assert!(mark(&rig, "yes", Standard::Exact).grade.correct);
    assert!(!mark(&rig, "yes", Standard::Basic).grade.correct);
}

#[test]
fn advice_offers_only_the_moves_that_the_player_can_afford() {
    let mut rig = Rig::seated("casino", 1, json!({"bank": 150}), "8s 6d 8h Tc");
    rig.play("0 bet 100");
    let hand = advice(&rig, 0, Topic::Odds).hand.unwrap();
    assert_eq!((hand.ev.split, hand.ev.double, hand.best), (None, None, Action::Stand));
}

#[test]
fn every_style_plays_whole_shoes_with_legal_moves_against_every_dealer() {
    for (preset, style) in [
        ("vegas", Style::Basic),
        ("vegas", Style::Counter),
        ("vegas", Style::Perfect),
        ("classic", Style::Perfect),
        ("shark", Style::Perfect),
    ] {
        let mut rig = Rig::seated(preset, 3, json!({"decks": 1, "reshuffle_below": 0}), "");
        while rig.history.len() < 12 {
            for number in 0..3 {
                if let Some(choice) = rig.table.observation(player(number)).unwrap().game().choose(style) {
                    rig.send(number, None, choice.command).unwrap();
                }
            }
            rig.wait_ms(600);
        }
    }
}
