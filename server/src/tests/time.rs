//! What the server does as time passes: clocks, dead peers, slow readers and idle tables.

use tokio::time::{Instant, sleep};

use super::*;

#[tokio::test(start_paused = true)]
async fn a_hand_stands_when_its_time_runs_out() {
    let house = House::open();
    let [mut ada, mut bob] = house.in_mid_hand().await;
    assert!(!has_event(&tokio::join!(ada.hear_for(28), bob.hear_for(28)).1, "timed_out"));
    let heard = tokio::join!(ada.hear_for(2), bob.hear_for(2)).1;
    assert!(has_event(&heard, "timed_out"));
    assert_eq!(heard[0]["view"]["turn"], 1);
}

#[tokio::test(start_paused = true)]
async fn a_peer_that_answers_no_ping_is_away_within_45_seconds() {
    let house = House::open();
    let (mut ada, mut bob) = (house.guest("name Ada").await, house.guest("name Bob").await);
    ada.must("create casino").await;
    ada.hear_for(3).await;
    bob.must(&format!("join {}", ada.table)).await;
    let fell_silent_at = Instant::now();
    while !has_event(&[ada.hear().await], "away") {}
    assert!((28..=45).contains(&fell_silent_at.elapsed().as_secs()));
    assert_eq!(ada.hear_for(600).await, Vec::<Value>::new(), "a quiet peer that answers pings stays");
    assert_eq!(ada.must("look").await["view"]["seats"][0]["away"], false);
}

#[tokio::test(start_paused = true)]
async fn a_slow_reader_skips_to_the_newest_update_and_holds_nobody_up() {
    let house = House::open();
    let (mut ada, mut slow) = (house.guest("name Ada").await, house.guest("name Slow").await);
    ada.must("create casino").await;
    slow.must(&format!("watch {}", ada.table)).await;
    assert_eq!(ada.hear().await["watchers"][0]["name"], "Slow");
    let (began, mut newest) = (Instant::now(), Value::Null);
    for turn in 0..200 {
        newest = ada.must(["lock", "unlock"][turn % 2]).await;
    }
    assert_eq!(began.elapsed(), Duration::ZERO);
    let heard = slow.hear_for(1).await;
    assert!(heard.len() < 100 && heard.iter().any(|update| update["skipped"] == true));
    assert!(heard.is_sorted_by_key(|update| update["seq"].as_u64()));
    assert_eq!(heard.last().unwrap()["seq"], newest["seq"]);
}

#[tokio::test(start_paused = true)]
async fn a_deserted_table_unloads_and_comes_back_in_mid_hand() {
    let house = House::open();
    let [mut ada, bob] = house.in_mid_hand().await;
    let (before, token, table) = (ada.look().await, ada.token.clone(), ada.table.clone());
    drop((ada, bob));
    sleep(Duration::from_secs(55)).await;
    assert_eq!(house.app.tables.count_loaded(), 1);
    sleep(Duration::from_secs(10)).await;
    assert_eq!(house.app.tables.count_loaded(), 0);

    let mut ada = house.guest(&format!("resume {token}")).await;
    let after = ada.must(&format!("join {table}")).await;
    assert_eq!(after["view"]["seats"][0], before["view"]["seats"][0]);
    assert_eq!((&after["view"]["turn"], &after["view"]["seats"][1]["away"]), (&0.into(), &true.into()));
    assert_eq!(total_of(&ada.must("hit").await, 0), 20);
}

#[tokio::test(start_paused = true)]
async fn a_reader_who_has_stopped_is_dropped_even_while_they_still_ping() {
    let house = House::open();
    let (mut ada, mut deaf) = (house.guest("name Ada").await, house.guest("name Deaf").await);
    ada.must("create casino").await;
    deaf.must(&format!("join {}", ada.table)).await;
    let began = Instant::now();
    while deaf.socket.send(Message::Ping(vec![0; 100].into())).await.is_ok() {}
    assert_eq!(began.elapsed().as_secs(), 10);
    assert!(has_event(&ada.hear_for(1).await, "away"));
}
