//! Presets, and overriding their rules.

use serde_json::{Value, json};

use crate::testing::Rig;

fn rules(preset: &str, overrides: Value) -> Value {
    json!(Rig::seated(preset, 0, overrides, "").table.about().rules)
}

#[test]
fn the_presets_are_as_published() {
    let published = json!({
        "dealer": ["chase", "optimal", "s17", "h17", "s17"], "decks": [1, 1, 6, 6, 6], "reshuffle_below": [26, 26, 75, 75, 75],
        "blackjack_pays": ["3:2", "3:2", "3:2", "3:2", "3:2"], "ties": ["redeal", "redeal", "push", "push", "push"],
        "double": ["none", "none", "any_two", "any_two", "any_two"], "double_after_split": [false, false, true, true, true],
        "max_hands": [1, 1, 2, 4, 4], "split_by": ["rank", "rank", "rank", "value", "value"],
        "surrender": ["none", "none", "none", "late", "late"], "insurance": [false, false, false, true, true],
        "min_bet": [0.01, 0.01, 25, 10, 10], "max_bet": [null, null, null, 5000, 5000], "bank": [1000, 1000, 10000, 10000, 10000],
        "top_up": [false, false, true, true, true], "seats": [7, 7, 7, 7, 1], "turn_seconds": [30, 30, 30, 30, 30],
        "pace_ms": [600, 600, 600, 600, 600], "advice": [true, true, true, true, true], "chat": [true, true, true, true, true],
        "rounds": [null, null, null, null, null],
        "resplit_aces": [false, false, false, false, false], "hit_split_aces": [false, false, false, false, false],
        "hole_card": [true, true, true, true, true],
    });
    for (column, preset) in ["classic", "shark", "casino", "vegas", "trainer"].into_iter().enumerate() {
        let expected: Value = published
            .as_object()
            .unwrap()
            .iter()
            .map(|(rule, row)| (rule.clone(), row[column].clone()))
            .collect();
        assert_eq!(rules(preset, json!({})), expected, "{preset}");
        assert_eq!(rules("classic", expected.clone()), expected, "every rule can be overridden");
    }
}

#[test]
fn changing_the_decks_moves_the_reshuffle_unless_that_is_given_too() {
    assert_eq!(rules("casino", json!({"decks": 2}))["reshuffle_below"], 26);
    assert_eq!(rules("casino", json!({"decks": 2, "reshuffle_below": 40}))["reshuffle_below"], 40);
}

#[test]
fn the_presets_of_real_casinos_are_vegas_with_their_changes() {
    let european =
        json!({"dealer": "s17", "hole_card": false, "double": "9-11", "surrender": "none", "max_hands": 2});
    assert_eq!(rules("european", json!({})), rules("vegas", european));
    let double_deck = json!({"decks": 2, "double": "10–11", "surrender": "none", "reshuffle_below": 42});
    assert_eq!(rules("double-deck", json!({})), rules("vegas", double_deck));
}

#[test]
fn penetration_gives_the_cards_not_dealt_to_the_nearest() {
    for (given, below) in [
        (json!(75), 78),
        (json!("75%"), 78),
        (json!("７５ ％"), 78),
        (json!(83.3), 52),
        (json!("66,7"), 104),
        (json!(100), 0),
    ] {
        assert_eq!(rules("casino", json!({"penetration": given}))["reshuffle_below"], below, "{given}");
    }
    assert_eq!(rules("casino", json!({"penetration": 50, "decks": 1}))["reshuffle_below"], 26);
}

#[test]
fn a_bad_rule_is_named_with_what_it_takes() {
    let cases = [
        (json!({"deks": 2}), r#"no rule "deks". Did you mean decks?"#),
        (json!({"decks": 9}), "decks takes a whole number from 1 to 8, not 9"),
        (json!({"decks": "two"}), r#"decks takes a whole number from 1 to 8, not "two""#),
        (json!({"dealer": "s18"}), "dealer takes s17, h17, chase or optimal"),
        (json!({"penetration": 0.75}), "penetration takes the percentage"),
        (json!({"penetration": 101}), "penetration takes the percentage"),
        (json!({"penetration": 75, "reshuffle_below": 78}), "Give one of them"),
        (json!({"surrender": "early"}), "only with no hole card"),
        (json!({"surrender": "late", "hole_card": false}), "late only with a hole_card"),
        (json!({"dealer": "chase", "hole_card": false}), "s17 or h17"),
        (json!({"seats": 0}), "seats takes"),
        (json!({"turn_seconds": 0}), "turn_seconds takes"),
        (json!({"min_bet": 0.001}), "min_bet takes"),
        (json!({"max_bet": 24}), "max_bet takes chips from min_bet"),
        (json!({"bank": 1_000_000_001}), "bank takes"),
        (json!({"chat": null}), "chat takes true or false"),
    ];
    for (overrides, cause) in cases {
        let refusal = Rig::open("casino", &overrides, &[], None, 0).err().unwrap();
        assert!(refusal.message.contains(cause), "{overrides}: {refusal}");
    }
}

#[test]
fn a_stack_must_fit_one_fresh_shoe() {
    let open = |stack: &[&str]| {
        Rig::open("classic", &json!({}), &stack.iter().map(|&card| card.into()).collect::<Vec<_>>(), None, 0)
    };
    assert!(open(&["As", "Kd", "as"]).err().unwrap().message.contains("As"));
    assert!(open(&["As", "1x"]).err().unwrap().message.contains("not a card"));
}

#[test]
fn a_stacked_table_is_private_says_so_and_gives_no_proofs() {
    let mut rig = Rig::seated("casino", 1, json!({}), "As 9c Kd 5h");
    rig.play("0 bet 25");
    assert!(rig.table.is_private());
    assert_eq!(
        (&rig.view()["stacked"], &rig.view()["commit"], &rig.history[0].proof),
        (&json!(true), &Value::Null, &None)
    );
}

#[test]
fn a_rules_word_is_read_in_any_case_and_with_stray_spaces() {
    assert_eq!(rules("casino", json!({"dealer": " H17 "}))["dealer"], "h17");
}
