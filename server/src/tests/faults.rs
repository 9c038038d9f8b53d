//! What players see when the store fails or a table panics.

use tokio::time::{Instant, sleep};

use super::*;

#[tokio::test(start_paused = true)]
async fn nothing_is_shown_before_it_is_stored() {
    let house = House::open();
    let [mut ada, mut bob] = house.in_mid_hand().await;
    house.suffer(Some(InjectedFault::Slow));
    let asked_at = Instant::now();
    ada.say("hit").await;
    let when_heard =
        async |guest: &mut Guest| (total_of(&guest.hear().await, 0).clone(), asked_at.elapsed().as_secs());
    assert_eq!(tokio::join!(when_heard(&mut ada), when_heard(&mut bob)), ((20.into(), 1), (20.into(), 1)));
}

#[tokio::test(start_paused = true)]
async fn a_refused_write_shows_nothing_and_costs_no_turn() {
    let house = House::open();
    let [mut ada, mut bob] = house.in_mid_hand().await;
    let before = ada.look().await;
    house.suffer(Some(InjectedFault::Refused));
    assert_eq!(ada.ask("hit").await["code"], "unavailable");
    for (fault, seconds) in [(Some(InjectedFault::Refused), 119), (None, 29)] {
        house.suffer(fault);
        let (by_ada, by_bob) = tokio::join!(ada.hear_for(seconds), bob.hear_for(seconds));
        for update in by_ada.iter().chain(&by_bob) {
            assert_eq!((&update["seq"], &update["view"]), (&before["seq"], &before["view"]));
        }
    }
    assert_eq!(total_of(&ada.must("hit").await, 0), 20);
    assert!(has_event(&tokio::join!(ada.hear_for(31), bob.hear_for(31)).1, "timed_out"), "clocks run again");
}

#[tokio::test(start_paused = true)]
async fn a_move_of_unknown_outcome_is_settled_by_the_journal_and_safe_to_resend() {
    for (lands, total, resent) in [(true, 20, "error"), (false, 16, "update")] {
        let house = House::open();
        let [mut ada, mut bob] = house.in_mid_hand().await;
        let hit = format!(r#"{{"type":"hit","prompt":{}}}"#, ada.look().await["you"]["prompt"]);
        house.suffer(Some(InjectedFault::Unknown { lands }));
        assert_eq!(ada.ask(&hit).await["code"], "outcome_unknown");
        house.suffer(None);
        assert_eq!(total_of(bob.hear_for(1).await.last().unwrap(), 0), total);
        ada.hear_for(1).await;
        assert_eq!(ada.ask(&hit).await["type"], resent);
        assert_eq!(total_of(&ada.look().await, 0), 20);
    }
}

#[tokio::test(start_paused = true)]
async fn a_move_that_the_store_has_answered_stands_and_is_answered_once() {
    let house = House::open();
    let [mut ada, mut bob] = house.in_mid_hand().await;
    bob.hear_for(1).await;
    house.suffer(Some(InjectedFault::TimedOutAsItLands));
    assert_eq!(total_of(&ada.must("hit").await, 0), 20);
    house.suffer(None);
    let (to_ada, to_bob) = tokio::join!(ada.hear_for(2), bob.hear_for(2));
    assert_eq!((to_ada.len(), to_bob.len(), total_of(&to_bob[0], 0).as_u64()), (0, 1, Some(20)));
}

#[tokio::test(start_paused = true)]
async fn a_panic_reloads_its_own_table_and_no_other() {
    let house = House::open();
    let ([mut ada, _bob], [mut elsewhere, _other]) = (house.in_mid_hand().await, house.in_mid_hand().await);
    house.suffer(Some(InjectedFault::Panic(ada.table.parse().unwrap())));
    assert_eq!(ada.ask("hit").await["code"], "unavailable");
    assert_eq!(total_of(&elsewhere.must("hit").await, 0), 20);
    house.suffer(None);
    assert_eq!(total_of(&ada.look().await, 0), 16);
    assert_eq!(total_of(&ada.must("hit").await, 0), 20);
}

#[tokio::test(start_paused = true)]
async fn a_join_that_was_not_stored_leaves_nobody_at_the_table() {
    let house = House::open();
    let ([mut ada, _bob], mut cy) = (house.in_mid_hand().await, house.guest("name Cy").await);
    house.suffer(Some(InjectedFault::Refused));
    assert_eq!(cy.ask(&format!("join {}", ada.table)).await["code"], "unavailable");
    house.suffer(None);
    assert_eq!(ada.look().await["view"]["seats"].as_array().unwrap().len(), 2);
    ada.must("hit").await;
    assert_eq!(cy.hear_for(1).await, Vec::<Value>::new());
}

#[tokio::test(start_paused = true)]
async fn a_read_that_fails_for_newcomers_refuses_only_them_and_is_waited_for_once() {
    let house = House::open();
    let [mut ada, _bob] = house.in_mid_hand().await;
    let mut newcomers = [house.guest("name Cy").await, house.guest("name Di").await];
    house.suffer(Some(InjectedFault::BadReads));
    let began = Instant::now();
    for newcomer in &mut newcomers {
        newcomer.say(&format!("join {}", ada.table)).await;
    }
    // It comes while the table is reading, and so is decided in the same batch.
    sleep(Duration::from_millis(500)).await;
    assert_eq!(total_of(&ada.must("hit").await, 0), 20);
    assert_eq!(began.elapsed().as_secs(), 1);
    for newcomer in &mut newcomers {
        assert_eq!(newcomer.hear().await["code"], "unavailable");
    }
    house.suffer(None);
    newcomers[0].must(&format!("join {}", ada.table)).await;
}

#[tokio::test(start_paused = true)]
async fn a_connection_that_panics_says_so_and_its_player_is_away() {
    let house = House::open();
    let [mut ada, mut bob] = house.in_mid_hand().await;
    house.suffer(Some(InjectedFault::BadReads));
    ada.say("history").await;
    assert!(has_event(&bob.hear_for(1).await, "away"));
    assert_eq!(ada.hear().await["type"], "bye");
}
