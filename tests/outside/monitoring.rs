//! `/metrics` and the log: what they tell, and what they must not.

use rustix::process::Signal;
use serde_json::Value;

use crate::server::{SECRET, Server, new_home};

#[test]
fn metrics_count_what_happened_and_name_nobody() {
    let server = Server::start();
    let [mut ada, mut bob] = server.table("create casino private");
    ada.must("bet 25");
    bob.must("bet 25");
    ada.ask("join NOSUCH");
    let (status, page) = server.get("/metrics");
    assert_eq!(status, 200);
    for line in [
        "cardroom_connections 2",
        "cardroom_tables 1",
        "cardroom_moves_total 2",
        "cardroom_move_seconds_count 2",
        r#"cardroom_refusals_total{code="no_table"} 1"#,
        r#"cardroom_move_seconds_bucket{le="+Inf"} 2"#,
    ] {
        assert!(page.lines().any(|given| given == line), "{line} is not in:\n{page}");
    }
    assert!(page.contains("cardroom_commit_seconds_sum"));
    assert!(![ada.table(), "Ada", "NOSUCH"].iter().any(|private| page.contains(private)));
}

#[test]
fn the_fullest_log_is_json_with_table_and_player_and_no_secret() {
    let variables =
        [("CARDROOM_LOG", "trace"), ("CARDROOM_LOG_FORMAT", "json"), ("CARDROOM_ADMIN_SECRET", SECRET)];
    let mut server = Server::start_as(new_home(), &[], &variables);
    let [mut ada] = server.table("create casino");
    ada.must(r#"{"type":"seed","seed":"myLuckyWords"}"#);
    ada.play_rounds(1);
    ada.ask(&format!(r#"{{"type":"{}"}}"#, ada.token));
    let proof = ada.must("history")["rounds"][0]["proof"].clone();
    server.bring_back(&ada);
    assert!(server.admin("mute Ada").succeeded);
    server.end(Signal::TERM);

    let log = server.log();
    let lines: Vec<Value> = log.lines().map(|line| line.parse().unwrap()).collect();
    let moved = lines.iter().find(|line| line["message"] == "moved").unwrap();
    assert_eq!([&moved["table"], &moved["player"]], [&ada.update["table"], &ada.frames[0]["player"]]);
    let cards = crate::client::list(&proof["cards"]).iter().map(Value::to_string);
    assert!(cards.len() >= 4);
    for secret in
        cards.chain([&ada.token, SECRET, "myLuckyWords", proof["seed"].as_str().unwrap()].map(String::from))
    {
        assert!(!log.contains(&secret), "{secret} is in the log");
    }
}
