//! How long an arena's turns and matches last.

use cardroom_protocol::{Code, Event, Stoppage};
use serde_json::json;

use super::{arena, ranked};
use crate::testing::Rig;

const TURN: u64 = 60_000;

#[track_caller]
fn turn_lasts(rig: &mut Rig, milliseconds: u64) {
    let turn = rig.view()["turn"].as_u64().unwrap();
    rig.wait_ms(milliseconds - 1);
    assert_eq!(rig.view()["turn"], turn, "too soon");
    rig.wait_ms(1);
    assert_eq!(rig.view()["turn"], turn + 1);
}

#[test]
fn a_connected_searcher_keeps_every_turn_whole_however_many_they_let_pass() {
    let mut rig = arena(3, json!({}), "0472");
    rig.play("0 guess 0472");
    for _ in 0..4 {
        rig.play("2 guess 1234");
        turn_lasts(&mut rig, TURN);
    }
    rig.play("1 guess 0472, 2 guess 0472");
    assert_eq!(ranked(&rig, "found"), json!([true, true, true]));
}

#[test]
fn the_last_searcher_keeps_every_turn_whole_even_while_sitting_out() {
    let mut rig = arena(2, json!({}), "0472");
    rig.play("0 guess 0472, 1 sit out");
    (0..4).for_each(|_| turn_lasts(&mut rig, TURN));
}

#[test]
fn bots_do_not_use_up_the_turns_of_someone_who_is_away() {
    let mut rig = Rig::seated("cows-and-bulls", 2, json!({ "seats": 3 }), "0472");
    rig.play("0 add bot easy, 0 guess 0472");
    rig.disconnect(1);
    turn_lasts(&mut rig, TURN);
    rig.wait_ms(TURN - 1);
    rig.join(1).unwrap();
    assert_eq!(rig.view()["turn"], 2);
}

#[test]
fn a_match_ends_two_whole_turns_after_its_last_searcher_is_disconnected() {
    for (turn_seconds, turn_ms) in [(json!(60), TURN), (json!(2), 2000), (json!(null), 30_000)] {
        let mut rig = arena(2, json!({ "turn_seconds": turn_seconds }), "0472");
        rig.play("0 guess 0472, 1 guess 1234");
        rig.wait_ms(700);
        rig.disconnect(1);
        rig.wait_ms(2 * turn_ms - 1);
        assert_eq!(rig.view()["phase"], "playing");
        rig.wait_ms(1);
        assert_eq!(rig.events[0], Event::MatchStopped { why: Stoppage::Abandoned });
        assert_eq!((&rig.view()["phase"], &rig.view()["winners"]), (&json!("over"), &json!([0])));
    }
}

#[test]
fn a_searcher_who_is_back_within_two_turns_plays_on() {
    let mut rig = arena(2, json!({}), "0472");
    rig.play("0 guess 0472, 1 guess 1234");
    rig.disconnect(1);
    rig.wait_ms(TURN + 31_000);
    rig.join(1).unwrap();
    turn_lasts(&mut rig, TURN - 31_000);
    turn_lasts(&mut rig, TURN);
    rig.play("1 guess 0472");
    assert_eq!(ranked(&rig, "found"), json!([true, true]));
}

#[test]
fn reloading_alone_buys_no_time() {
    let mut rig = arena(1, json!({ "turn_seconds": 6 }), "");
    rig.wait_ms(4000);
    rig.disconnect(0);
    rig.wait_ms(500);
    rig.join(0).unwrap();
    turn_lasts(&mut rig, 1500);
}

#[test]
fn the_clock_runs_for_a_player_alone_and_stops_when_nobody_is_there() {
    let mut rig = arena(1, json!({}), "");
    (0..3).for_each(|_| turn_lasts(&mut rig, TURN));
    rig.disconnect(0);
    assert_eq!(rig.table.deadline(), None);
    rig.wait_ms(3_600_000);
    rig.join(0).unwrap();
    rig.play("0 guess 1234");
    assert_eq!(rig.each_seat("time_ms"), json!([3 * TURN]));
}

#[test]
fn those_still_searching_wait_30_s_for_a_player_who_is_away_and_can_come_back() {
    let mut rig = arena(2, json!({ "turn_seconds": null }), "0472");
    rig.disconnect(1);
    rig.play("0 guess 1234");
    turn_lasts(&mut rig, 30_000);
    rig.play("0 guess 1235");
    rig.join(1).unwrap();
    rig.play("0 guess 0472, 1 guess 1234");
    assert_eq!(rig.view()["seats"][1]["clues"], json!([null, null, [0, 2]]));
}

#[test]
fn the_host_ends_a_match_with_its_players_ranked_as_they_stand() {
    let mut rig = arena(3, json!({ "turn_seconds": null }), "0472");
    rig.play("1 guess 0472, 2 guess 0427");
    assert_eq!([0, 1].map(|number| rig.you(number).may_end), [true, false]);
    rig.refuses("1 end", Code::NotAllowed, "Only the host");
    rig.play("0 end");
    assert_eq!((ranked(&rig, "seat"), &rig.view()["winners"]), (json!([1, 2, 0]), &json!([1])));
    rig.refuses("0 end", Code::NotAllowed, "no match under way");
}
