//! Tests on the count across tabs and reloads, the true count, and counting down a deck.

use serde_json::{Value, json};

use crate::client::{Client, list};
use crate::server::Server;

/// Each round is 20 against 19, and takes three off the count.
fn table() -> String {
    format!("create casino stack={}", ["Ts,Td,Th,9c,Js,Jd,Jh,9d"; 4].join(","))
}

fn quiz(client: &mut Client) -> Value {
    client.wait_for(|frame| frame["type"] == "quiz")
}

#[test]
fn a_test_begun_in_mid_shoe_counts_only_cards_that_come_after() {
    let server = Server::start();
    let [mut ada] = server.table(&table());
    ada.play_rounds(1);
    ada.must("test");
    assert_eq!(
        (&ada.update["view"]["cards_left"], &ada.update["you"]["test"]),
        (&json!(312), &json!("under_way"))
    );
    ada.play_rounds(3);
    quiz(&mut ada);
    assert_eq!(ada.must("count -9")["correct"], true);
}

#[test]
fn a_second_tab_gets_no_odds_hint_or_autopilot_until_the_test_ends() {
    let server = Server::start();
    let [mut ada] = server.table(&table());
    let mut tab = server.bring_back(&ada);
    tab.must("odds on");
    tab.wait_for(|frame| frame["type"] == "advice");
    ada.must("test");
    ada.play_rounds(2);
    for words in ["hint", "count", "count 0", "autopilot", r#"{"type":"advice","topic":"shoe"}"#] {
        assert!(tab.ask(words)["message"].as_str().unwrap().contains("another tab"), "{words}");
    }
    tab.must(r#"{"type":"train","test":false,"odds":true}"#);
    assert_eq!(tab.ask("hint")["code"], "not_allowed");
    assert!(tab.frames.iter().all(|frame| frame["type"] != "advice" || frame["cards_left"] == 312));
    ada.must("test off");
    assert_eq!(tab.wait_for(|frame| frame["type"] == "advice")["running_count"], -6);
}

#[test]
fn an_open_quiz_is_put_again_after_a_reload_or_a_crash_and_is_recorded_once() {
    let mut server = Server::start();
    let [mut ada] = server.table(&table());
    ada.must("test");
    ada.play_rounds(3);
    let seq = quiz(&mut ada)["seq"].clone();
    server.crash_and_restart();
    let mut joins_first = server.bring_back(&ada);
    joins_first.must("test");
    assert!(quiz(&mut joins_first)["seq"].as_u64() > seq.as_u64());

    let mut trains_first = Client::greeted(&server.address, json!({"type": "hello", "token": ada.token}));
    trains_first.must("test");
    trains_first.must(&format!("join {}", ada.table()));
    quiz(&mut trains_first);
    for tab in [&mut trains_first, &mut joins_first] {
        assert_eq!(tab.must("count -9")["correct"], true);
        assert_eq!(tab.must("stats")["practice"]["counting"]["decisions"], 1);
    }
}

#[test]
fn whoever_asks_for_the_count_between_connections_has_left_the_test() {
    let server = Server::start();
    let [mut ada] = server.table(&table());
    ada.must("test");
    ada.play_rounds(3);
    let mut peeker = server.bring_back(&ada);
    ada.must("quit");
    assert_eq!(peeker.must("count")["running_count"], -9);
    peeker.must(&format!("join {}", ada.table()));
    peeker.must("test");
    peeker.must("count -9");
    assert_eq!(peeker.must("stats")["practice"]["counting"]["decisions"], 0);
}

#[test]
fn under_the_standard_count_every_other_quiz_is_on_the_true_count() {
    let server = Server::start();
    let [mut ada] = server.table(&table());
    ada.must("train count system=zen indices=none");
    ada.must("test");
    ada.play_rounds(3);
    assert_eq!((quiz(&mut ada)["tray"].is_null(), &ada.must("count -18")["correct"]), (true, &json!(true)));
    ada.play_rounds(3);
    let tray = quiz(&mut ada)["tray"].clone();
    assert!(
        tray["running_count"] == -36 && (tray["filled"].as_f64().unwrap() - 24.0 / 312.0).abs() < 1e-9,
        "{tray}"
    );
    for standard in ["train basic", "train count"] {
        ada.must(standard);
        assert!(ada.ask("count 0")["message"].as_str().unwrap().contains("asks for the true count"));
    }
    // −36 over 5.54 decks is −6.5.
    assert_eq!([-7, -6].map(|said| ada.must(&format!("true {said}"))["correct"].clone()), [true, false]);
    assert_eq!(
        ada.must("stats")["practice"]["true_counts"],
        json!({"decisions": 1, "correct": 1, "cost": 0.0})
    );
}

#[test]
fn a_deck_is_counted_down_once_against_the_clock() {
    let server = Server::start();
    let mut ada = server.player("Ada");
    assert_eq!(ada.ask("countdown 0")["code"], "not_allowed");
    for slip in [1, 0] {
        let dealt = ada.must("countdown")["cards"].clone();
        let tag = |card: &Value| match &card.as_str().unwrap()[..1] {
            "2" | "3" | "4" | "5" | "6" => 1,
            "7" | "8" | "9" => 0,
            _ => -1,
        };
        let result = ada.must(&format!("countdown {}", list(&dealt).iter().map(tag).sum::<i32>() + slip));
        assert_eq!(
            (&result["correct"], list(&dealt).len() + list(&result["held_back"]).len()),
            (&json!(slip == 0), 52)
        );
    }
    assert_eq!(ada.ask("countdown 0")["code"], "not_allowed");
    let record = ada.must("stats")["practice"]["countdowns"].clone();
    assert!(record["tries"] == 2 && record["correct"] == 1 && record["best_seconds"].is_u64(), "{record}");
}

#[test]
fn a_three_card_mistake_is_drilled_with_three_cards() {
    let server = Server::start();
    let [mut ada] = server.table("create trainer stack=Ts,Td,2h,9c,4d");
    for words in ["train", "bet 10", "hit", "stand", "drill mistakes"] {
        ada.must(words);
    }
    let hand = &ada.must("bet 10")["view"]["seats"][0]["hands"][0];
    assert_eq!((&hand["total"], list(&hand["cards"]).len()), (&json!(16), 3));
}

#[test]
fn a_test_does_not_shuffle_a_standing_table() {
    let server = Server::start();
    let mut ada = server.player("Ada");
    ada.must("join CASINO");
    ada.play_rounds(1);
    ada.must("test");
    assert_eq!(ada.must("look")["you"]["test"], "awaiting_shuffle");
}

#[test]
fn of_the_bets_on_one_round_only_the_first_is_recorded() {
    let server = Server::start();
    let [mut ada, _bob] = server.table("create casino");
    for words in ["train count", "bet 25", "bet 26", "bet 27"] {
        ada.must(words);
    }
    assert_eq!(ada.must("stats")["practice"]["decisions"], 1);
}

#[test]
fn an_index_drill_is_graded_by_the_count_whatever_was_chosen() {
    let server = Server::start();
    let mut ada = server.player("Ada");
    for words in ["train basic", "drill indices"] {
        ada.must(words);
    }
    ada.play_rounds(3);
    assert_eq!(ada.wait_for(|frame| frame["type"] == "grade")["standard"], "count");
}
