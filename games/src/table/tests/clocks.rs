use cardroom_protocol::Event;
use serde_json::{Value, json};

use super::TWO_WINS;
use crate::testing::Rig;

fn in_play(rules: Value) -> Rig {
    let mut rig = Rig::seated("casino", 2, rules, TWO_WINS);
    rig.play("0 bet 100, 1 bet 100");
    rig
}

/// Asserts that the view's field becomes this after exactly this long.
#[track_caller]
fn after_exactly(rig: &mut Rig, milliseconds: u64, field: &str, value: Value) {
    rig.wait_ms(milliseconds - 1);
    assert_ne!(rig.view()[field], value, "too soon");
    rig.wait_ms(1);
    assert_eq!(rig.view()[field], value);
}

#[test]
fn a_player_who_runs_out_of_time_stands() {
    let mut rig = in_play(json!({}));
    after_exactly(&mut rig, 30_000, "turn", json!(1));
    assert_eq!(rig.events[0], Event::TimedOut { seat: 0 });
}

#[test]
fn a_time_out_stands_every_split_hand_and_declines_insurance() {
    let mut rig = Rig::seated("vegas", 2, json!({}), "8s Th Ac 8h 9h 7d 2c 3c");
    rig.play("0 bet 100, 1 bet 100, 0 no");
    after_exactly(&mut rig, 30_000, "phase", json!("playing"));
    assert_eq!(rig.each_seat("insurance"), json!([0, 0]));
    rig.play("0 split");
    after_exactly(&mut rig, 30_000, "turn", json!(1));
}

#[test]
fn each_move_restarts_the_clock() {
    let mut rig = Rig::seated("casino", 2, json!({}), "2s Th 9c 3s 9h 8d 4c");
    rig.play("0 bet 100, 1 bet 100");
    rig.wait_ms(20_000);
    rig.play("0 hit");
    after_exactly(&mut rig, 30_000, "turn", json!(1));
}

#[test]
fn a_player_alone_has_no_clock_until_company_arrives() {
    let mut rig = Rig::seated("casino", 1, json!({}), "Ts 9c 9s 8d");
    rig.enter(5, "Watcher", false).unwrap();
    rig.play("0 bet 100");
    assert_eq!(rig.table.deadline(), None);
    rig.wait_ms(100_000);
    rig.join(1).unwrap();
    after_exactly(&mut rig, 30_000, "phase", json!("betting"));
}

#[test]
fn reconnecting_buys_no_time() {
    let mut rig = in_play(json!({}));
    rig.wait_ms(20_000);
    rig.disconnect(0);
    rig.join(0).unwrap();
    after_exactly(&mut rig, 10_000, "turn", json!(1));
}

#[test]
fn with_no_limit_a_disconnected_player_still_gets_only_thirty_seconds() {
    let mut rig = in_play(json!({"turn_seconds": null}));
    assert_eq!(rig.table.deadline(), None);
    rig.wait_ms(100_000);
    rig.disconnect(0);
    after_exactly(&mut rig, 30_000, "turn", json!(1));
}

#[test]
fn with_nobody_connected_the_clocks_stop() {
    let mut rig = in_play(json!({}));
    rig.disconnect(0);
    rig.disconnect(1);
    assert_eq!(rig.table.deadline(), None);
}

#[test]
fn a_redeal_waits_for_someone_to_see_it() {
    let mut rig = Rig::seated("shark", 1, json!({}), "Ts Tc Kh Qd");
    rig.play("0 bet 10, 0 stand");
    rig.disconnect(0);
    rig.wait_ms(100_000);
    rig.join(0).unwrap();
    after_exactly(&mut rig, 600, "round", json!(2));
}

#[test]
fn cards_come_a_turn_after_the_first_bet_whoever_arrives_or_bets_again() {
    let mut rig = Rig::seated("casino", 2, json!({}), "Ts 9c 9s 8d");
    rig.wait_ms(100_000);
    rig.play("0 bet 100");
    rig.wait_ms(20_000);
    rig.join(2).unwrap();
    rig.play("0 bet 50");
    after_exactly(&mut rig, 10_000, "round", json!(1));
    assert_eq!((&rig.each_seat("hands")[1], &rig.each_seat("hands")[2]), (&json!([]), &json!([])));
}

#[test]
fn a_player_away_for_thirty_seconds_is_not_waited_for_in_betting() {
    let mut rig = Rig::seated("casino", 2, json!({"turn_seconds": 600}), "Ts 9c 9s 8d Ts 9c 9s 8d");
    rig.disconnect(1);
    rig.wait_ms(10_000);
    rig.play("0 bet 100");
    after_exactly(&mut rig, 20_000, "round", json!(1));
    rig.play("0 stand, 0 bet 100");
    assert_eq!(rig.view()["round"], 2);
}

#[test]
fn two_time_outs_running_sit_a_player_out_until_they_move() {
    let mut rig = in_play(json!({}));
    rig.play("0 stand");
    rig.wait_ms(30_000);
    assert_eq!(rig.each_seat("sitting_out"), json!([false, false]));
    rig.play("0 bet 100");
    rig.wait_ms(30_000);
    assert_eq!(rig.each_seat("sitting_out"), json!([false, true]));
    rig.wait_ms(30_000);
    rig.play("1 bet 100");
    assert_eq!(rig.each_seat("sitting_out"), json!([false, false]));
}

#[test]
fn sitting_out_returns_the_bet_and_holds_nobody_up() {
    let mut rig = Rig::seated("casino", 2, json!({}), "Ts 9c 9s 8d");
    rig.play("1 bet 100, 1 sit out, 0 bet 100");
    assert_eq!((&rig.view()["round"], rig.each_seat("bank")), (&json!(1), json!([9900, 10000])));
}

#[test]
fn after_a_restart_everyone_is_away_and_nobody_times_out_for_thirty_seconds() {
    let mut rig = in_play(json!({"turn_seconds": 1}));
    rig.restart();
    assert_eq!(rig.each_seat("away"), json!([true, true]));
    rig.join(1).unwrap();
    after_exactly(&mut rig, 30_000, "turn", json!(1));
}
