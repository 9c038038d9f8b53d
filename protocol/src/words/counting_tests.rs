//! The words for counts and plans.

use serde_json::json;

use super::parse;
use crate::{Request, You};

#[test]
fn words_give_the_same_commands_as_json() {
    let plan = json!({"type": "plan", "preset": "vegas", "rules": {"decks": 2, "penetration": "75%"}, "bankroll": 10000,
        "system": "zen", "indices": "all", "ramp": "0:10,2:40", "spread": "1-8", "risk": 0.02, "rounds_per_hour": 80});
    for (words, command) in [
        (
            "PLAN Vegas Bankroll = 10,000 decks=2 penetration=75% system=Zen indices=ALL ramp=0:10, 2:40 spread=1–8 risk=2% rounds-per-hour=８０",
            plan,
        ),
        ("plan", json!({"type": "plan"})),
        (r#"plan save "Lisbon in May""#, json!({"type": "save_plan", "name": "Lisbon in May"})),
        ("practice Lisbon in May bots=3", json!({"type": "practise", "name": "Lisbon in May", "bots": 3})),
        ("practise drill=indices", json!({"type": "practise", "drill": "indices"})),
        ("train system=ko", json!({"type": "train", "standard": "count", "system": "ko"})),
        (
            "add a counter bot system=-1,1,1,1,1,1,1,0,0,-1",
            json!({"type": "add_bot", "style": "counter", "system": "ko"}),
        ),
        ("true −3", json!({"type": "count", "true_count": -3})),
        ("true count +2", json!({"type": "count", "true_count": 2})),
        ("count true 2", json!({"type": "count", "true_count": 2})),
        ("countdown -2", json!({"type": "countdown", "running_count": -2})),
    ] {
        assert_eq!(
            parse(words, &You::default()),
            Ok(Request::from_json(&command.to_string()).unwrap().command),
            "{words}"
        );
    }
}

#[test]
fn bad_words_are_refused_with_the_cause() {
    for (words, cause) in [
        ("plan save", "needs a name"),
        ("plan vegas 10000", "bankroll=10000"),
        ("train ramp=0:5 ramp=0:6", "twice"),
        ("true 1.5", "whole number"),
    ] {
        assert!(parse(words, &You::default()).unwrap_err().message.contains(cause), "{words}");
    }
}
