//! A bot whose host is out of CPU time holds nobody else up for long.

use super::*;

/// Bob has guessed, and waits for a bot in an arena with no clock. Its host Ada watches, and is out of CPU time.
async fn behind_a_bot(house: &House, bobs_address: &str) -> [Guest; 2] {
    let (mut ada, mut bob) =
        (house.guest_from(HOME, "name Ada").await, house.guest_from(bobs_address, "name Bob").await);
    let rules = json!({ "seats": 3, "turn_seconds": null });
    ada.call(json!({ "type": "create", "preset": "cows-and-bulls", "watch": true, "rules": rules, "stack": ["0472"] })).await;
    ada.must("add bot basic").await;
    bob.join(&ada.table).await;
    house.app.limiter.for_address(HOME.parse().unwrap()).spend_cpu(Duration::from_secs(100_000));
    ada.call(json!({ "type": "start" })).await;
    bob.call(json!({ "type": "guess", "digits": "1234" })).await;
    [ada, bob]
}

#[tokio::test(start_paused = true)]
async fn a_quick_bot_moves_on_the_cpu_time_of_someone_who_has_some() {
    let house = House::limited("");
    let [mut ada, mut bob] = behind_a_bot(&house, ELSEWHERE).await;
    let heard = tokio::join!(ada.hear_for(5), bob.hear_for(5)).1;
    assert!(has_event(&heard, "clue"));
}

#[tokio::test(start_paused = true)]
async fn a_move_that_nobody_can_pay_for_is_given_up_after_thirty_seconds() {
    let house = House::limited("");
    let [mut ada, mut bob] = behind_a_bot(&house, HOME).await;
    assert!(!has_event(&tokio::join!(ada.hear_for(29), bob.hear_for(29)).1, "turn"));
    assert!(has_event(&tokio::join!(ada.hear_for(3), bob.hear_for(3)).1, "turn"));
}
