//! Bots and advice beside the table's own work: neither is lost to a fault, and neither holds up a move.

use std::sync::Barrier;

use tokio::sync::mpsc;

use super::*;
use crate::compute::{Queue, threads_a_queue};

#[tokio::test(start_paused = true)]
async fn moves_and_bots_go_on_while_advice_is_stuck_and_the_grade_follows() {
    let house = House::open();
    let mut ada = house.guest("name Ada").await;
    for words in ["train", "create casino pace_ms=0 stack=Ts,9c,Td,6h,9d,7s,4c", "add bot perfect", "bet 100"]
    {
        ada.must(words).await;
    }
    while ada.hear().await["view"]["turn"] != 0 {}

    let threads = threads_a_queue();
    let (gate, (entered, mut all_in)) = (Arc::new(Barrier::new(threads + 1)), mpsc::unbounded_channel());
    for _ in 0..threads {
        let (payer, gate, entered) =
            (house.app.limiter.for_address([0; 4].into()), gate.clone(), entered.clone());
        let stall = move || (entered.send(()), gate.wait().is_leader());
        tokio::spawn(async move { payer.compute(Queue::Advice, stall).await });
        all_in.recv().await.unwrap();
    }
    // Paused time stands still while a thread of the pool is busy.
    tokio::time::resume();
    assert_eq!(total_of(&ada.must("hit").await, 0), 20);
    assert_eq!(ada.must("stand").await["view"]["turn"], 1);
    assert_eq!(ada.hear().await["view"]["phase"], "betting");
    gate.wait();
    assert_eq!(ada.hear().await["situation"], "hard 16 against 10");
}

#[tokio::test(start_paused = true)]
async fn a_bots_move_that_could_not_be_stored_is_made_once_the_store_is_back() {
    let house = House::open();
    let mut ada = house.guest("name Ada").await;
    for words in [TWO_HANDS, "add bot", "bet 100"] {
        ada.must(words).await;
    }
    house.suffer(Some(InjectedFault::Refused));
    assert!(!has_event(&ada.hear_for(10).await, "deal"));
    house.suffer(None);
    let heard = ada.hear_for(10).await;
    assert!(has_event(&heard, "deal"), "{heard:?}");
    assert_eq!(ada.look().await["view"]["seats"][1]["bank"], 9975);
}
