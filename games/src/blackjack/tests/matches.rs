//! What is different about blackjack in a match.

use cardroom_protocol::blackjack::BlackjackYou;
use cardroom_protocol::{Chips, Event};
use serde_json::{Value, json};

use crate::testing::{Rig, player};

/// For two seats: 19 and 19 against a dealer's 17, twice.
const WINS: &str = "Ts Th 9c 9s 9h 8d Ts Th 9c 9s 9h 8d";

fn pair(rounds: u32, stack: &str) -> Rig {
    Rig::seated("casino", 2, json!({ "seats": 2, "rounds": rounds, "bank": 100 }), stack)
}

#[test]
fn the_first_seat_moves_round_by_one_and_passes_over_whoever_is_out() {
    let stack = "Ts Th Tc 9c 9s 6h 9d 8d  Js Jh 9c Qs Qh 8c  Ks Kh 9c Kc Kd 8c";
    let mut rig = Rig::seated("casino", 3, json!({ "seats": 3, "rounds": 9, "bank": 100 }), stack);
    rig.play("0 bet 25, 1 bet 100, 2 bet 25, 0 stand, 1 stand, 2 stand");
    assert_eq!(rig.view()["first"], 2);
    rig.play("0 bet 25, 2 bet 25");
    assert_eq!(rig.view()["seats"][2]["hands"][0]["cards"], json!(["Js", "Qs"]));
    rig.play("2 stand, 0 stand, 0 bet 25, 2 bet 25");
    assert_eq!(rig.view()["turn"], 0);
}

#[test]
fn the_size_of_a_last_bet_changes_nothing_that_anyone_else_is_shown() {
    let shown_after = |moves: &str, leaves: bool| -> Value {
        let mut rig = Rig::seated("casino", 3, json!({ "seats": 3, "rounds": 1, "bank": 100 }), WINS);
        rig.play(moves);
        let events = rig.events.clone();
        if leaves {
            rig.leave(0);
        }
        let table = &rig.table;
        let standings: Vec<_> = table.accounts_with_stakes().map(|it| it.standing(1)).collect();
        let own = [1, 4]
            .map(|it| json!([rig.you(it), table.observation(player(it)), table.summary(player(it), None)]));
        json!([
            events,
            rig.events,
            rig.view(),
            standings,
            rig.all_accounts(),
            table.ledger_version(),
            table.listing(),
            own
        ])
    };
    for leaves in [false, true] {
        assert_eq!(shown_after("0 bet 25, 0 bet 30", leaves), shown_after("0 bet 100, 0 bet 99", leaves));
    }
}

#[test]
fn a_hidden_bet_is_known_to_its_owner_outlasts_a_restart_and_shows_at_the_deal() {
    let mut rig = pair(1, WINS);
    rig.play("0 bet 30, 0 bet 60");
    rig.restart();
    (0..2).for_each(|number| rig.join(number).unwrap());
    assert_eq!(BlackjackYou::of(&rig.you(0)).hidden_bet, Some(Chips::whole(60)));
    assert_eq!(rig.each_seat("bet_hidden"), json!([true, null]));
    rig.play("1 bet 25");
    assert!(rig.events.contains(&Event::Bet { seat: 0, amount: Chips::whole(60) }));
    assert_eq!(rig.each_seat("bank"), json!([40, 75]));
}

#[test]
fn whoever_is_late_bets_the_minimum_and_stands_though_nobody_has_bet() {
    let mut rig = pair(3, WINS);
    rig.wait_ms(29_999);
    assert_eq!(rig.view()["phase"], "betting");
    rig.wait_ms(1);
    assert_eq!(rig.each_seat("bank"), json!([75, 75]));
    rig.wait_ms(60_000);
    assert_eq!((rig.history.len(), rig.each_seat("bank")), (1, json!([125, 125])));
}

#[test]
fn whoever_is_away_or_sits_out_bets_the_minimum_and_stands_with_no_wait() {
    for is_away in [true, false] {
        let mut rig = Rig::seated(
            "casino",
            2,
            json!({ "seats": 2, "rounds": 3, "bank": 100, "turn_seconds": null }),
            WINS,
        );
        if is_away {
            rig.disconnect(1)
        } else {
            rig.play("1 sit out")
        }
        rig.wait_ms(30_000);
        rig.play("0 bet 50, 0 stand");
        assert_eq!(rig.each_seat("bank"), json!([150, 125]));
        rig.join(1).unwrap();
        rig.play("0 bet 50");
        assert_eq!(rig.view()["phase"], "betting", "one who has come back is waited for");
    }
}

#[test]
fn sitting_out_takes_no_bet_back() {
    let mut rig = pair(2, WINS);
    rig.play("1 bet 60, 1 sit out, 0 bet 25, 0 stand");
    assert_eq!(rig.each_seat("bank"), json!([125, 160]));
}

#[test]
fn a_redeal_counts_as_a_round_and_a_bet_tied_in_the_last_comes_back() {
    let rules = json!({ "seats": 1, "rounds": 2, "bank": 100, "ties": "redeal" });
    let mut rig = Rig::seated("casino", 1, rules, "Ts Th 9s 9h Js Jh 9c 9d");
    rig.play("0 bet 100, 0 stand");
    rig.wait_ms(600);
    rig.play("0 stand");
    assert_eq!(rig.ranking(), json!([[1, 0, 100, 2]]));
}

#[test]
fn ending_a_match_makes_nobody_stand_on_eleven() {
    let mut rig = pair(5, "Ts 5h 9c 9s 6h 8d Kd");
    rig.play("0 bet 25, 1 bet 50, 0 end");
    assert_eq!(rig.ranking(), json!([[1, 1, 150, 1], [2, 0, 125, 1]]));
}

#[test]
fn a_player_who_is_out_does_not_speed_up_the_last_one_in() {
    let mut rig = pair(50, "Ts Th 9c 6s 9h 8d");
    rig.play("0 bet 100, 1 bet 25, 0 stand, 1 stand, 1 sit out");
    rig.wait_ms(10_000);
    assert_eq!((&rig.view()["round"], rig.each_seat("bank")), (&json!(1), json!([0, 125])));
}

#[test]
fn the_first_one_back_after_an_outage_does_not_make_a_rival_stand() {
    let mut rig = pair(2, "6s Th 9c 5s 9h 8d Tc");
    rig.play("0 bet 25, 1 bet 25");
    [0, 1].into_iter().for_each(|player| rig.disconnect(player));
    rig.wait_ms(60_000);
    rig.join(1).unwrap();
    rig.wait_ms(1000);
    rig.join(0).unwrap();
    rig.play("0 hit");
    assert_eq!(rig.view()["seats"][0]["hands"][0]["total"], 21);
}

#[test]
fn a_round_that_is_voided_is_played_again_from_the_same_first_seat() {
    let stack = "Ts Th 9c 9s 9h 8d  Js Jh 9c Qs Qh 8c";
    let mut rig = Rig::seated("casino", 2, json!({ "seats": 2, "rounds": 9 }), stack);
    rig.play("0 bet 25, 1 bet 25, 0 stand, 1 stand, 0 bet 25, 1 bet 25");
    assert_eq!(rig.view()["turn"], 1);
    rig.restore_backup();
    assert_eq!(rig.view()["first"], 1);
}
