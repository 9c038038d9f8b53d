//! Naming a table: who may, and that a name is no way round what limits chat.

use super::*;
use crate::limits::{Penalty, Sanction, Target};

fn says(refusal: &Value, cause: &str) -> bool {
    refusal["message"].as_str().is_some_and(|message| message.contains(cause))
}

#[tokio::test(start_paused = true)]
async fn a_name_is_shown_at_the_table_and_in_the_lobby_and_outlasts_the_server() {
    let house = House::open();
    let (mut ada, mut bob) = (house.guest("name Ada").await, house.guest("name Bob").await);
    let table = ada.go(r#"create casino name="Friday Night""#).await;
    assert_eq!(bob.type_in("tables").await["tables"][0]["name"], "Friday Night");
    assert_eq!(bob.join(&table).await["view"]["name"], "Friday Night");

    ada.type_in("title Saturday").await;
    assert_eq!(bob.hear().await["events"], json!([{ "type": "table_named", "name": "Saturday" }]));
    assert_eq!(bob.type_in("tables").await["tables"][0]["name"], "Saturday");
    drop((ada, bob));
    assert_eq!(house.restart().await.guest("name Cy").await.join(&table).await["view"]["name"], "Saturday");
}

#[tokio::test(start_paused = true)]
async fn only_its_creator_names_a_table() {
    let house = with_standing_tables("").await;
    let (mut ada, mut bob) = (house.guest("name Ada").await, house.guest("name Bob").await);
    bob.join(&ada.go("create casino name=Ours").await).await;
    assert!(says(&bob.type_in("title Mine").await, "Only the host"));
    assert_eq!(ada.type_in("untitle").await["view"].get("name"), None);
    ada.join("MAIN").await;
    bob.hear_for(1).await;
    assert!(says(&bob.type_in("title Mine").await, "Only the table's creator"));
    assert!(says(&ada.type_in("title Mine").await, "standing table"));
}

#[tokio::test(start_paused = true)]
async fn where_chat_is_off_a_table_is_named_once() {
    let mut ada = House::open().guest("name Ada").await;
    ada.go("create casino chat=no").await;
    assert_eq!(ada.type_in("title Quiet").await["view"]["name"], "Quiet");
    for words in ["title Bob, hit!", "untitle"] {
        assert!(says(&ada.type_in(words).await, "Chat is off"), "{words}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_host_who_knows_the_secret_cannot_put_it_in_the_name() {
    let house = House::open();
    let (mut ada, mut bob) = (house.guest("name Ada").await, house.guest("name Bob").await);
    bob.join(&ada.go("create cows-and-bulls stack=0472").await).await;
    ada.type_in("guess 0472").await;
    assert!(says(&ada.type_in("title 0472").await, "You know the secret"));
}

#[tokio::test(start_paused = true)]
async fn a_name_keeps_to_the_limits_on_chat_and_renames_and_to_a_mute() {
    let house = House::limited("chat_length = 8\nrenames = { burst = 2, per_second = 0.001 }");
    let mut ada = house.guest("name Ada").await;
    let player = serde_json::from_value(ada.must("token").await["player"].take()).unwrap();
    ada.go("create casino").await;
    for words in ["title 123456789", "create casino name=123456789", &format!("title {}", "a".repeat(99))] {
        assert!(says(&ada.type_in(words).await, "at most 8 "), "{words}");
    }
    let mute = Sanction { penalty: Penalty::Mute, target: Target::Player(player), name: None, until: None };
    house.app.sanctions.list.replace(vec![mute]);
    for words in ["title Rude", "create casino name=Rude"] {
        assert_eq!(ada.type_in(words).await["code"], "not_allowed", "{words}");
    }
    house.app.sanctions.list.replace(Vec::new());
    for (name, limit) in [("One", None), ("Two", None), ("Three", Some("renames"))] {
        assert_eq!(ada.type_in(&format!("title {name}")).await["limit"], json!(limit));
    }
}
