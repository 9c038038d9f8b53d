//! Joining by preset: it carries on one's own game, and a new one is a word away.

use tokio::time::sleep;

use super::*;

/// Long enough for a table to unload and to leave the lobby.
async fn return_later(house: &House, guest: Guest) -> Guest {
    let token = guest.token.clone();
    drop(guest);
    sleep(Duration::from_secs(60 * 60)).await;
    house.guest(&format!("resume {token}")).await
}

#[tokio::test(start_paused = true)]
async fn play_returns_to_ones_own_bank_until_a_new_game_is_asked_for() {
    let house = House::open();
    for (preset, stake) in [("video-poker", "deal 5"), ("trainer", "bet 25"), ("classic", "bet 25")] {
        let (mut ada, play) = (house.guest("name Ada").await, format!("play {preset}"));
        let first = ada.go(&play).await;
        let bank = ada.type_in(stake).await["you"]["bank"].take();
        let mut ada = return_later(&house, ada).await;
        let resumed = ada.type_in(&play).await;
        assert_eq!((&resumed["table"], &resumed["you"]["bank"]), (&json!(first), &bank), "{preset}");

        let second = ada.go(&format!("{play} new")).await;
        assert_ne!(second, first);
        ada.type_in("leave").await;
        assert_eq!(ada.go(&play).await, second);
        ada.type_in("leave").await;
        ada.type_in(&format!("hide {second}")).await;
        assert_eq!(ada.go(&play).await, first, "a hidden table is not resumed");
        ada.type_in("leave").await;
    }
}

#[tokio::test(start_paused = true)]
async fn play_passes_over_drills_other_rules_and_other_peoples_machines() {
    let house = House::open();
    let (mut ada, mut bob) = (house.guest("name Ada").await, house.guest("name Bob").await);
    let (own, two_decks) = (ada.go("play trainer").await, ada.go("play trainer decks=2").await);
    assert_ne!(own, two_decks);
    for _ in 0..12 {
        ada.go("drill pairs").await;
    }
    let bobs = bob.go("play trainer").await;
    bob.type_in("leave").await;
    ada.join(&bobs).await;
    assert_eq!(ada.go("play trainer").await, own);
    assert_eq!(ada.go("play trainer decks=2 dealer=s17").await, two_decks);
}

#[tokio::test(start_paused = true)]
async fn play_returns_to_an_unfinished_match_and_not_to_one_that_is_over() {
    let house = House::open();
    for preset in ["duel", "cows-and-bulls"] {
        let (mut ada, mut bob) = (house.guest("name Ada").await, house.guest("name Bob").await);
        let (mut cy, play) = (house.guest("name Cy").await, format!("play {preset}"));
        let unfinished = ada.go(&format!("create {preset} private turn_seconds=none")).await;
        bob.join(&unfinished).await;
        let waiting = cy.go(&play).await;
        let mut bobs_phone = house.guest(&format!("resume {}", bob.token)).await;
        assert_eq!(bobs_phone.go(&play).await, unfinished);
        ada.type_in("end").await;
        assert_eq!(bobs_phone.go(&play).await, waiting);
    }
}

#[tokio::test(start_paused = true)]
async fn a_rival_who_is_waiting_comes_before_ones_own_empty_table() {
    let house = House::open();
    let mut ada = house.guest("name Ada").await;
    let own = ada.go("play duel").await;
    let mut ada = return_later(&house, ada).await;
    assert_eq!(ada.go("play duel").await, own);
    let mut ada = return_later(&house, ada).await;
    let mut bob = house.guest("name Bob").await;
    assert_eq!(bob.go("play duel").await, ada.go("play duel").await);
}

#[tokio::test(start_paused = true)]
async fn a_machine_that_cannot_be_read_is_not_replaced_unasked() {
    let house = House::open();
    let mut ada = house.guest("name Ada").await;
    let machine = ada.go("play video-poker").await;
    ada.type_in("leave").await;
    house.suffer(Some(InjectedFault::BadReads));
    let refusal = ada.type_in("play video-poker").await;
    assert!(refusal["message"].as_str().is_some_and(|why| why.contains(&machine)), "{refusal}");
    house.suffer(None);
    assert_eq!(ada.go("play video-poker").await, machine);
}
