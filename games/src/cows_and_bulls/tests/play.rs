//! Matches of Cows & Bulls played out by the rules.

use cardroom_protocol::cows_and_bulls::ArenaYou;
use cardroom_protocol::{Code, Topic};
use serde_json::json;

use super::{arena, ranked};
use crate::Input;
use crate::testing::{Rig, command, player};

#[test]
fn others_learn_nothing_from_a_guess_but_its_clue() {
    let seen = |secret, guesses: [&str; 2]| {
        let mut rig = arena(3, json!({ "advice": true }), secret);
        let see = |(seat, digits)| {
            rig.play(&format!("{seat} guess {digits}"));
            let board = rig.look_up(2, "board").unwrap();
            json!([rig.events, rig.view(), rig.you(2), rig.you(9), rig.table.observation(player(2)), board])
        };
        let first_two: Vec<_> = [0, 1].into_iter().zip(guesses).map(see).collect();
        assert!(rig.look_up(2, "review").is_err());
        first_two
    };
    assert_eq!(seen("0472", ["1234", "0472"]), seen("5981", ["1560", "5981"]));
}

#[test]
fn finders_rank_by_guesses_and_then_by_time_with_a_missed_turn_counted_whole() {
    let mut rig = arena(4, json!({}), "0472");
    rig.wait_ms(1000);
    rig.play("0 guess 1234, 1 guess 1234");
    rig.wait_ms(2000);
    rig.play("2 guess 1234");
    rig.wait_ms(57_000);
    rig.play("2 guess 0472");
    rig.wait_ms(500);
    rig.play("0 guess 0472");
    rig.wait_ms(9500);
    rig.play("1 guess 0472, 3 guess 0472");
    assert_eq!((ranked(&rig, "seat"), &rig.view()["winners"]), (json!([3, 0, 2, 1]), &json!([3])));
    assert_eq!(ranked(&rig, "time_ms"), json!([70_000, 1500, 3000, 11_000]));
    assert_eq!(rig.view()["seats"][3]["digits"], json!([null, "0472"]));
    let points = rig
        .all_accounts()
        .iter()
        .map(|account| account.standing(1))
        .map(|it| (it.points, it.totals.won))
        .collect::<Vec<_>>();
    assert_eq!(points, [(Some(3), 0), (Some(1), 0), (Some(2), 0), (Some(4), 1)]);
}

#[test]
fn with_no_leading_zero_neither_a_secret_nor_a_guess_has_one() {
    let rules = json!({ "leading_zero": false });
    assert!(Rig::open("cows-and-bulls", &rules, &["0472".into()], None, 1).is_err());
    let mut rig = arena(1, rules, "");
    rig.refuses("0 guess 0123", Code::BadValue, "starts with 0");
    assert_eq!((&rig.view()["turn"], ArenaYou::of(&rig.you(0)).guesses), (&json!(1), Some(Vec::new())));
}

#[test]
fn a_finder_can_neither_chat_nor_rename_until_the_end_even_by_leaving() {
    let mut rig = arena(2, json!({}), "0472");
    rig.play("0 guess 0472");
    rig.enter(0, "0472", false).unwrap();
    assert!(rig.input(Input::Rename { player: player(0), name: "0472".parse().unwrap() }).is_err());
    rig.leave(0);
    assert_eq!(rig.join(0).unwrap_err().code, Code::TableFull);
    assert_eq!(rig.each_seat("name"), json!(["P0", "P1"]));
    assert_eq!([0, 1].map(|number| rig.table.check_chat(player(number)).is_ok()), [false, true]);
    rig.play("1 guess 0472");
    assert!(rig.table.check_chat(player(0)).is_ok());
    assert_eq!((ranked(&rig, "name"), rig.each_seat("name")), (json!(["P0", "P1"]), json!(["P1"])));
}

#[test]
fn the_match_ends_when_the_last_searcher_leaves() {
    let mut rig = arena(3, json!({}), "0472");
    rig.play("1 guess 0472, 0 guess 0472");
    rig.leave(2);
    assert_eq!((ranked(&rig, "seat"), &rig.view()["winners"]), (json!([1, 0, 2]), &json!([1])));
}

#[test]
fn a_guess_meant_for_one_turn_does_not_land_in_the_next() {
    let mut rig = arena(2, json!({}), "");
    let prompt = rig.you(0).prompt;
    rig.play("0 sit out, 1 guess 1234");
    assert_eq!(rig.send(0, Some(prompt), command("guess 1234")).unwrap_err().code, Code::Stale);
}

#[test]
fn a_host_who_only_watches_starts_the_match_and_the_rematch() {
    let mut rig = Rig::open("cows-and-bulls", &json!({ "seats": 30 }), &["0472".into()], Some(0), 1).unwrap();
    rig.enter(0, "Teacher", false).unwrap();
    rig.play("0 add bot");
    rig.refuses("0 start", Code::NotAllowed, "needs a person");
    rig.play("0 remove bot");
    (1..3).for_each(|number| rig.join(number).unwrap());
    assert_eq!([0, 1].map(|number| rig.you(number).may_start), [true, false]);
    rig.play("0 start, 1 guess 0472, 2 guess 0472, 1 again");
    assert_eq!(rig.view()["phase"], "over");
    rig.play("0 start");
    assert_eq!([&rig.view()["round"], &rig.view()["turn"], &rig.view()["found"]], [2, 1, 0]);
}

#[test]
fn two_bots_of_one_strength_guess_differently_and_the_strong_ones_finish_within_seven() {
    let mut rig = Rig::seated("cows-and-bulls", 1, json!({ "seats": 4, "advice": true }), "");
    rig.play("0 add bot strong, 0 add bot strong, 0 add bot easy, 0 autopilot");
    rig.wait_ms(60_000);
    let view = rig.view();
    assert_eq!(view["phase"], "over");
    assert_ne!(view["seats"][1]["digits"][0], view["seats"][2]["digits"][0]);
    assert!((0..3).all(
        |seat| view["seats"][seat]["found"] == true && view["seats"][seat]["guesses"].as_u64() <= Some(7)
    ));
}

#[test]
fn a_hint_and_the_review_count_the_secrets_that_fit() {
    let mut rig = arena(1, json!({ "advice": true }), "0472");
    rig.play("0 guess 1356");
    // Four of the six digits left, in any order.
    assert_eq!(json!(rig.table.observation(player(0)).unwrap().advise(Topic::Hint))["possible"], 360);
    rig.play("0 guess 0472");
    let review = rig.look_up(0, "review").unwrap();
    let counts =
        |at: usize| json!([review["guesses"][at]["possible"], review["guesses"][at]["made"]["left"]]);
    assert_eq!([counts(0), counts(1)], [json!([5040, 360]), json!([360, 1])]);
    assert!(rig.look_up(5, "review").is_err());
}

#[test]
fn nobody_is_charged_for_the_time_that_the_server_was_down() {
    let mut rig = arena(2, json!({}), "0472");
    rig.wait_ms(2000);
    rig.play("0 guess 0472");
    rig.now.0 += 40_000;
    rig.restart();
    rig.join(1).unwrap();
    rig.wait_ms(500);
    rig.play("1 guess 0472");
    assert_eq!(ranked(&rig, "time_ms"), json!([2000, 2500]));
}

#[test]
fn a_newcomer_does_not_start_a_match_that_has_seats_free() {
    let mut rig = Rig::seated("cows-and-bulls", 1, json!({ "seats": 3 }), "0472");
    rig.play("0 start, 0 guess 0472");
    rig.disconnect(0);
    rig.wait_ms(60_000);
    rig.join(1).unwrap();
    assert_eq!(rig.view()["phase"], "over");
    rig.leave(0);
    assert_eq!(rig.view()["phase"], "waiting");
}
