//! A paced autopilot: it waits for its player's screen, and keeps nobody else waiting for long.

use cardroom_protocol::{Command, Until};
use serde_json::{Value, json};

use crate::Input;
use crate::testing::{Rig, player};

const HOUR_MS: u64 = 3_600_000;

fn engage(rig: &mut Rig) {
    let command = Command::autopilot(None, Some(Until::Stopped), true);
    rig.send(0, None, command).unwrap();
}

fn show_latest(rig: &mut Rig) {
    rig.send(0, None, Command::Shown { seq: rig.table.seq() }).unwrap();
}

/// Whether the table takes a step by itself in this time.
fn moves_within(rig: &mut Rig, milliseconds: u64) -> bool {
    let seq = rig.table.seq();
    rig.wait_ms(milliseconds);
    rig.table.seq() > seq
}

#[test]
fn it_makes_one_move_for_each_that_is_shown() {
    let mut rig = Rig::seated("video-poker", 1, json!({}), "");
    engage(&mut rig);
    for phase in ["drawing", "betting", "drawing"] {
        assert!(!moves_within(&mut rig, HOUR_MS));
        let seq = rig.table.seq();
        show_latest(&mut rig);
        assert_eq!(rig.table.seq(), seq, "saying so is no step");
        rig.wait_ms(HOUR_MS);
        assert_eq!((rig.table.seq(), &rig.view()["phase"]), (seq + 1, &json!(phase)));
    }
}

#[test]
fn an_old_update_or_one_yet_to_come_buys_no_extra_move() {
    let mut rig = Rig::seated("video-poker", 1, json!({}), "");
    engage(&mut rig);
    let seq = rig.table.seq();
    rig.send(0, None, Command::Shown { seq: seq - 1 }).unwrap();
    assert!(!moves_within(&mut rig, HOUR_MS));
    rig.send(0, None, Command::Shown { seq: u64::MAX }).unwrap();
    rig.wait_ms(HOUR_MS);
    assert_eq!(rig.table.seq(), seq + 1);
}

#[test]
fn a_quick_screen_does_not_hurry_the_tables_pace() {
    let mut rig = Rig::seated("video-poker", 1, json!({}), "");
    engage(&mut rig);
    show_latest(&mut rig);
    assert!(!moves_within(&mut rig, 599));
    assert!(moves_within(&mut rig, 1));
}

#[test]
fn others_wait_for_a_screen_for_half_a_turn_and_ten_seconds_at_most() {
    for (turn_seconds, waited_ms) in [(json!(6), 3000), (json!(60), 10_000), (Value::Null, 10_000)] {
        let mut rig = Rig::seated("casino", 2, json!({ "turn_seconds": turn_seconds }), "");
        engage(&mut rig);
        assert!(!moves_within(&mut rig, waited_ms - 1));
        assert!(moves_within(&mut rig, 1));
        assert!(rig.reason.is_some(), "it is a move, and no time-out");
    }
}

#[test]
fn a_lone_player_of_a_timed_arena_is_not_timed_out_for_a_slow_screen() {
    let mut rig =
        Rig::seated("cows-and-bulls", 1, json!({"seats": 1, "turn_seconds": 6, "advice": true}), "9051");
    engage(&mut rig);
    rig.wait_ms(3000);
    assert!(rig.reason.is_some());
}

#[test]
fn a_redeal_waits_until_the_tie_is_shown() {
    let mut rig = Rig::seated("shark", 1, json!({}), "As Ac Kh Qd Ad Ah Ks Kd");
    engage(&mut rig);
    for round in 1..=3 {
        show_latest(&mut rig);
        rig.wait_ms(HOUR_MS);
        assert_eq!(rig.view()["round"], round);
    }
}

#[test]
fn a_bot_opens_no_round_until_the_last_is_shown() {
    let mut rig = Rig::seated("duel", 1, json!({"advice": true, "bank": 1_000_000, "min_bet": 1}), "");
    rig.play("0 add bot basic");
    engage(&mut rig);
    while rig.history.len() < 6 {
        let ended = rig.history.len();
        show_latest(&mut rig);
        assert!(moves_within(&mut rig, HOUR_MS));
        if rig.history.len() > ended {
            assert_eq!((rig.history.len(), &rig.view()["round"]), (ended + 1, &json!(ended + 1)));
        }
    }
}

#[test]
fn it_goes_on_when_the_table_is_loaded_again_and_is_still_paced() {
    let mut rig = Rig::seated("video-poker", 1, json!({}), "");
    engage(&mut rig);
    show_latest(&mut rig);
    let seq = rig.table.seq();
    rig.table = rig.restored();
    rig.input(Input::Attendance { connected: vec![(player(0), "P0".parse().unwrap())], restore: None })
        .unwrap();
    assert_eq!(rig.table.seq(), seq, "the screen is sent nothing that it would answer");
    rig.wait_ms(HOUR_MS);
    assert_eq!(rig.table.seq(), seq + 1);
}

#[test]
fn the_next_autopilot_is_not_paced_unless_it_asks() {
    let mut rig = Rig::seated("video-poker", 1, json!({}), "");
    engage(&mut rig);
    rig.play("0 autopilot");
    rig.wait_ms(1200);
    assert_eq!(rig.history.len(), 1);
}
