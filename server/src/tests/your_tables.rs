//! A player's list of their tables, and hiding one.

use super::*;

const HOUR_MS: i64 = 60 * 60 * 1000;

async fn codes(guest: &mut Guest, words: &str) -> Value {
    guest.type_in(words).await["tables"].as_array().unwrap().iter().map(|it| it["table"].clone()).collect()
}

async fn latest(guest: &mut Guest) -> Value {
    guest.type_in("mine").await["tables"][0].take()
}

#[tokio::test(start_paused = true)]
async fn the_list_has_tables_played_and_hosted_with_their_banks_and_people_the_latest_first() {
    let house = House::open();
    let (mut ada, mut bob) = (house.guest("name Ada").await, house.guest("name Bob").await);
    let played = ada.go("create casino name=Friday stack=Ts,9c,Kh,8d").await;
    ada.type_in("bet 100").await;
    ada.type_in("stand").await;
    bob.join(&played).await;
    bob.type_in("leave").await;
    let hosted = ada.go("create cows-and-bulls watch").await;
    bob.join(&hosted).await;
    ada.go(&format!("watch {}", bob.go("create vegas").await)).await;

    let list = ada.type_in("mine").await["tables"].take();
    let facts = |at: usize| {
        let it = &list[at]["summary"];
        json!([list[at]["table"], it["name"], it["game"], it["bank"], it["people"], it["has_sat"]])
    };
    assert_eq!(facts(0), json!([hosted, null, "cows-and-bulls", null, ["Bob"], false]));
    assert_eq!(facts(1), json!([played, "Friday", "blackjack", 10100, ["Bob"], true]));
    assert_eq!(list[2], Value::Null, "a table that was only watched is not hers");
    assert_eq!(ada.type_in("token").await["tables"], json!([played]));
}

#[tokio::test(start_paused = true)]
async fn at_a_standing_table_the_people_are_those_of_ones_last_round() {
    let house = with_standing_tables("").await;
    let (mut ada, mut bob) = (house.guest("name Ada").await, house.guest("name Bob").await);
    ada.join("CASINO").await;
    bob.join("CASINO").await;
    for guest in [&mut ada, &mut bob] {
        guest.type_in("bet 25").await;
    }
    for guest in [&mut ada, &mut bob] {
        guest.type_in("leave").await;
    }
    let mut cy = house.guest("name Cy").await;
    cy.join("CASINO").await;
    cy.type_in("bet 25").await;
    cy.type_in("stand").await;
    assert_eq!(latest(&mut ada).await["summary"]["people"], json!(["Bob"]));
}

#[tokio::test(start_paused = true)]
async fn the_time_is_of_ones_own_play_and_not_of_others() {
    let house = House::open();
    let mut ada = house.guest("name Ada").await;
    let table = ada.go("create casino").await;
    ada.hear_for(61).await;
    house.move_wall_clock(HOUR_MS);
    let before = house.wall_time().0;
    ada.type_in("sit out").await;
    let after = house.wall_time().0;
    house.move_wall_clock(HOUR_MS);
    house.guest("name Bob").await.join(&table).await;
    assert!((before..=after).contains(&latest(&mut ada).await["visited_at_ms"].as_u64().unwrap()));
}

#[tokio::test(start_paused = true)]
async fn a_hidden_table_is_hidden_on_every_device_and_keeps_its_bank_until_it_is_played_again() {
    let house = House::open();
    let mut ada = house.guest("name Ada").await;
    let table = ada.go("create casino stack=Ts,9c,Kh,8d").await;
    ada.type_in("bet 100").await;
    ada.type_in("stand").await;
    ada.type_in(&format!("hide {table}")).await;
    ada.type_in("leave").await;

    let mut phone = house.guest(&format!("resume {}", ada.token)).await;
    assert_eq!(
        (codes(&mut phone, "mine").await, codes(&mut phone, "mine hidden").await),
        (json!([]), json!([table]))
    );
    assert_eq!(phone.type_in("mine").await["has_hidden"], true);
    assert_eq!(phone.type_in("token").await["tables"], json!([table]));
    assert_eq!(phone.join(&table).await["you"]["bank"], 10100);
    assert_eq!(codes(&mut ada, "mine").await, json!([table]));

    for way_back in ["bet 25", &format!("unhide {table}")] {
        phone.type_in(&format!("hide {table}")).await;
        assert_eq!(codes(&mut ada, "mine").await, json!([]));
        phone.type_in(way_back).await;
        assert_eq!(codes(&mut ada, "mine").await, json!([table]), "{way_back}");
    }
    assert_eq!(house.guest("name Bob").await.type_in(&format!("hide {table}")).await["code"], "no_table");
}

#[tokio::test(start_paused = true)]
async fn the_list_comes_in_pages_and_leaves_out_a_table_that_keeps_one_out() {
    let house = House::open();
    let (mut ada, mut bob) = (house.guest("name Ada").await, house.guest("name Bob").await);
    let first = ada.go("create casino").await;
    bob.join(&first).await;
    ada.type_in("kick Bob").await;
    assert_eq!(codes(&mut bob, "mine").await, json!([]));
    for _ in 0..10 {
        ada.go("create duel").await;
    }
    assert_eq!(ada.type_in("mine").await["next"], 10);
    assert_eq!(codes(&mut ada, "mine 10").await, json!([first]));
}

#[tokio::test(start_paused = true)]
async fn a_table_that_cannot_be_read_is_still_listed() {
    let house = House::open();
    let mut ada = house.guest("name Ada").await;
    let table = ada.go("create casino").await;
    ada.type_in("leave").await;
    house.suffer(Some(InjectedFault::BadReads));
    let entry = latest(&mut ada).await;
    assert_eq!((&entry["table"], &entry["summary"]), (&json!(table), &Value::Null));
}
