//! What lets a client notice a dead socket or an upgrade, and learn what it missed.

use super::*;

async fn recent(guest: &mut Guest) -> Vec<String> {
    let answer = guest.call(json!({ "type": "recent_chat" })).await;
    assert!(answer.to_string().len() < 64 * 1024);
    answer["lines"].as_array().unwrap().iter().map(|line| line["text"].as_str().unwrap().into()).collect()
}

async fn say(guest: &mut Guest, text: &str) -> Value {
    guest.call(json!({ "type": "chat", "text": text })).await
}

#[tokio::test(start_paused = true)]
async fn pings_and_recent_chat_spare_the_allowances_that_an_address_shares() {
    let rate = "{ burst = 3, per_second = 0.01 }";
    let house = House::limited(&format!("commands_per_address = {rate}"));
    let mut ada = house.guest("name Ada").await;
    for _ in 0..20 {
        assert_eq!(ada.must("ping").await, json!({ "type": "pong" }));
    }
    ada.must("create casino").await;

    let house = House::limited(&format!("lookups = {rate}"));
    let mut ada = house.guest("name Ada").await;
    ada.must("create casino").await;
    for words in ["ping", "chat"].repeat(10) {
        ada.must(words).await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_returning_player_may_ask_for_the_chat_since_they_first_came_and_is_sent_none_unasked() {
    let house = House::open();
    let (mut ada, mut bob) = (house.guest("name Ada").await, house.guest("name Bob").await);
    ada.must("create casino").await;
    say(&mut ada, "before Bob").await;
    bob.join(&ada.table).await;
    let (token, ()) = (bob.token.clone(), drop(bob));
    ada.hear_for(1).await;
    let (first, second) = (say(&mut ada, "Bob?").await, say(&mut ada, "Bob?").await);
    assert!(first["at_ms"].as_u64() < second["at_ms"].as_u64());

    let mut bob = house.guest(&format!("resume {token}")).await;
    assert_eq!(bob.must(&format!("join {}", ada.table)).await["type"], "update");
    assert_eq!(bob.hear_for(1).await, Vec::<Value>::new());
    assert_eq!(recent(&mut bob).await, ["Bob?", "Bob?"]);
    assert_eq!(recent(&mut ada).await, ["before Bob", "Bob?", "Bob?"]);
}

#[tokio::test(start_paused = true)]
async fn a_player_who_is_let_back_gets_nothing_that_was_said_while_they_were_kept_out() {
    let house = House::open();
    let (mut ada, mut bob) = (house.guest("name Ada").await, house.guest("name Bob").await);
    ada.must("create casino").await;
    bob.join(&ada.table).await;
    ada.call(json!({ "type": "kick", "player": "Bob" })).await;
    say(&mut ada, "about Bob").await;
    assert_eq!(bob.call(json!({ "type": "recent_chat" })).await["code"], "no_table");
    ada.call(json!({ "type": "unkick", "player": "Bob" })).await;
    bob.join(&ada.table).await;
    say(&mut ada, "welcome back").await;
    assert_eq!(recent(&mut bob).await, ["welcome back"]);
}

#[tokio::test(start_paused = true)]
async fn what_a_finder_was_kept_from_saying_is_not_in_the_recent_chat() {
    let house = House::open();
    let (mut ada, mut bob) = (house.guest("name Ada").await, house.guest("name Bob").await);
    ada.must("create cows-and-bulls seats=2 stack=1234").await;
    bob.join(&ada.table).await;
    ada.call(json!({ "type": "guess", "digits": "1234" })).await;
    assert_eq!(say(&mut ada, "1234").await["code"], "not_allowed");
    assert_eq!(recent(&mut bob).await, Vec::<String>::new());
}

#[tokio::test(start_paused = true)]
async fn recent_chat_is_the_last_fifty_lines_or_as_many_as_fit_a_frame() {
    let house = House::open();
    let mut ada = house.guest("name Ada").await;
    ada.must("create casino").await;
    for number in 1..=60 {
        say(&mut ada, &number.to_string()).await;
    }
    assert_eq!(recent(&mut ada).await, Vec::from_iter((11..=60).map(|number| number.to_string())));
    let longest = "🂡".repeat(300);
    for _ in 0..60 {
        say(&mut ada, &longest).await;
    }
    let lines = recent(&mut ada).await;
    assert!((20..50).contains(&lines.len()) && lines.iter().all(|line| *line == longest));
}

#[tokio::test(start_paused = true)]
async fn a_person_who_returns_in_words_is_told_the_chat_under_another_tag() {
    let house = House::open();
    let mut ada = house.guest("name Ada").await;
    ada.must("create casino").await;
    say(&mut ada, "back soon").await;
    let (mut socket, _) =
        client_async(format!("ws://house/t/{}", ada.table), house.connect_from("127.0.0.1")).await.unwrap();
    socket.send(Message::text(format!("resume {}\nlook\nping", ada.token))).await.unwrap();
    let mut lines: Vec<String> = Vec::new();
    while lines.last().is_none_or(|line| line != "The server is answering.") {
        lines.push(socket.next().await.unwrap().unwrap().to_text().unwrap().into());
    }
    lines.retain(|line| line.contains("back soon") || line.contains("lately"));
    assert_eq!(lines, ["[earlier] Ada: back soon"]);
}

#[tokio::test(start_paused = true)]
async fn a_time_out_shows_to_its_player_during_the_round_and_then_in_that_rounds_history_alone() {
    let house = House::open();
    let [mut ada, mut bob] = house.in_mid_hand().await;
    tokio::join!(ada.hear_for(31), bob.hear_for(31));
    assert_eq!(ada.look().await["you"]["timed_out"], true);
    assert_eq!(bob.must("stand").await["you"]["timed_out"], Value::Null);
    assert_eq!(ada.look().await["you"]["timed_out"], Value::Null);
    let seats = &ada.must("history").await["rounds"][0]["seats"];
    assert_eq!((&seats[0]["timed_out"], &seats[1]["timed_out"]), (&json!(true), &Value::Null));
}

#[tokio::test]
async fn the_pages_code_is_served_only_under_the_name_that_the_welcome_gives() {
    let house = House::open();
    let welcome = house.socket_from(HOME).await.must("name Ada").await;
    let script = format!("assets/{}/main.js", welcome["web_client"].as_str().unwrap());
    let (mut page, mut rest) = house.request("GET / HTTP/1.0").await;
    rest.read_to_string(&mut page).await.unwrap();
    assert!(page.contains(&format!("src=\"{script}\"")) && !page.contains("\"assets/page/"), "{page:.900}");
    for (path, status) in [(script.as_str(), "200"), ("assets/0123456789ab/main.js", "404")] {
        assert_eq!(&house.request(&format!("GET /{path} HTTP/1.0")).await.0[9..12], status, "{path}");
    }
}
