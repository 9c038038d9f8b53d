//! Hands played out. A stack goes: one card to each seat, the up card, a second to each, the hole card, then draws.

use cardroom_protocol::blackjack::{BlackjackEvent, DealerReason};
use cardroom_protocol::{Action, Card, Code, Event};
use serde_json::json;

use crate::testing::Rig;

#[test]
fn a_second_bet_replaces_the_first() {
    let mut rig = Rig::seated("casino", 2, json!({}), "");
    rig.play("0 bet 9000, 0 bet 10000, 0 bet 30");
    assert_eq!((rig.each_seat("bank"), rig.each_seat("bet")), (json!([9970, 10000]), json!([30, null])));
}

#[test]
fn a_bad_bet_is_refused_with_its_cause() {
    let mut rig = Rig::seated("vegas", 1, json!({"bank": 6000}), "");
    rig.refuses("0 bet 0", Code::BadValue, "more than zero");
    rig.refuses("0 bet -25", Code::BadValue, "more than zero");
    rig.refuses("0 bet 9.99", Code::BadValue, "minimum bet is 10");
    rig.refuses("0 bet 5000.01", Code::BadValue, "maximum bet is 5,000");
    rig.refuses("0 bet 6000.01", Code::NotEnoughChips, "only 6,000");
}

#[test]
fn a_move_out_of_turn_names_whose_turn_it_is() {
    let mut rig = Rig::seated("casino", 2, json!({}), "Ts Th 9c 5s 6h 8d");
    rig.play("0 bet 25, 1 bet 25");
    rig.refuses("1 hit", Code::NotAllowed, "It is P0's turn");
    rig.refuses("0 bet 25", Code::NotAllowed, "hit, stand, double");
}

#[test]
fn a_payout_rounds_down_to_a_hundredth() {
    let mut rig = Rig::seated("classic", 1, json!({"blackjack_pays": "6:5"}), "As 9c Kd 5h");
    rig.play("0 bet 0.09");
    assert_eq!(rig.each_seat("bank"), json!([1000.1]));

    let mut rig = Rig::seated("vegas", 1, json!({}), "Ts Tc 6h 5d");
    rig.play("0 bet 10.01, 0 surrender");
    assert_eq!(rig.each_seat("bank"), json!([9994.99]));
}

#[test]
fn pairs_resplit_up_to_the_limit_and_no_further() {
    let mut rig = Rig::seated("vegas", 1, json!({"max_hands": 3}), "8s 7c 8h Td 8d 8c");
    rig.play("0 bet 100, 0 split, 0 split");
    assert_eq!(rig.each_seat("bank"), json!([9700]));
    rig.refuses("0 split", Code::NotAllowed, "as many hands");
    rig.refuses("0 surrender", Code::NotAllowed, "after a split");
}

#[test]
fn split_aces_are_not_split_again() {
    let mut rig = Rig::seated("vegas", 1, json!({}), "As 7c Ah Td Ad Ac");
    rig.play("0 bet 100, 0 split");
    assert_eq!((&rig.view()["phase"], rig.each_seat("bank")), (&json!("betting"), json!([9800])));
}

#[test]
fn doubling_after_a_split_follows_the_rule() {
    let mut rig = Rig::seated("casino", 1, json!({"double_after_split": false}), "8s 7c 8h Td 3d");
    rig.play("0 bet 100, 0 split");
    rig.refuses("0 double", Code::NotAllowed, "after a split");
}

#[test]
fn insurance_is_answered_in_any_order_and_only_by_those_who_can_afford_it() {
    let mut rig = Rig::seated("vegas", 3, json!({"bank": 100}), "Ts Th Tc Ac 9s 9h 9c 7d");
    rig.play("0 bet 20, 1 bet 100, 2 bet 20");
    assert_eq!(rig.you(1).actions, []);
    rig.refuses("1 yes", Code::NotAllowed, "not being offered");
    rig.refuses("0 hit", Code::NotAllowed, "insurance first");
    rig.play("2 yes, 0 no, 0 stand, 1 stand, 2 stand");
    assert_eq!(rig.each_seat("bank"), json!([120, 200, 110]));
}

#[test]
fn a_tied_bet_stays_even_if_it_is_all_one_has_and_is_dealt_after_a_pause() {
    let mut rig = Rig::seated("shark", 1, json!({}), "Ts Tc Kh Qd 5s 9c 5h 8d");
    rig.play("0 bet 1000, 0 stand");
    assert_eq!((rig.each_seat("bet"), rig.you(0).out, rig.you(0).actions), (json!([1000]), None, vec![]));
    rig.refuses("0 bet 5", Code::NotAllowed, "cannot be changed");
    rig.refuses("0 again", Code::NotAllowed, "settled");
    rig.wait_ms(599);
    assert_eq!(rig.view()["round"], 1);
    rig.wait_ms(1);
    assert_eq!((&rig.view()["round"], &rig.view()["phase"]), (&json!(2), &json!("playing")));
}

#[test]
fn a_tied_bet_is_returned_to_a_player_who_leaves() {
    let mut rig = Rig::seated("shark", 1, json!({}), "Ts Tc Kh Qd");
    rig.play("0 bet 400, 0 stand");
    rig.leave(0);
    rig.join(0).unwrap();
    assert_eq!((rig.each_seat("bank"), rig.each_seat("bet")), (json!([1000]), json!([null])));
}

#[test]
fn only_the_opening_bet_of_an_only_hand_stays_for_a_redeal() {
    let mut doubled = Rig::seated("casino", 1, json!({"ties": "redeal"}), "6s Tc 4h Qd Kh");
    doubled.play("0 bet 100, 0 double");
    assert_eq!((doubled.each_seat("bank"), doubled.each_seat("bet")), (json!([9900]), json!([100])));

    let mut split = Rig::seated("casino", 1, json!({"ties": "redeal"}), "Ts Tc Th Qd Kh Ks");
    split.play("0 bet 100, 0 split, 0 stand, 0 stand");
    assert_eq!((split.each_seat("bank"), split.each_seat("bet")), (json!([10000]), json!([null])));
}

#[test]
fn the_optimal_dealer_gives_both_values_for_each_decision() {
    let mut rig = Rig::seated("shark", 2, json!({}), "Ts Kh Tc 7s Qh 8d");
    rig.play("0 bet 500, 1 bet 10, 0 stand, 1 stand");
    let events: Vec<_> = rig.events.iter().filter_map(BlackjackEvent::of).collect();
    let [BlackjackEvent::Revealed { .. }, BlackjackEvent::DealerDecided(decision), ..] = events[..] else {
        panic!()
    };
    assert_eq!(
        (decision.draws, decision.reason, decision.stand),
        (false, DealerReason::ExpectedTake, Some(490.0))
    );
    // Of 46 cards, four aces make 19 (+490), four twos 20 (+500) and four threes 21 (+510). The rest bust.
    assert!((decision.draw.unwrap() - (4.0 * 1500.0 - 34.0 * 510.0) / 46.0).abs() < 1e-9);
}

#[test]
fn the_shoe_is_made_whole_when_a_round_leaves_too_few_cards() {
    let mut rig =
        Rig::seated("casino", 1, json!({"decks": 1, "reshuffle_below": 48}), "Ts Tc 9h 8d Ks Kc 9s 8c");
    rig.play("0 bet 25, 0 stand");
    assert_eq!(rig.view()["cards_left"], 48);
    rig.play("0 bet 25, 0 stand");
    assert_eq!(
        (&rig.view()["cards_left"], rig.events.last()),
        (&json!(52), Some(&Event::Shuffled { cards: 52 }))
    );
}

#[test]
fn a_shoe_that_runs_out_is_refilled_with_every_card_not_on_the_table() {
    let mut rig = Rig::seated("casino", 7, json!({"decks": 1, "reshuffle_below": 0}), "");
    let mut refills = 0;
    for _ in 0..2000 {
        let mover = (0..7)
            .find(|&seat| {
                rig.view()["turn"] == seat
                    || rig.view()["phase"] == "betting" && rig.each_seat("bet")[seat].is_null()
            })
            .unwrap();
        rig.play(&format!(
            "{mover} {}",
            if rig.you(mover).actions.contains(&Action::Hit) { "hit" } else { "bet 25" }
        ));
        refills += rig.events.iter().filter(|event| matches!(event, Event::Refilled { .. })).count();
    }
    assert!(refills > 10, "{refills}");
    for round in &rig.history {
        let mut cards: Vec<Card> =
            round.seats.iter().flat_map(|seat| seat.game.hands[0].cards.clone()).collect();
        let count = cards.len();
        cards.sort();
        cards.dedup();
        assert_eq!(cards.len(), count, "one deck has each card once: {round:?}");
    }
}
