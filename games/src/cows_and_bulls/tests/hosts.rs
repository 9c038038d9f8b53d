//! What a host, a teacher and a watcher can and cannot do to an arena.

use cardroom_protocol::Code;
use serde_json::{Value, json};

use super::{arena, ranked};
use crate::testing::{Rig, player};

/// Player 0 watches, and this many pupils from 1 on fill the seats.
fn class(pupils: usize, stack: &str) -> Rig {
    let mut rig = Rig::seated("cows-and-bulls", 0, json!({ "seats": pupils, "host_starts": true }), stack);
    rig.enter(0, "Teacher", false).unwrap();
    (1..=pupils).for_each(|number| rig.join(number).unwrap());
    rig
}

fn guesses(review: &Value) -> Value {
    review["guesses"].as_array().unwrap().iter().map(|guess| guess["made"]["digits"].clone()).collect()
}

#[test]
fn a_host_who_is_playing_removes_no_rival_in_mid_match() {
    let mut rig = Rig::seated("cows-and-bulls", 2, json!({ "seats": 3 }), "0472");
    rig.play("0 add bot, 1 guess 0472");
    for line in ["0 kick P1", "0 remove bot"] {
        rig.refuses(line, Code::NotAllowed, "You are playing");
    }
    rig.leave(0);
    rig.refuses("0 kick P1", Code::NotAllowed, "You are playing");
}

#[test]
fn a_finder_who_is_kicked_still_wins() {
    let mut rig = class(2, "0472");
    rig.play("0 start, 1 guess 0472, 2 guess 1234, 0 kick P1, 2 guess 0472");
    assert_eq!(
        (ranked(&rig, "name"), rig.accounts[&player(1)].standing(1).points),
        (json!(["P1", "P2"]), Some(2))
    );
}

#[test]
fn a_searcher_who_is_let_back_in_mid_match_has_their_seat_again() {
    let mut rig = class(2, "0472");
    rig.play("0 start, 0 kick P1, 0 unkick P1");
    rig.join(1).unwrap();
    rig.play("1 guess 0472, 2 guess 0472");
    assert_eq!(ranked(&rig, "name"), json!(["P1", "P2"]));
}

#[test]
fn only_the_teacher_starts_each_match() {
    let mut rig = class(2, "0472");
    assert_eq!(rig.view()["phase"], "waiting");
    rig.play("0 start, 1 guess 0472, 2 guess 0472, 1 again, 2 again");
    rig.disconnect(0);
    rig.refuses("1 start", Code::NotAllowed, "Only the host");
    rig.leave(2);
    rig.wait_ms(60_000);
    assert_eq!((&rig.view()["phase"], rig.you(1).host), (&json!("over"), false));
    rig.enter(0, "Teacher", false).unwrap();
    rig.play("0 start");
    assert_eq!(rig.view()["round"], 2);
}

#[test]
fn a_past_review_can_be_reopened_and_the_teacher_can_read_it() {
    let mut rig = class(2, "0472 5981");
    rig.play("0 start, 1 guess 1356, 2 guess 0472, 1 guess 0472");
    let first = rig.look_up(1, "review").unwrap();
    assert_eq!((guesses(&first), &first["name"]), (json!(["1356", "0472"]), &json!("P1")));
    assert_eq!(rig.look_up(0, "review p1").unwrap(), first);
    rig.play("0 start, 1 guess 5981");
    assert_eq!(rig.look_up(1, "review").unwrap(), first);
    assert!(rig.look_up(2, "review 2 P1").unwrap_err().message.contains("no finished match 2"));
    rig.play("2 guess 5981");
    assert_eq!(guesses(&rig.look_up(1, "review").unwrap()), json!(["5981"]));
    assert_eq!(rig.look_up(0, "review 1 P1").unwrap(), first);
    assert!(rig.look_up(0, "review 1").unwrap_err().message.contains("did not play"));
}

#[test]
fn no_watcher_but_the_host_can_chat_in_mid_match() {
    let mut rig = class(1, "0472");
    rig.enter(5, "Eve", false).unwrap();
    let may_chat = |rig: &Rig| [0, 5].map(|number| rig.table.check_chat(player(number)).is_ok());
    assert_eq!(may_chat(&rig), [true, true]);
    rig.play("0 start");
    assert_eq!(may_chat(&rig), [true, false]);
    rig.play("1 guess 0472");
    assert_eq!(may_chat(&rig), [true, true]);
}

#[test]
fn a_rematch_does_not_start_by_itself_while_a_player_is_disconnected() {
    let mut rig = arena(2, json!({}), "0472");
    rig.play("0 guess 0472, 1 guess 0472, 0 again");
    rig.disconnect(1);
    rig.wait_ms(120_000);
    assert_eq!((&rig.view()["phase"], rig.you(0).may_start), (&json!("over"), true));
}

/// The host finds the secret with a second guess, having spent ten seconds on the first.
fn host_has_found_it() -> Rig {
    let mut rig = arena(2, json!({}), "0472");
    rig.play("1 guess 1356");
    rig.wait_ms(10_000);
    rig.play("0 guess 1356, 0 guess 0472");
    rig
}

#[test]
fn a_host_who_ends_the_match_before_a_faster_rival_has_guessed_gives_up_their_place() {
    let mut rig = host_has_found_it();
    rig.wait_ms(9999);
    rig.play("0 end");
    let points: Vec<_> = rig.all_accounts().iter().map(|account| account.standing(1).points).collect();
    assert_eq!((ranked(&rig, "name"), points), (json!(["P1", "P0"]), vec![Some(0), Some(0)]));
}

#[test]
fn a_host_who_ends_the_match_once_nobody_can_pass_them_wins_it() {
    let mut rig = host_has_found_it();
    rig.wait_ms(10_000);
    rig.play("0 end");
    assert_eq!((ranked(&rig, "name"), &rig.view()["winners"]), (json!(["P0", "P1"]), &json!([0])));
}

#[test]
fn a_rival_who_lets_turns_pass_does_not_keep_a_host_from_ending_the_match() {
    let mut rig = arena(2, json!({}), "0472");
    rig.play("0 guess 1356");
    rig.wait_ms(60_000);
    rig.play("0 guess 0472, 0 end");
    assert_eq!(rig.view()["winners"], json!([0]));
}

#[test]
fn a_host_who_is_searching_is_not_shown_watchers_names() {
    let mut rig = arena(2, json!({}), "0472");
    rig.enter(5, "0472", false).unwrap();
    let shown =
        |rig: &Rig| (rig.you(0).watching, rig.you(0).watchers.len(), rig.table.watchers().watchers.len());
    assert_eq!(shown(&rig), (Some(1), 0, 0));
    rig.play("0 guess 0472");
    assert_eq!(shown(&rig), (Some(1), 1, 1));
}

#[test]
fn a_bot_that_is_removed_in_mid_turn_has_no_move_to_wait_for() {
    let mut rig = Rig::seated("cows-and-bulls", 0, json!({ "seats": 2, "host_starts": true }), "0472");
    rig.enter(0, "Teacher", false).unwrap();
    rig.join(1).unwrap();
    rig.play("0 add bot, 0 start, 0 remove bot");
    assert_eq!(rig.table.deadline().map(|due| due.since(rig.now).as_secs()), Some(30));
}
