//! When the system's clock jumps, dates follow it and deadlines do not.

use tokio::time::sleep;

use super::*;

const TWO_HOURS_MS: i64 = 2 * 60 * 60 * 1000;

#[tokio::test(start_paused = true)]
async fn a_table_stays_listed_keeps_its_deadline_and_stamps_its_history_by_the_new_time() {
    for jump_ms in [TWO_HOURS_MS, -TWO_HOURS_MS] {
        let house = Arc::new(House::open());
        let working = house.clone();
        let following = tokio::spawn(async move { working.app.run_background_work().await });
        let mut host = house.guest("name Cy").await;
        host.must("create casino").await;
        let [mut ada, mut bob] = house.in_mid_hand().await;
        let left_ms = ada.must("look").await["time_left_ms"].as_u64().unwrap();

        house.move_wall_clock(jump_ms);
        sleep(Duration::from_secs(1)).await;
        assert_eq!(ada.must("tables").await["tables"][0]["table"], host.table);
        assert_eq!(ada.must("look").await["time_left_ms"], left_ms - 1000);
        let before = house.wall_time().0;
        ada.must("stand").await;
        bob.call(json!({ "type": "stand" })).await;
        let stamp = bob.must("history").await["rounds"][0]["ended_at_ms"].as_u64().unwrap();
        assert!((before..=house.wall_time().0).contains(&stamp));
        following.abort();
    }
}

#[tokio::test(start_paused = true)]
async fn someone_who_went_before_the_clock_was_set_back_is_not_waited_for_until_it_catches_up() {
    let house = House::open();
    let (mut ada, mut bob) = (house.guest("name Ada").await, house.guest("name Bob").await);
    ada.must("create casino turn_seconds=none").await;
    bob.join(&ada.table).await;
    drop(bob);
    let (token, table) = (ada.token.clone(), ada.look().await["table"].take());
    drop(ada);

    house.move_wall_clock(-TWO_HOURS_MS);
    let mut ada = house.restart().await.guest(&format!("resume {token}")).await;
    ada.join(table.as_str().unwrap()).await;
    ada.must("bet 100").await;
    assert!(has_event(&ada.hear_for(35).await, "deal"));
}

#[tokio::test(start_paused = true)]
async fn setting_the_clock_back_does_not_prolong_a_device_code() {
    let house = House::open();
    let code = house.guest("name Ada").await.must("link").await["code"].take();
    house.move_wall_clock(-TWO_HOURS_MS);
    sleep(Duration::from_secs(5 * 60 + 2)).await;
    let mut phone = house.socket_from(HOME).await;
    assert_eq!(phone.call(json!({ "type": "hello", "code": code })).await["code"], "bad_token");
}
