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

#[test]
fn another_players_reload_buys_no_time() {
    let mut rig = in_play(json!({"turn_seconds": 6}));
    rig.wait_ms(4000);
    rig.disconnect(1);
    rig.wait_ms(500);
    rig.join(1).unwrap();
    after_exactly(&mut rig, 1500, "turn", json!(1));
}

#[test]
fn a_time_out_that_nobody_was_there_for_resumes_with_the_time_that_was_left() {
    let mut rig = in_play(json!({}));
    rig.wait_ms(10_000);
    rig.disconnect(0);
    rig.disconnect(1);
    rig.wait_ms(100_000);
    rig.join(0).unwrap();
    after_exactly(&mut rig, 20_000, "turn", json!(1));
}

#[test]
fn a_guest_who_swaps_between_two_names_does_not_hold_up_the_deal() {
    let mut rig = Rig::seated("casino", 2, json!({}), "Ts 9c 9s 8d");
    rig.play("0 bet 100");
    rig.wait_ms(20_000);
    rig.disconnect(1);
    rig.join(2).unwrap();
    after_exactly(&mut rig, 10_000, "round", json!(1));
}

#[test]
fn newcomers_hold_up_a_redeal_for_one_turn_in_all() {
    let mut rig = Rig::seated("shark", 1, json!({}), "Ts Tc Kh Qd");
    rig.play("0 bet 10, 0 stand");
    rig.join(1).unwrap();
    rig.wait_ms(20_000);
    rig.leave(1);
    rig.join(2).unwrap();
    after_exactly(&mut rig, 10_000, "round", json!(2));
}

#[test]
fn an_autopilot_whose_move_is_held_up_runs_out_of_time() {
    for (turn_seconds, waited_ms) in [(json!(6), 6000), (Value::Null, 30_600)] {
        let mut rig = in_play(json!({ "turn_seconds": turn_seconds }));
        rig.play("0 autopilot");
        rig.now.0 += 600;
        rig.tick();
        assert!(rig.bot_jobs.pop_front().is_some());
        after_exactly(&mut rig, waited_ms - 600, "turn", json!(1));
    }
}

#[test]
fn an_autopilot_that_keeps_nobody_waiting_has_no_clock() {
    let mut rig = Rig::seated("casino", 1, json!({}), "Ts 9c 9s 8d");
    rig.play("0 bet 100, 0 autopilot");
    rig.now.0 += 600;
    rig.tick();
    assert_eq!((rig.bot_jobs.len(), rig.table.deadline()), (1, None));
}

#[test]
fn a_pace_longer_than_the_turn_leaves_an_autopilot_time_to_move() {
    let mut rig = in_play(json!({"turn_seconds": 2, "pace_ms": 5000}));
    rig.play("0 autopilot");
    after_exactly(&mut rig, 1000, "turn", json!(1));
    assert!(rig.reason.is_some());
}

#[test]
fn every_redeal_has_a_pause_of_its_own() {
    let mut rig = Rig::seated("shark", 1, json!({}), "As Ac Kh Qd Ad Ah Ks Kd");
    rig.play("0 bet 10");
    after_exactly(&mut rig, 600, "round", json!(2));
    after_exactly(&mut rig, 600, "round", json!(3));
}

#[test]
fn a_passer_by_who_has_gone_leaves_a_lone_player_all_the_time_they_want() {
    for go in [Rig::leave, Rig::disconnect] {
        let mut rig = Rig::seated("casino", 1, json!({}), "Ts 9c 9s 8d");
        rig.play("0 bet 100");
        rig.join(1).unwrap();
        rig.wait_ms(10_000);
        go(&mut rig, 1);
        rig.wait_ms(100_000);
        assert_eq!((&rig.view()["turn"], rig.table.time_left(Some(0), rig.now)), (&json!(0), None));
        rig.join(2).unwrap();
        after_exactly(&mut rig, 20_000, "phase", json!("betting"));
    }
}

#[test]
fn the_reload_of_someone_with_no_hand_buys_no_time() {
    let mut rig = Rig::seated("casino", 1, json!({}), "Ts 9c 9s 8d");
    rig.play("0 bet 100");
    rig.join(1).unwrap();
    rig.wait_ms(20_000);
    rig.disconnect(1);
    rig.wait_ms(4000);
    rig.join(1).unwrap();
    after_exactly(&mut rig, 6000, "phase", json!("betting"));
}
