use serde_json::{Value, json};

use crate::testing::Rig;
use crate::{Moment, Table, presets};

fn open(preset: &str, rules: Value) -> Result<Value, String> {
    let opened = Rig::open(preset, &rules, &[], Some(0), 1);
    opened.map(|rig| json!(rig.table.about().rules)).map_err(|refusal| refusal.message)
}

#[test]
fn no_game_opens_with_a_bank_that_cannot_cover_a_bet() {
    for info in presets() {
        let rules = json!(info.rules);
        let too_poor = match (rules.get("bank"), rules.get("min_bet")) {
            (None, _) => continue,
            (_, None) => json!({ "bank": 0.99 }),
            _ => json!({ "min_bet": 500, "bank": 499.99 }),
        };
        assert!(open(&info.preset, too_poor).unwrap_err().starts_with("bank takes"), "{}", info.preset);
    }
    assert!(open("duel", json!({ "min_bet": 500, "bank": 500 })).is_ok());
}

#[test]
fn a_rule_that_was_not_given_is_not_quoted_as_if_it_were() {
    assert_eq!(
        open("duel", json!({ "min_bet": 500 })).unwrap_err(),
        "bank takes chips from min_bet (500) to 1,000,000,000, and the preset's is 100. Give bank too."
    );
}

#[test]
fn a_stored_table_loads_whatever_its_rules() {
    let snapshot = Rig::seated("duel", 1, json!({ "min_bet": 77 }), "").table.snapshot();
    let stored = snapshot.replace(r#""min_bet":77"#, r#""min_bet":500"#);
    assert_eq!(json!(Table::restore(&stored, [], Moment(0)).unwrap().about().rules)["min_bet"], 500);
}

#[test]
fn the_word_that_a_refusal_suggests_lifts_the_limit() {
    for rule in ["max_bet", "turn_seconds"] {
        assert!(open("vegas", json!({ rule: 0 })).unwrap_err().contains(r#"or "none" for no limit"#));
        assert_eq!(open("vegas", json!({ rule: "None" })).unwrap()[rule], Value::Null);
    }
}

#[test]
fn a_rules_word_may_have_any_digits() {
    let rules =
        open("ｖｅｇａｓ", json!({ "blackjack_pays": "６：５", "dealer": "s۱۷", "decks": "２" })).unwrap();
    assert_eq!([&rules["blackjack_pays"], &rules["dealer"]], ["6:5", "s17"]);
    assert_eq!(rules["decks"], 2);
}
