//! Taking a name: how often, how long, and what a refusal leaves unspent.

use tokio::time::sleep;

use super::*;
use crate::limits::{Penalty, Sanction, Target};

fn hello(name: &str) -> Value {
    json!({ "type": "hello", "name": name })
}

#[tokio::test(start_paused = true)]
async fn a_player_changes_name_ten_times_at_once_however_they_connect() {
    let house = House::limited("");
    let token = house.guest_from(HOME, "name Ada").await.token;
    for number in 0..12 {
        let mut socket = house.socket_from(&format!("192.0.2.{number}")).await;
        let answer =
            socket.call(json!({ "type": "hello", "token": token, "name": format!("Ada{number}") })).await;
        assert_eq!(answer["limit"], if number < 10 { Value::Null } else { json!("renames") });
    }
    let mut ada = house.guest_from(HOME, &format!("resume {token}")).await;
    assert_eq!(ada.call(hello("Ada9")).await["type"], "welcome", "the name that she has is free");
    sleep(Duration::from_secs(10)).await;
    assert_eq!(ada.call(hello("Eve")).await["name"], "Eve");
}

#[tokio::test(start_paused = true)]
async fn the_players_of_one_address_share_a_limit_on_changes_of_name() {
    let house = House::limited("renames_per_address = { burst = 2, per_second = 0.01 }");
    for (address, limit) in
        [(HOME, None), (HOME, None), (HOME, Some("renames_per_address")), (ELSEWHERE, None)]
    {
        let mut guest = house.guest_from(address, "name Ada").await;
        assert_eq!(guest.call(hello("Eve")).await["limit"], json!(limit));
    }
}

#[tokio::test(start_paused = true)]
async fn two_connections_cannot_rename_a_seat_by_taking_turns() {
    let house = House::limited("renames = { burst = 1, per_second = 0.001 }");
    let mut first = house.guest("name Ada").await;
    first.must("create casino").await;
    let (mut second, table) = (house.guest(&format!("resume {}", first.token)).await, first.table.clone());
    second.must("name Eve").await;
    for tab in [&mut second, &mut first] {
        assert_eq!(tab.join(&table).await["view"]["seats"][0]["name"], "Eve");
    }
    assert_eq!(first.call(hello("Ada")).await["limit"], "renames");
}

#[tokio::test(start_paused = true)]
async fn a_name_or_a_chat_line_of_any_length_is_told_the_limit_in_force() {
    let house = House::limited("name_length = 12\nchat_length = 40");
    let mut ada = house.guest(&format!("name {}", "मा".repeat(12))).await;
    ada.must("create casino").await;
    ada.must(&format!("say {}", "मा".repeat(40))).await;
    for (text, cause) in [("a".repeat(400), "at most 40 "), (format!("a{}", "\u{301}".repeat(300)), "marks")]
    {
        for refusal in
            [ada.ask(&format!("say {text}")).await, ada.call(json!({ "type": "chat", "text": text })).await]
        {
            assert!(refusal["message"].as_str().unwrap().contains(cause), "{refusal}");
        }
    }
    for length in [13, 24, 25, 200] {
        let refusal = ada.call(hello(&"a".repeat(length))).await;
        assert_eq!(
            refusal["message"],
            format!("A name has at most 12 characters here; this one has {length}.")
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_refused_hello_leaves_its_device_code_unspent() {
    let house = House::limited("name_length = 12\nrenames = { burst = 1, per_second = 0.001 }");
    let mut ada = house.guest("name Ava").await;
    let player = serde_json::from_value(ada.must("name Ada").await["player"].take()).unwrap();
    let code = ada.must("link").await["code"].take();
    let (mut phone, with_code) =
        (house.socket_from(HOME).await, |name| json!({ "type": "hello", "code": code, "name": name }));
    assert_eq!(phone.call(with_code("Ada of Lovelace")).await["code"], "bad_value");
    assert_eq!(phone.call(with_code("Eve")).await["limit"], "renames");
    for penalty in [Penalty::Mute, Penalty::Ban] {
        let sanction = Sanction { penalty, target: Target::Player(player), name: None, until: None };
        house.app.sanctions.list.replace(vec![sanction]);
        assert_eq!(phone.call(with_code("Eve")).await["code"], "not_allowed");
    }
    house.app.sanctions.list.replace(Vec::new());
    let welcome = phone.call(with_code("Ada")).await;
    assert_eq!(welcome["player"], json!(player));
    house.guest(&format!("resume {}", welcome["token"].as_str().unwrap())).await;
    assert_eq!(phone.call(with_code("Ada")).await["code"], "bad_token");
}
