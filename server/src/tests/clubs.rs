//! Clubs over the wire: what is kept secret, how large a frame gets, and bad input.

use std::collections::BTreeSet;

use super::club_operations::{bare, club_of_two, order};
use super::*;
use crate::store::{Detail, History};

fn duplicate(rounds: u32) -> Value {
    let games = json!([{ "preset": "video-poker", "rules": { "rounds": rounds, "pace_ms": 0 } }]);
    json!({ "type": "create_tournament", "games": games, "deal": "duplicate" })
}

async fn sit(member: &mut Guest) -> String {
    let table = order(member, bare("club")).await["you"]["table"].take();
    order(member, json!({ "type": "join", "table": table })).await;
    table.as_str().unwrap().into()
}

async fn play_a_hand(member: &mut Guest) {
    order(member, bare("deal")).await;
    order(member, json!({ "type": "draw", "hold": [] })).await;
}

/// The status line and the body.
async fn download(house: &House, path: &str) -> (String, String) {
    let (head, mut stream) = house.request(&format!("GET {path} HTTP/1.0\nHost: house")).await;
    let mut body = String::new();
    stream.read_to_string(&mut body).await.unwrap();
    (head.lines().next().unwrap().into(), body)
}

#[tokio::test(start_paused = true)]
async fn a_duplicate_tables_records_open_when_the_stage_ends_and_not_before() {
    let house = House::open();
    let (club, [mut ada, mut bob]) = club_of_two(&house).await;
    order(&mut ada, duplicate(1)).await;
    order(&mut ada, bare("start_tournament")).await;
    let table = sit(&mut ada).await;
    play_a_hand(&mut ada).await;
    let own = order(&mut ada, bare("history")).await["rounds"][0].take();
    assert_eq!((&own["round"], &own["proof"]), (&json!(1), &Value::Null));
    assert_eq!(bob.call(json!({ "type": "watch", "table": table })).await["code"], "not_allowed");
    for file in ["history.csv", "totals.csv", "proofs.jsonl"] {
        assert!(
            download(&house, &format!("/t/{table}/{file}")).await.1.contains("until the stage ends"),
            "{file}"
        );
    }
    assert!(download(&house, &format!("/c/{club}/proofs.jsonl")).await.1.contains("no tournament yet"));

    sit(&mut bob).await;
    play_a_hand(&mut bob).await;
    while bob.hear().await["tournament"]["phase"] != "over" {}
    order(&mut bob, json!({ "type": "watch", "table": table })).await;
    let (status, proofs) = download(&house, &format!("/c/{club}/proofs-1.jsonl")).await;
    let proofs: Vec<Value> = proofs.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!((status.contains("200"), proofs.len()), (true, 2));
    assert!(proofs[0]["cards"] == proofs[1]["cards"] && proofs[0]["played_at"] != proofs[1]["played_at"]);
}

#[tokio::test(start_paused = true)]
async fn someone_who_is_let_back_or_has_a_new_device_can_join_their_table_at_once() {
    let house = House::open();
    let (club, [mut ada, mut bob]) = club_of_two(&house).await;
    order(&mut ada, json!({ "type": "create_tournament", "programme": "evening" })).await;
    order(&mut ada, bare("start_tournament")).await;
    let table = sit(&mut bob).await;
    order(&mut ada, json!({ "type": "remove_member", "member": "Bob" })).await;
    while bob.hear().await["type"] != "left" {}
    order(&mut ada, json!({ "type": "readmit_member", "member": "Bob" })).await;
    order(&mut bob, json!({ "type": "join_club", "club": club })).await;
    assert_eq!(sit(&mut bob).await, table);

    let code =
        order(&mut ada, json!({ "type": "recover_member", "member": "Bob" })).await["recovery"]["code"]
            .take();
    let mut phone = house.guest("name Robert").await;
    order(&mut phone, json!({ "type": "join_club", "club": club, "code": code })).await;
    assert_eq!(sit(&mut phone).await, table);
}

#[tokio::test(start_paused = true)]
async fn bots_store_no_more_than_their_organisers_share_even_if_the_organiser_leaves_at_once() {
    let house = House::limited("stored_kilobytes = { burst = 40, per_second = 0.001 }");
    let mut ada = house.guest_from(HOME, "name Ada").await;
    let bot = bare("add_entrant_bot");
    let plan = json!({ "type": "create_tournament", "games": [{ "preset": "vegas", "rules": { "rounds": 1000, "pace_ms": 0 } }] });
    for command in [bare("create_club"), plan, json!({ "type": "enter", "playing": false }), bot.clone(), bot]
    {
        order(&mut ada, command).await;
    }
    let table =
        order(&mut ada, bare("start_tournament")).await["tournament"]["ranking"][0]["stage"]["table"].take();
    order(&mut ada, bare("leave_club")).await;
    ada.hear_for(20).await;
    let stored = house
        .store
        .rounds(table.as_str().unwrap().parse().unwrap(), 0..1000, 1000, Detail::Full)
        .await
        .unwrap();
    assert!((1..50).contains(&stored.len()), "{}", stored.len());
}

#[tokio::test(start_paused = true)]
async fn the_longest_names_shorten_a_page_so_that_it_fits_a_frame_and_paging_misses_nobody() {
    let house = House::open();
    let long = |number: u32, marks: usize| {
        format!("{}{}", char::from_u32(0x4e00 + 7 * number).unwrap(), "\u{301}".repeat(marks))
    };
    let mut owner = house.guest(&format!("name {}", long(0, 78))).await;
    let club = order(&mut owner, json!({ "type": "create_club", "name": long(0, 118) })).await["club"].take();
    let mut members = Vec::new();
    for number in 1..70 {
        members.push(house.guest(&format!("name {}", long(number, 78))).await);
        order(members.last_mut().unwrap(), json!({ "type": "join_club", "club": club })).await;
    }
    let games = json!([{ "preset": "vegas", "rules": { "rounds": 1 } }]);
    for evening in 0..21 {
        let stages = if evening == 20 { 20 } else { 1 };
        let plan = json!({ "type": "create_tournament", "name": long(0, 118), "games": games, "stages": stages, "score": "skill", "break_seconds": 0 });
        order(&mut owner, plan).await;
        order(&mut owner, bare("start_tournament")).await;
        for stage in 1..=stages {
            order(&mut owner, bare("end_stage")).await;
            loop {
                let shown = order(&mut owner, bare("club")).await["tournament"].take();
                if shown["phase"] == "over" || shown["stage"] != stage {
                    break;
                }
                tokio::time::sleep(Duration::from_millis(5)).await;
            }
        }
    }
    for _ in 0..10 {
        order(&mut owner, json!({ "type": "open_club_table", "name": long(0, 118) })).await;
    }
    for (kind, lists) in
        [("club", &["/members", "/season", "/tournament/ranking"][..]), ("club_results", &["/ranking"])]
    {
        let (mut after, mut seen) = (json!(0), Vec::new());
        while !after.is_null() {
            let page = order(&mut owner, json!({ "type": kind, "after": after })).await;
            assert!(page.to_string().len() < 64 * 1024);
            assert!(
                after != 0 || page["next"].as_u64() < Some(50),
                "these names must be long enough to matter"
            );
            for list in lists {
                seen.extend(
                    page.pointer(list)
                        .unwrap()
                        .as_array()
                        .unwrap()
                        .iter()
                        .map(|row| (list, row["player"].to_string())),
                );
            }
            after = page["next"].clone();
        }
        assert_eq!([seen.len(), BTreeSet::from_iter(&seen).len()], [70 * lists.len(); 2]);
    }
}

#[tokio::test(start_paused = true)]
async fn bad_input_names_its_cause_and_changes_nothing() {
    let house = House::open();
    let (club, [mut ada, _bob]) = club_of_two(&house).await;
    let table = ada.go("create vegas private").await;
    let before = order(&mut ada, bare("club")).await;
    let plan = |field: &str, value: Value| json!({ "type": "create_tournament", "programme": "evening", field: value });
    let cases = [
        (plan("games", json!(["vegas"])), "a list of objects, each with only preset and rules"),
        (plan("games", json!([{ "preset": "vegas", "rounds": 3 }])), "each with only preset and rules"),
        (plan("format", json!("swiss")), "one of points, knockout"),
        (plan("break_seconds", json!(-1)), "Bad break_seconds"),
        (plan("deal", json!("duplicate")), "duplicate is for"),
        (json!({ "type": "join_club", "club": "NOSUCHCLUB" }), "There is no club"),
        (json!({ "type": "join_club", "club": table }), "is a table"),
        (json!({ "type": "join", "table": club }), "is a club"),
        (json!({ "type": "club_results", "tournament": 4 }), "no results of a tournament 4"),
        (json!({ "type": "remove_member", "member": "Bobb" }), "Did you mean Bob?"),
    ];
    for (command, cause) in cases {
        let answer = ada.call(command.clone()).await;
        assert!(answer["message"].as_str().is_some_and(|why| why.contains(cause)), "{command}: {answer}");
    }
    assert_eq!(order(&mut ada, bare("club")).await, before);
    assert_eq!(
        order(&mut ada, plan("break_seconds", Value::Null)).await["tournament"]["break_seconds"],
        Value::Null
    );
}
