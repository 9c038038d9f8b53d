//! What one connection, one address and everyone may do, and that friends on one network never notice.

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{Instant, sleep};

use super::*;

#[tokio::test(start_paused = true)]
async fn thirty_friends_on_one_network_meet_no_limit() {
    let house = with_standing_tables("").await;
    let mut friends = Vec::new();
    for number in 0..30 {
        // Each has a second tab open, mistypes a code, and tries a table alone.
        let mut friend = house.guest_from(HOME, &format!("name Friend{number}")).await;
        let tab = house.guest_from(HOME, &format!("resume {}", friend.token)).await;
        assert_eq!(friend.ask("join AAAAABBBBB").await["code"], "no_table");
        for words in ["tables", TWO_HANDS, "bet 25", "hint", "link", "history"] {
            friend.must(words).await;
        }
        friends.push((friend, tab));
    }
    friends[0].0.must("create cows-and-bulls seats=30").await;
    let table = friends[0].0.table.clone();
    for (friend, _) in &mut friends {
        assert_eq!(friend.join(&table).await["type"], "update");
        friend.call(json!({ "type": "chat", "text": "Good luck" })).await;
    }
    for (friend, _) in &mut friends {
        assert_eq!(friend.call(json!({ "type": "guess", "digits": "1234" })).await["type"], "update");
    }
    assert!(!house.app.runtime.metrics.page(0, 0).contains("limited_total"));
}

#[tokio::test(start_paused = true)]
async fn a_refusal_names_its_limit_and_waiting_as_told_is_enough() {
    for (limit, words) in [
        ("commands", "look"),
        ("commands_per_address", "look"),
        ("chat", "say hello"),
        ("chat_per_address", "say hello"),
        ("new_bots", "add bot"),
        ("new_bots_per_address", "add bot"),
        ("advice", "odds"),
        ("new_tables", "create casino"),
        ("lookups", "history"),
        ("device_codes", "link"),
    ] {
        let house = House::limited(&format!("{limit} = {{ burst = 3, per_second = 0.2 }}"));
        let mut ada = house.guest("name Ada").await;
        ada.must("create casino decks=1").await;
        let mut answers = Vec::new();
        for _ in 0..4 {
            answers.push(ada.ask(words).await);
        }
        let refusal = &answers[3];
        assert_ne!(answers[0]["type"], "error", "{limit}");
        assert_eq!((&refusal["code"], &refusal["limit"]), (&json!("rate_limited"), &json!(limit)));
        assert!(refusal["message"].as_str().unwrap().ends_with("Try again in 5 s."), "{refusal}");
        sleep(Duration::from_millis(refusal["retry_after_ms"].as_u64().unwrap())).await;
        ada.must(words).await;
        assert_eq!(ada.ask(words).await["limit"], limit);
        assert_eq!(ada.ask("quit").await["type"], "bye");
    }
}

#[tokio::test(start_paused = true)]
async fn an_address_is_limited_over_all_its_sockets_and_its_ipv6_network() {
    let house = House::limited("new_players = { burst = 2, per_second = 0.01 }");
    let first = house.guest_from("2001:db8::1", "name Ada").await;
    house.guest_from("2001:db8::2", "name Bob").await;
    let mut third = house.socket_from("2001:db8::3").await;
    assert_eq!(third.ask("name Cy").await["limit"], "new_players");
    third.must(&format!("resume {}", first.token)).await;
    house.guest_from("2001:db8:0:1::1", "name Di").await;
}

#[tokio::test(start_paused = true)]
async fn a_socket_too_many_is_told_why_and_a_freed_place_can_be_taken() {
    let house = House::limited("connections = 3\nconnections_per_address = 2");
    let first = house.guest_from(HOME, "name Ada").await;
    let _second = house.guest_from(HOME, "name Bob").await;
    let heard = house.socket_from(HOME).await.hear().await;
    assert_eq!(heard["limit"], "connections_per_address");
    let _third = house.guest_from(ELSEWHERE, "name Cy").await;
    let mut fourth = house.socket_from(ELSEWHERE).await;
    assert_eq!(fourth.hear().await["limit"], "connections");
    assert_eq!(fourth.hear().await["type"], "bye");
    drop(first);
    sleep(Duration::from_secs(1)).await;
    house.guest_from(HOME, "name Di").await;
}

#[tokio::test(start_paused = true)]
async fn a_handshake_that_is_never_finished_is_cut_off() {
    let house = House::limited("handshake = '3s'");
    let (mut stream, began) = (house.connect_from("127.0.0.1"), Instant::now());
    stream.write_all(b"GET /ws HTTP/1.1\r\nHost: house\r\n").await.unwrap();
    stream.read_to_end(&mut Vec::new()).await.unwrap();
    assert_eq!(began.elapsed().as_secs(), 3);
}

#[tokio::test(start_paused = true)]
async fn a_client_that_ignores_its_refusals_is_cut_off() {
    let house = House::limited("commands = { burst = 2, per_second = 1 }");
    let mut eve = house.socket_from(HOME).await;
    eve.say(&"help\n".repeat(100)).await;
    let mut answers = 0;
    while eve.hear().await["type"] != "bye" {
        answers += 1;
    }
    assert_eq!(answers, 20);
}

#[tokio::test(start_paused = true)]
async fn a_host_can_ask_for_shorter_messages_names_and_chat() {
    let house = House::limited("message_bytes = 256\nname_length = 5\nchat_length = 4");
    let mut ada = house.guest("name Adele").await;
    ada.must("create casino").await;
    ada.must("say good").await;
    for (words, most) in
        [("name Adeline", "5 characters"), ("say great", "4 characters"), (&"h".repeat(257), "256")]
    {
        let refusal = ada.ask(words).await;
        assert!(refusal["message"].as_str().unwrap().contains(most), "{refusal}");
    }
}

#[tokio::test(start_paused = true)]
async fn past_the_limit_a_right_guess_at_a_private_code_looks_like_a_wrong_one() {
    let house = House::limited("wrong_codes = { burst = 2, per_second = 0.01 }");
    let mut ada = house.guest_from(HOME, "name Ada").await;
    ada.must("create casino private").await;
    let mut eve = house.guest_from(HOME, "name Eve").await;
    for _ in 0..2 {
        assert_eq!(eve.ask("join AAAAABBBBB").await["code"], "no_table");
    }
    let right = eve.join(&ada.table).await;
    assert_eq!((&right["limit"], &right), (&json!("wrong_codes"), &eve.join("AAAAABBBBB").await));

    let table = ada.table.clone();
    ada.must("create vegas private").await;
    assert_eq!(
        ada.join(&table).await["you"]["seat"],
        0,
        "a neighbour's guesses keep nobody from their own table"
    );
}

#[tokio::test(start_paused = true)]
async fn one_address_can_neither_fill_a_public_table_nor_lock_a_standing_one() {
    let house = with_standing_tables("").await;
    let mut crowd = Vec::new();
    for number in 0..7 {
        let mut guest = house.guest_from(HOME, &format!("name Eve{number}")).await;
        let answer = guest.join("MAIN").await;
        assert_eq!(answer["code"], if number < 6 { Value::Null } else { json!("table_full") });
        crowd.push(guest);
    }
    assert_eq!(crowd[0].call(json!({ "type": "lock", "locked": true })).await["code"], "not_allowed");
    // Their seats are kept while they are away, and still count.
    crowd.drain(..6);
    sleep(Duration::from_secs(120)).await;
    assert_eq!(house.guest_from(HOME, "name Eve").await.join("MAIN").await["code"], "table_full");
    assert_eq!(house.guest_from(ELSEWHERE, "name Ada").await.join("MAIN").await["you"]["seat"], 6);
}

#[tokio::test(start_paused = true)]
async fn an_address_out_of_cpu_gets_no_advice_but_its_moves_and_other_addresses_go_on() {
    let house = House::limited("cpu_seconds = { burst = 1, per_second = 0.01 }");
    let mut ada = house.guest_from(HOME, "name Ada").await;
    for words in ["create casino stack=Ts,9c,6h,8d,4c", "bet 25", "hint"] {
        ada.must(words).await;
    }
    ada.call(json!({ "type": "train", "standard": "basic", "warn": true })).await;
    house.app.limiter.for_address(HOME.parse().unwrap()).spend_cpu(Duration::from_secs(2));
    assert_eq!(ada.call(json!({ "type": "advice" })).await["limit"], "cpu_seconds");
    assert_eq!(ada.call(json!({ "type": "stand" })).await["view"]["phase"], "betting");

    let mut bob = house.guest_from(ELSEWHERE, "name Bob").await;
    for words in ["create casino decks=1", "odds"] {
        bob.must(words).await;
    }
}

#[tokio::test(start_paused = true)]
async fn an_autopilot_waits_for_its_address_to_have_cpu_again() {
    let house = House::limited("cpu_seconds = { burst = 1, per_second = 0.1 }");
    let mut ada = house.guest_from(HOME, "name Ada").await;
    ada.must("create casino").await;
    house.app.limiter.for_address(HOME.parse().unwrap()).spend_cpu(Duration::from_secs(2));
    ada.call(json!({ "type": "autopilot", "style": "basic", "until": "stopped" })).await;
    assert!(!has_event(&ada.hear_for(9).await, "deal"));
    assert!(has_event(&ada.hear_for(3).await, "deal"));
}

#[tokio::test(start_paused = true)]
async fn an_address_has_no_more_than_its_share_of_seats_after_a_restart() {
    let house = with_standing_tables("").await;
    for number in 0..6 {
        house.guest_from(HOME, &format!("name Eve{number}")).await.must("join MAIN").await;
    }
    let house = house.restart().await;
    assert_eq!(house.guest_from(HOME, "name Eve").await.join("MAIN").await["code"], "table_full");
    assert_eq!(house.guest_from(ELSEWHERE, "name Ada").await.join("MAIN").await["you"]["seat"], 6);
}

#[tokio::test(start_paused = true)]
async fn connecting_again_from_anywhere_refills_nothing() {
    for (limit, words) in [("chat", "say hello"), ("new_bots", "add bot"), ("advice", "odds")] {
        let house = House::limited(&format!("{limit} = {{ burst = 1, per_second = 0.001 }}"));
        let mut ada = house.guest_from(HOME, "name Ada").await;
        ada.must("create casino decks=1").await;
        ada.must(words).await;
        let mut again = house.guest_from(ELSEWHERE, &format!("resume {}", ada.token)).await;
        again.join(&ada.table).await;
        assert_eq!(again.ask(words).await["limit"], limit);

        let mut bob = house.guest_from(HOME, "name Bob").await;
        bob.must("create casino decks=1").await;
        bob.must(words).await;
    }
}
