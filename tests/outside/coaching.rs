//! Advice, live odds, the trainer, bots and the autopilot, as a program uses them.

use serde_json::{Value, json};

use crate::client::{Client, column, list};
use crate::server::Server;

/// Ten and six against a ten, with a nine under it. A five comes next.
const SIXTEEN: &str = "create casino stack=Ts,Td,6h,9c,5d";
/// For that hand with six decks, from `tests/data/hand-odds.jsonl`.
const STAND: f64 = -0.540954439019;
const HIT: f64 = -0.534675562453;

#[track_caller]
fn assert_near(value: &Value, expected: f64) {
    assert!((value.as_f64().unwrap() - expected).abs() < 1e-9, "{value} is not {expected}");
}

fn next(client: &mut Client, kind: &str) -> Value {
    client.wait_for(|frame| frame["type"] == kind)
}

fn heard<'a>(client: &'a Client, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    client.frames.iter().filter(move |frame| frame["type"] == kind)
}

#[test]
fn advice_gives_the_hands_odds_and_between_rounds_the_edge_and_a_bet() {
    let server = Server::start();
    let [mut ada] = server.table(SIXTEEN);
    let before = ada.must("odds");
    assert!(before["edge"].as_f64().unwrap() < 0.0 && before["ev"].is_null(), "{before}");
    assert_eq!((&before["bet"], &before["running_count"]), (&json!(25), &json!(0)));
    assert_near(&before["natural"], 2.0 * (24.0 / 312.0) * (96.0 / 311.0));

    let seq = ada.must("bet 100")["seq"].clone();
    let advice = ada.must(r#"{"type":"advice"}"#);
    assert_near(&advice["ev"]["stand"], STAND);
    assert_near(&advice["ev"]["hit"], HIT);
    assert_eq!((&advice["best"], &advice["seq"]), (&json!("hit"), &seq));
    assert_eq!((heard(&ada, "advice").count(), heard(&ada, "grade").count()), (2, 0));
}

#[test]
fn a_table_without_advice_refuses_all_of_it_and_ignores_earlier_settings() {
    let server = Server::start();
    let mut ada = server.player("Ada");
    assert_eq!(ada.ask("hint")["code"], "no_table");
    ada.must(r#"{"type":"train","standard":"exact","odds":true}"#);
    ada.must(&format!("{SIXTEEN} advice=no"));
    for words in ["hint", "odds on", "train", "count 0", "autopilot"] {
        assert_eq!(ada.ask(words)["code"], "not_allowed", "{words}");
    }
    ada.play_rounds(1);
    assert_eq!(ada.must("stats")["practice"], Value::Null);
    assert_eq!(heard(&ada, "advice").count(), 0);
}

#[test]
fn live_odds_follow_each_card_for_players_and_watchers() {
    let server = Server::start();
    let ([mut ada], mut bob) = (server.table(SIXTEEN), server.player("Bob"));
    bob.must("odds on");
    bob.must(&format!("watch {}", ada.table()));
    ada.must("odds on");
    assert_eq!(next(&mut ada, "advice")["bet"], 25);

    let seq = ada.must("bet 100")["seq"].clone();
    let (quick, full) = (next(&mut ada, "advice"), next(&mut ada, "advice"));
    assert_near(&quick["ev"]["hit"], HIT);
    assert_eq!((&quick["seq"], &quick["edge"], &full["ev"]), (&seq, &Value::Null, &quick["ev"]));
    let watched = bob.wait_for(|frame| frame["type"] == "advice" && frame["seq"] == seq);
    assert_eq!((&watched["edge"], &watched["ev"]), (&full["edge"], &Value::Null));

    ada.must("hit");
    assert_eq!(next(&mut ada, "advice")["unseen"], json!([24, 24, 24, 24, 23, 23, 24, 24, 23, 94]));
}

#[test]
fn a_mistake_is_priced_recorded_through_a_crash_and_drilled() {
    let mut server = Server::start();
    let [mut ada] = server.table(SIXTEEN);
    assert_eq!(ada.ask("drill mistakes")["code"], "not_allowed");
    ada.must("train");
    ada.must("bet 100");
    let seq = ada.must("stand")["seq"].clone();
    let grade = next(&mut ada, "grade");
    assert_eq!((&grade["seq"], &grade["correct"], &grade["best"]), (&seq, &json!(false), &json!("hit")));
    assert_near(&grade["cost"], 100.0 * (HIT - STAND));

    server.crash_and_restart();
    let mut ada = server.bring_back(&ada);
    let practice = ada.must("stats")["practice"].clone();
    let row = |name: &Value| json!([{"name": name, "decisions": 1, "correct": 0, "cost": grade["cost"]}]);
    assert_eq!(practice["situations"], row(&json!("hard 16 against 10")));
    assert_eq!(practice["days"], row(&practice["days"][0]["name"]));
    assert_eq!(practice["luck"]["rounds"], 0, "a stacked round says nothing about luck");

    assert_eq!(ada.must("drill mistakes")["view"]["stacked"], true);
    let view = &ada.must("bet 10")["view"];
    assert_eq!(view["seats"][0]["hands"][0]["total"], 16);
    assert!("TJQK".contains(&view["dealer"]["cards"][0].as_str().unwrap()[..1]), "{view}");
}

#[test]
fn a_players_days_begin_at_their_own_midnight() {
    let server = Server::start();
    let mut ada = server.player("Ada");
    // These are 26 hours apart, and so never on one date.
    for minutes in [-720, 840] {
        ada.must(&json!({"type": "train", "standard": "basic", "utc_offset_minutes": minutes}).to_string());
        ada.must(SIXTEEN);
        ada.play_rounds(1);
    }
    assert_eq!(column(&ada.must("stats")["practice"]["days"], "decisions"), json!([1, 1]));
    assert_eq!(ada.ask(r#"{"type":"train","utc_offset_minutes":841}"#)["code"], "bad_value");
}

#[test]
fn luck_is_the_result_less_the_edge_and_the_cost_of_each_decision_once_however_many_tabs_are_open() {
    let server = Server::start();
    let [mut ada] = server.table("create classic dealer=s17 ties=push");
    let mut tab = server.bring_back(&ada);
    tab.must("train exact");
    ada.must("train exact");
    let mut expected = 0.0;
    for _ in 0..10 {
        expected += 10.0 * ada.must("count")["edge"].as_f64().unwrap();
        ada.must("bet 10");
        if ada.can("stand") {
            let advice = ada.must("hint");
            let value = |action: &str| advice["ev"][action].as_f64().unwrap();
            expected -= 10.0 * (value("hit") - value("stand")).max(0.0);
            ada.must("stand");
        }
    }
    tab.must("stats");
    let stats = ada.must("stats");
    let luck = &stats["practice"]["luck"];
    assert_eq!((&luck["rounds"], &luck["net"]), (&json!(10), &stats["record"]["net"]));
    assert_near(&luck["expected"], expected);
}

#[test]
fn a_test_withholds_advice_and_quizzes_the_count_every_third_round() {
    let server = Server::start();
    // Each round is 20 against 19, and takes three off the count.
    let [mut ada] = server.table(&format!("create casino stack={}", ["Ts,Td,Th,9c"; 6].join(",")));
    ada.must("odds on");
    assert_eq!(ada.must("test")["standard"], "basic");
    ada.frames.clear();
    for words in ["hint", "odds", "count", "autopilot"] {
        assert_eq!(ada.ask(words)["code"], "not_allowed", "{words}");
    }
    for (round, said, correct) in [(3, "count -9", true), (6, "count -17", false)] {
        ada.play_rounds(3);
        let check = ada.must(said);
        assert_eq!((&check["correct"], &check["running_count"]), (&json!(correct), &json!(-3 * round)));
    }
    ada.must("count -18");
    let practice = ada.must("stats")["practice"].clone();
    assert_eq!(practice["counting"], json!({"decisions": 2, "correct": 1, "cost": 0.0}));
    assert_eq!((&practice["decisions"], &practice["correct"]), (&json!(6), &json!(6)));
    assert_eq!((heard(&ada, "quiz").count(), heard(&ada, "advice").count()), (2, 0));
}

#[test]
fn an_autopilot_plays_a_shoe_beside_bots_and_tells_only_its_owner_why() {
    let server = Server::start();
    let schema = jsonschema::validator_for(&server.get("/schema.json").1.parse().unwrap()).unwrap();
    let ([mut ada], mut bob) = (server.table("create vegas decks=2 pace_ms=0"), server.player("Bob"));
    bob.must(&format!("watch {}", ada.table()));
    for words in ["add bot", "add bot counter", "add bot perfect", "odds on", "autopilot"] {
        ada.must(words);
    }
    let has_landed = |frame: &Value| list(&frame["events"]).iter().any(|event| event["why"] == "shuffled");
    let last = std::thread::scope(|scope| {
        scope.spawn(|| bob.wait_for(has_landed));
        ada.wait_for(has_landed)
    });
    assert_eq!(last["view"]["cards_left"], 104);

    let is_own_move = |event: &Value| {
        event["seat"] == 0 && ["bet", "insured", "moved"].map(Value::from).contains(&event["type"])
    };
    for update in heard(&ada, "update").filter(|update| update["skipped"].is_null()) {
        assert_eq!(
            update["you"]["reason"].is_string(),
            list(&update["events"]).iter().any(is_own_move),
            "{update}"
        );
    }
    assert!(heard(&bob, "update").all(|update| update["you"]["reason"].is_null()));
    let standings = ada.must("standings")["standings"].clone();
    assert_eq!(list(&standings).iter().filter(|row| row["bot"].is_string()).count(), 3);
    assert!(list(&standings).iter().all(|row| row["rounds"] == last["view"]["round"]), "{standings}");

    for words in ["train", "bet 10", "count 0", "stats"] {
        ada.must(words);
    }
    for frame in &ada.frames {
        assert!(schema.is_valid(frame), "{frame}");
    }
}

#[test]
fn a_null_until_stops_the_autopilot() {
    let server = Server::start();
    let [mut ada] = server.table("create casino pace_ms=5000");
    let flying = ada.must(r#"{"type":"autopilot","style":"counter"}"#);
    assert_eq!(flying["view"]["seats"][0]["autopilot"], json!({"style": "counter", "until": "shuffle"}));
    let stopped = ada.must(r#"{"type":"autopilot","until":null}"#);
    assert_eq!(stopped["view"]["seats"][0]["autopilot"], Value::Null);
}
