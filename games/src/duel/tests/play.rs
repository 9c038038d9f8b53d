//! Duels played out by the rules.

use cardroom_protocol::duel::DuelYou;
use cardroom_protocol::{Code, Topic};
use serde_json::json;

use crate::testing::{Rig, player};

fn three(rules: serde_json::Value, stack: &str) -> Rig {
    let mut rules = rules;
    rules["seats"] = 3.into();
    Rig::seated("duel", 3, rules, stack)
}

#[test]
fn the_match_starts_when_the_seats_are_full_and_then_takes_only_watchers() {
    let mut rig = Rig::seated("duel", 1, json!({}), "");
    rig.refuses("0 bet 10", Code::NotAllowed, "has not started");
    rig.refuses("0 start", Code::NotAllowed, "needs another player");
    rig.join(1).unwrap();
    assert_eq!((&rig.view()["phase"], &rig.view()["opener"]), (&json!("betting"), &json!(0)));
    assert_eq!(rig.join(2).unwrap_err().code, Code::TableFull);

    let mut rig = Rig::seated("duel", 2, json!({ "seats": 5 }), "");
    rig.refuses("1 start", Code::NotAllowed, "Only the host");
    rig.play("0 start");
    assert_eq!(rig.join(2).unwrap_err().code, Code::NotAllowed);
    rig.refuses("0 add bot", Code::NotAllowed, "once this match is over");
}

#[test]
fn a_player_may_hit_on_21_and_only_they_see_the_cards() {
    let mut rig = Rig::seated("duel", 2, json!({}), "As 9c Kh 8d 5s");
    rig.play("0 bet 10, 0 hit");
    assert_eq!(json!(DuelYou::of(&rig.you(0)).cards), json!(["As", "Kh", "5s"]));
    assert_eq!(DuelYou::of(&rig.you(0)).total, Some(16));
    let hand = &rig.view()["seats"][0]["hands"][0];
    assert_eq!((&hand["cards"], &hand["total"]), (&json!(["As", null, null]), &json!(11)));
}

#[test]
fn a_natural_beats_any_other_21() {
    let mut rig = Rig::seated("duel", 2, json!({}), "7s Ac 7h Kd 7d");
    rig.play("0 bet 10, 0 hit, 0 stand, 1 stand");
    assert_eq!(rig.each_seat("bank"), json!([90, 110]));
}

#[test]
fn a_bust_is_announced_without_its_cards_and_the_last_player_in_wins_at_once() {
    let mut rig = three(json!({}), "Ks Kc 2h Qs Qc 3h Js Jc");
    rig.play("0 bet 10, 0 hit");
    let hand = &rig.view()["seats"][0]["hands"][0];
    assert_eq!((&hand["cards"], &hand["outcome"]), (&json!(["Ks", null, null]), &json!("bust")));
    rig.play("1 hit");
    assert_eq!(rig.each_seat("bank"), json!([90, 90, 120]));
}

#[test]
fn the_tied_best_share_the_pot_with_odd_hundredths_to_the_first_from_the_opener() {
    let mut rig = three(json!({ "min_bet": 0.01 }), "Ks 2c 2h Qs 3c 3h 4c Kc Kh 5c Qc Qh");
    rig.play("0 bet 1, 0 stand, 1 stand, 2 stand");
    rig.play("1 bet 0.01, 1 stand, 2 stand, 0 stand");
    assert_eq!(rig.each_seat("bank"), json!([102, 98.99, 99.01]));
}

#[test]
fn an_all_in_tie_is_dealt_again_after_a_pause() {
    let mut rig = Rig::seated("duel", 2, json!({}), "Ts Tc 9h 9d");
    rig.play("0 bet 100, 0 stand, 1 stand");
    assert_eq!((&rig.view()["redeal"], &rig.view()["round"]), (&json!(100), &json!(1)));
    rig.refuses("1 bet 10", Code::NotAllowed, "dealt again");
    rig.wait_ms(600);
    assert_eq!([&rig.view()["round"], &rig.view()["turn"], &rig.view()["pot"]], [2, 1, 200]);
}

#[test]
fn the_stake_is_at_most_the_smallest_bank_which_may_be_below_the_minimum() {
    let mut rig = Rig::seated("duel", 2, json!({}), "2s Tc 3h 9d");
    rig.refuses("0 bet 9", Code::BadValue, "from 10 to 100");
    rig.play("0 bet 96, 0 stand, 1 stand");
    rig.refuses("1 bet 10", Code::BadValue, "must be 4");
    rig.refuses("0 top up", Code::NotAllowed, "no top-ups");
    rig.refuses("0 again", Code::NotAllowed, "once a match is over");
    rig.play("1 bet 4");
}

#[test]
fn a_leaver_forfeits_the_stake_and_ranks_last_whatever_their_bank() {
    let mut rig = three(json!({}), "Ks 2c 2h Qs 3c 3h");
    rig.play("0 bet 40, 0 stand, 1 stand, 2 stand, 1 bet 10");
    rig.refuses("0 kick P1", Code::NotAllowed, "until it is over");
    rig.leave(0);
    let view = rig.view();
    assert_eq!((&view["phase"], &view["winners"]), (&json!("over"), &json!([1, 2])));
    assert_eq!(rig.each_seat("bank"), json!([65, 65]));
    assert_eq!(
        [&view["ranking"][2]["seat"], &view["ranking"][2]["rank"], &view["ranking"][2]["bank"]],
        [0, 3, 170]
    );
}

#[test]
fn a_time_out_names_the_least_stake_or_stands() {
    let mut rig = Rig::seated("duel", 2, json!({}), "2s Tc 3h 9d");
    rig.wait_ms(30_000);
    assert_eq!(rig.view()["pot"], 20);
    rig.wait_ms(30_000);
    assert_eq!(rig.view()["turn"], 1);
}

#[test]
fn an_opener_who_is_long_away_is_not_waited_for() {
    let mut rig = Rig::seated("duel", 2, json!({ "turn_seconds": 600 }), "");
    rig.disconnect(0);
    rig.wait_ms(30_600);
    assert_eq!(rig.view()["pot"], 20);
}

#[test]
fn a_rematch_needs_both_and_levels_the_banks_without_hiding_the_loss() {
    let mut rig = Rig::seated("duel", 2, json!({}), "2s Tc 3h 9d");
    rig.play("0 bet 100, 0 stand, 1 stand, 0 again");
    assert_eq!((rig.each_seat("rematch"), &rig.view()["winners"]), (json!([true, null]), &json!([1])));
    rig.disconnect(1);
    assert_eq!(rig.view()["phase"], "over");
    rig.join(1).unwrap();
    rig.play("1 again");
    assert_eq!((rig.each_seat("bank"), &rig.view()["round"]), (json!([100, 100]), &json!(1)));
    assert_eq!(
        json!(rig.all_accounts().iter().map(|account| account.net()).collect::<Vec<_>>()),
        json!([-100, 100])
    );
}

#[test]
fn a_table_that_has_lost_a_player_waits_for_another_who_inherits_nothing() {
    let mut rig = Rig::seated("duel", 2, json!({}), "2s Tc 3h 9d");
    rig.play("0 bet 100, 0 stand, 1 stand");
    rig.leave(1);
    rig.join(2).unwrap();
    assert_eq!((&rig.view()["winners"], &rig.view()["seats"][1]["hands"]), (&json!([]), &json!([])));
    rig.leave(2);
    rig.play("0 again");
    assert_eq!(rig.view()["phase"], "waiting");
    rig.join(3).unwrap();
    assert_eq!((&rig.view()["phase"], rig.each_seat("bank")), (&json!("betting"), json!([100, 100])));
}

#[test]
fn a_bot_plays_a_match_to_its_end_without_buying_in_again() {
    for style in ["basic", "perfect"] {
        let mut rig = Rig::seated("duel", 1, json!({ "advice": true, "min_bet": 40 }), "");
        rig.refuses("0 add bot counter", Code::BadValue, "basic or perfect");
        rig.play(&format!("0 add bot {style}, 0 autopilot basic until stopped"));
        rig.refuses("0 remove bot", Code::NotAllowed, "until it is over");
        rig.wait_ms(600_000);
        assert_eq!(rig.view()["phase"], "over");
        assert!([json!([0, 200]), json!([200, 0])].contains(&rig.each_seat("bank")));
        assert_eq!(json!(rig.history[0].seats[1].bot), style);
        rig.play("0 again");
        assert_eq!(rig.view()["phase"], "betting");
    }
}

#[test]
fn advice_is_off_unless_the_rules_allow_it() {
    assert!(Rig::seated("duel", 2, json!({}), "").table.observation(player(0)).is_err());
    let mut rig = Rig::seated("duel", 2, json!({ "advice": true }), "2s Tc 3h 9d");
    rig.play("0 bet 10");
    let advice = json!(rig.table.observation(player(0)).unwrap().advise(Topic::Odds));
    assert_eq!((&advice["best"], &advice["bust"]), (&json!("hit"), &json!(0.0)));
}

#[test]
fn a_match_that_everyone_has_abandoned_gives_way_after_ten_minutes() {
    let mut rig = Rig::seated("duel", 2, json!({}), "");
    rig.play("0 bet 10");
    (0..2).for_each(|number| rig.disconnect(number));
    rig.wait_ms(599_999);
    assert!(rig.join(2).is_err());
    rig.wait_ms(1);
    rig.join(2).unwrap();
    assert_eq!((&rig.view()["phase"], rig.each_seat("name")), (&json!("waiting"), json!(["P2"])));
    assert!(rig.all_accounts().iter().all(|account| json!(account.bank) == 100));
}

#[test]
fn players_who_both_sit_out_can_still_finish_the_match() {
    let mut rig = Rig::seated("duel", 2, json!({}), "");
    rig.play("0 sit out, 1 sit out");
    rig.wait_ms(30_000);
    assert_eq!(rig.view()["phase"], "playing");

    let mut rig = Rig::seated("duel", 2, json!({}), "");
    rig.play("1 sit out");
    rig.disconnect(0);
    rig.wait_ms(30_600);
    assert_eq!(rig.view()["phase"], "playing");
}

#[test]
fn a_duel_does_not_start_while_its_host_is_away_sending_the_link() {
    let mut rig = Rig::seated("duel", 1, json!({}), "");
    rig.disconnect(0);
    rig.join(1).unwrap();
    rig.wait_ms(120_000);
    assert_eq!(rig.view()["phase"], "waiting");
    rig.join(0).unwrap();
    assert_eq!(rig.view()["phase"], "betting");
}

#[test]
fn a_rematch_does_not_start_against_someone_who_asked_and_then_went() {
    let mut rig = Rig::seated("duel", 2, json!({}), "Ts 9c Th 7d");
    rig.play("0 bet 100, 0 stand, 1 stand, 1 again");
    rig.disconnect(1);
    rig.play("0 again");
    rig.wait_ms(120_000);
    assert_eq!(rig.view()["phase"], "over");
    rig.join(1).unwrap();
    assert_eq!(rig.view()["phase"], "betting");
}

#[test]
fn a_host_who_ends_their_own_duel_gives_up_the_pot_and_one_who_watches_returns_it() {
    let mut playing = Rig::seated("duel", 2, json!({}), "");
    playing.play("0 bet 30, 0 end");
    assert_eq!((playing.each_seat("bank"), &playing.view()["winners"]), (json!([70, 130]), &json!([1])));

    let mut watching = Rig::seated("duel", 0, json!({}), "");
    watching.enter(0, "Referee", false).unwrap();
    (1..=2).for_each(|number| watching.join(number).unwrap());
    watching.play("1 bet 30, 0 end");
    assert_eq!((watching.each_seat("bank"), &watching.view()["phase"]), (json!([100, 100]), &json!("over")));
}

#[test]
fn a_host_who_ends_their_own_duel_while_ahead_does_not_win_it() {
    let mut rig = Rig::seated("duel", 2, json!({}), "Ts 9c Th 7d");
    rig.play("0 bet 30, 0 stand, 1 stand, 0 end");
    assert_eq!((rig.each_seat("bank"), &rig.view()["winners"]), (json!([130, 70]), &json!([1])));
}

#[test]
fn a_rematch_starts_without_someone_who_has_been_away_for_thirty_seconds() {
    let mut rig = Rig::seated("duel", 3, json!({ "seats": 3 }), "");
    rig.play("0 end");
    rig.disconnect(2);
    rig.play("0 again, 1 again");
    rig.wait_ms(29_999);
    assert_eq!(rig.view()["phase"], "over");
    rig.wait_ms(1);
    assert_eq!((&rig.view()["phase"], rig.each_seat("name")), (&json!("betting"), json!(["P0", "P1"])));
}
