//! Matches of fixed length from outside: in JSON through a crash, and in words.

use serde_json::json;

use crate::client::{Wire, column};
use crate::server::Server;

#[test]
fn a_last_bet_stays_hidden_through_a_crash_and_the_match_ends_with_a_ranking() {
    let mut server = Server::start();
    let schema = jsonschema::validator_for(&server.get("/schema.json").1.parse().unwrap()).unwrap();
    let [mut ada, mut bob] = server.table("create casino rounds=1 seats=2 stack=Ts,Th,9c,9s,9h,8d");
    ada.must("bet 1234.56");
    bob.must("look");
    server.crash_and_restart();
    let heard_before = json!(bob.frames).to_string();
    let (mut ada, mut bob) = (server.bring_back(&ada), server.bring_back(&bob));
    for query in ["look", "standings", "history", "mine", "tables", "advice"] {
        bob.must(query);
    }
    let sheets = ["history", "totals"].map(|name| server.get(&format!("/t/{}/{name}.csv", bob.table())).1);
    let known = json!([heard_before, bob.frames, sheets]).to_string();
    assert!(
        known.contains("bet_hidden") && !known.contains("1234.56") && !known.contains("8765.44"),
        "{known}"
    );

    bob.must("bet 25");
    ada.must("stand");
    let view = bob.must("stand")["view"].clone();
    assert_eq!(
        [&view["phase"], &view["winners"], &view["rounds_left"]],
        [&json!("over"), &json!([0]), &json!(0)]
    );
    assert_eq!(column(&view["ranking"], "bank"), json!([11234.56, 10025]));
    assert!(ada.frames.iter().chain(&bob.frames).all(|frame| schema.is_valid(frame)));
}

#[test]
fn a_match_is_listed_played_and_ranked_in_words() {
    let server = Server::start();
    let mut ada = Wire::open(&server.address, "/");
    ada.type_until("create casino rounds=0", "rounds takes a whole number from 1 to 1000");
    ada.type_until("create casino rounds=7", "Type start to begin now");
    assert!(ada.type_until("tables", "rounds=7").contains("waiting for players"));
    ada.type_until(
        "create casino rounds=2 bank=100 stack=Ts,9c,9s,8d,Th,9d,6s,8c",
        "Type start to begin now",
    );
    ada.type_until("rules", "A match is 2 rounds. Everyone starts it with 100 chips");
    ada.type_until("start", "--- Round 1 of 2 ---");
    ada.type_until("bet 25", "Type hit");
    ada.type_until("stand", "Your last bet? It is hidden until all are in.");
    ada.type_until("bet all", "Type hit");
    assert!(ada.type_until("stand", "Type again for a rematch.").contains("out after 2 rounds"));
    ada.type_until("again", "--- Round 1 of 2 --- Your bank: 100");
}
