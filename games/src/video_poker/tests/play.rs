//! Hands of video poker played out by the rules, and the advisor beside them.

use cardroom_protocol::{Code, Standard, Topic};
use serde_json::{Value, json};

use crate::testing::{Rig, command, player};

fn machine(rules: Value, stack: &str) -> Rig {
    Rig::seated("video-poker", 1, rules, stack)
}

#[test]
fn the_paytable_names_what_a_full_house_and_a_flush_pay() {
    let mut rig = machine(json!({ "paytable": "7/5" }), "As Ad Ac 2h 2s 3h 5h 7h 9h Jh");
    rig.play("0 deal 2, 0 hold all, 0 deal, 0 hold all");
    assert_eq!(rig.each_seat("bank"), json!([1000 - 2 + 14 - 2 + 10]));
    assert_eq!(rig.view()["paytable"][0]["pays"], json!([250, 500, 750, 1000, 4000]));
}

#[test]
fn a_low_pair_is_marked_and_pays_nothing() {
    let mut rig = machine(json!({}), "Ts Td 3c 7h 9s");
    rig.play("0 deal 5, 0 hold all");
    let view = rig.view();
    assert_eq!(
        [&view["hand"], &view["low_pair"], &view["win"]],
        [&json!("nothing"), &json!(true), &json!(0)]
    );
}

#[test]
fn a_bet_changes_after_the_deal_only_under_late_bet() {
    let mut rig = machine(json!({}), "As Ks Qs Js Ts");
    rig.play("0 deal 1");
    rig.refuses("0 hold all coins 5", Code::NotAllowed, "cannot change");
    rig.refuses("0 deal", Code::NotAllowed, "Finish this hand");

    let mut rig = machine(json!({ "late_bet": true, "bank": 4 }), "As Ks Qs Js Ts");
    rig.play("0 deal 1");
    rig.refuses("0 hold all coins 5", Code::NotEnoughChips, "up to 4");
    assert_eq!(json!(rig.table.observation(player(0)).unwrap().advise(Topic::Odds))["coins"], 4);
    rig.play("0 hold all coins 4");
    assert_eq!(rig.each_seat("bank"), json!([1000]));
}

#[test]
fn an_unfinished_hand_waits_through_leaving_time_and_a_crash() {
    let mut rig = machine(json!({}), "As Ks Qs Js 2c Ts");
    rig.play("0 deal 5");
    rig.leave(0);
    assert_eq!(rig.join(1).unwrap_err().code, Code::TableFull);
    rig.wait_ms(86_400_000);
    rig.restart();
    rig.join(0).unwrap();
    rig.play("0 discard 5");
    assert_eq!(rig.each_seat("bank"), json!([4995]));
}

#[test]
fn a_hand_is_paid_as_it_stands_when_its_long_idle_seat_is_wanted() {
    let mut rig = machine(json!({}), "As Ad Qs Qh 2c");
    rig.play("0 deal 5");
    rig.leave(0);
    rig.wait_ms(600_000);
    rig.join(1).unwrap();
    assert_eq!((json!(rig.accounts[&player(0)].bank), &rig.view()["cards"]), (json!(1005), &json!([])));
}

#[test]
fn the_advisor_accepts_ties_and_prices_a_mistake_in_chips() {
    let grade = |stack, words| {
        let mut rig = machine(json!({}), stack);
        rig.play("0 deal 5");
        rig.table.observation(player(0)).unwrap().mark(&command(words), Standard::Basic).unwrap().grade
    };
    assert!(["hold all", "hold 1 2 3 4"].iter().all(|words| grade("9s 9d 9c 9h 2s", words).correct));
    // Four to a royal returns 866/47 a coin, and the flush 6.
    let mistake = grade("As Ks Qs Js 9s", "hold all");
    assert!(!mistake.correct && (mistake.cost - 5.0 * (866.0 / 47.0 - 6.0)).abs() < 1e-9, "{mistake:?}");
    assert_eq!(mistake.situation, "poker: four to a royal");
}

#[test]
fn the_autopilot_makes_the_best_hold_and_stops_with_the_hand() {
    let mut rig = machine(json!({}), "As Ks Qs Js 9s Ts");
    rig.play("0 autopilot");
    rig.wait_ms(60_000);
    assert_eq!((rig.each_seat("bank"), &rig.view()["round"]), (json!([4995]), &json!(1)));
}
