//! Bytes stored are metered by address: no loop stores for free, and being over the limit holds nobody else up.

use futures_util::future::join_all;
use tokio::time::sleep;

use super::*;
use crate::config::Limited;
use crate::store::{Detail, History};

/// 100 kB, and next to nothing after that.
const SCANT: &str = "stored_kilobytes = { burst = 100, per_second = 0.001 }";

impl House {
    async fn bytes_of_rounds(&self, table: &str) -> usize {
        let rounds = self.store.rounds(table.parse().unwrap(), 0..u64::MAX, usize::MAX, Detail::Full).await;
        rounds.unwrap().iter().map(String::len).sum()
    }

    fn exhaust(&self, address: &str) {
        self.app.limiter.for_address(address.parse().unwrap()).spend_storage(200_000);
    }

    fn is_exhausted(&self, address: &str) -> bool {
        self.app.limiter.for_address(address.parse().unwrap()).wait_for(Limited::StoredKilobytes).is_some()
    }
}

fn command(kind: &str) -> Value {
    json!({ "type": kind })
}

#[tokio::test(start_paused = true)]
async fn an_arena_of_bots_stores_no_more_than_its_hosts_allowance_and_costs_an_onlooker_nothing() {
    let house = House::limited(SCANT);
    let (mut eve, mut bob) =
        (house.guest_from(HOME, "name Eve").await, house.guest_from(ELSEWHERE, "name Bob").await);
    eve.must("create cows-and-bulls seats=40").await;
    for _ in 0..30 {
        eve.call(command("add_bot")).await;
    }
    let table = eve.table.clone();
    bob.must(&format!("watch {table}")).await;
    let mut last = Value::Null;
    for _ in 0..50 {
        eve.call(command("start")).await;
        eve.call(command("leave")).await;
        last = eve.join(&table).await;
    }
    assert_eq!(last["limit"], "stored_kilobytes");
    assert!((30_000..100_000).contains(&house.bytes_of_rounds(&table).await));
    assert_eq!(eve.call(command("create")).await["limit"], "stored_kilobytes");
    assert!(!house.is_exhausted(ELSEWHERE));
    assert_eq!(bob.join(&table).await["type"], "update");
}

#[tokio::test(start_paused = true)]
async fn what_plays_by_itself_slows_to_the_rate_of_the_allowance() {
    for lines in [
        &["create casino pace_ms=0 bank=1000000", "add bot", "autopilot basic until stopped"][..],
        &["create video-poker pace_ms=0 bank=1000000", "autopilot until stopped"],
        &["create duel pace_ms=0 min_bet=0.01 advice=yes", "add bot basic", "autopilot basic until stopped"],
    ] {
        let house = House::limited("stored_kilobytes = { burst = 5, per_second = 0.01 }");
        let mut eve = house.guest_from(HOME, "name Eve").await;
        for line in lines {
            eve.must(line).await;
        }
        eve.hear_for(400).await;
        let at_first = house.bytes_of_rounds(&eve.table).await;
        eve.hear_for(600).await;
        let later = house.bytes_of_rounds(&eve.table).await;
        assert!(
            at_first < 12_000 && (1..9000).contains(&(later - at_first)),
            "{lines:?}: {at_first}, {later}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_duel_that_only_its_clock_plays_stops_when_the_allowance_does() {
    let house = House::limited(SCANT);
    let (mut eve, mut bob) =
        (house.guest_from(HOME, "name Eve").await, house.guest_from(HOME, "name Bob").await);
    eve.must("create duel min_bet=0.01 turn_seconds=5").await;
    bob.join(&eve.table).await;
    house.exhaust(HOME);
    let heard = tokio::join!(eve.hear_for(300), bob.hear_for(300)).0;
    assert_eq!(heard.last().unwrap()["view"]["round"], 2);
}

#[tokio::test(start_paused = true)]
async fn a_round_is_played_out_and_the_next_is_refused_until_the_wait_is_over() {
    let house = House::limited("stored_kilobytes = { burst = 100, per_second = 10 }");
    let mut ada = house.guest_from(HOME, "name Ada").await;
    for words in ["create casino stack=Ts,9c,9h,8d,Ts,9c,9h,8d", "bet 25"] {
        ada.must(words).await;
    }
    house.exhaust(HOME);
    for words in ["stand", "bet 25", "stand"] {
        ada.must(words).await;
    }
    let refusal = ada.ask("bet 25").await;
    assert_eq!(refusal["limit"], "stored_kilobytes");
    let mut tab = house.guest_from(HOME, &format!("resume {}", ada.token)).await;
    assert_eq!(tab.join(&ada.table).await["you"]["seat"], 0, "coming back to a seat stores nothing");
    sleep(Duration::from_millis(refusal["retry_after_ms"].as_u64().unwrap())).await;
    ada.must("bet 25").await;
}

#[tokio::test(start_paused = true)]
async fn someone_over_the_limit_plays_every_round_that_another_calls_for() {
    let house = House::limited(SCANT);
    let (mut eve, mut bob) =
        (house.guest_from(HOME, "name Eve").await, house.guest_from(ELSEWHERE, "name Bob").await);
    eve.must(&format!("create casino stack={}", ["Ts,Tc,Td,9h,9d,8s"; 5].join(","))).await;
    bob.join(&eve.table).await;
    house.exhaust(HOME);
    for _ in 0..5 {
        bob.call(json!({ "type": "bet", "amount": 25 })).await;
        assert_eq!(eve.call(json!({ "type": "bet", "amount": 25 })).await["view"]["phase"], "playing");
        eve.call(command("stand")).await;
        assert_eq!(bob.call(command("stand")).await["view"]["phase"], "betting");
    }
}

#[tokio::test(start_paused = true)]
async fn a_duel_goes_on_at_full_pace_while_either_player_has_allowance() {
    let house = House::limited(SCANT);
    let (mut eve, mut bob) =
        (house.guest_from(HOME, "name Eve").await, house.guest_from(ELSEWHERE, "name Bob").await);
    eve.must("create duel min_bet=0.01 advice=yes").await;
    let mut view = bob.join(&eve.table).await["view"].take();
    house.exhaust(HOME);
    bob.call(json!({ "type": "autopilot", "style": "basic", "until": "stopped" })).await;
    while view["round"].as_u64() < Some(8) {
        let actions = eve.call(command("look")).await["you"]["actions"].take();
        let may = |action| actions.as_array().unwrap().contains(&json!(action));
        let next = match () {
            () if may("bet") => json!({ "type": "bet", "amount": 0.01 }),
            () if may("stand") => command("stand"),
            () => command("look"),
        };
        view = eve.call(next).await["view"].take();
        assert!(view.is_object());
        assert!(!has_event(&bob.hear_for(1).await, "timed_out"));
    }
}

#[tokio::test(start_paused = true)]
async fn a_class_of_250_on_one_network_meets_no_limit_in_an_arena() {
    let house = House::limited("");
    let mut teacher = house.guest_from(HOME, "name Teacher").await;
    teacher.must("create cows-and-bulls seats=300 stack=0472,0472,0472").await;
    let mut class = Vec::new();
    for number in 0..250 {
        let mut pupil = house.socket_from(HOME).await;
        pupil.join(&teacher.table).await;
        pupil.call(json!({ "type": "hello", "name": format!("Pupil{number}") })).await;
        class.push(pupil);
    }
    class.insert(0, teacher);
    for _ in 0..3 {
        assert_eq!(class[0].call(command("start")).await["type"], "update");
        for digits in ["1234", "0472"] {
            join_all(class.iter_mut().map(|pupil| pupil.call(json!({ "type": "guess", "digits": digits }))))
                .await;
        }
    }
    assert_eq!(class[0].call(command("history")).await["rounds"][0]["round"], 3);
    assert!(!house.app.runtime.metrics.page(0, 0).contains("limited_total"));
}
