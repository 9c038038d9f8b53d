//! Matches of fixed length: their start and end, and how players rank.

use cardroom_protocol::{Action, Code, Event};
use serde_json::{Value, json};

use super::TWO_WINS;
use crate::testing::Rig;

fn blackjack(players: usize, rounds: u32, stack: &str) -> Rig {
    Rig::seated("casino", players, json!({ "seats": players, "rounds": rounds, "bank": 100 }), stack)
}

#[test]
fn rounds_is_a_whole_number_from_1_to_1000_or_none() {
    let open = |preset, rounds: Value| Rig::open(preset, &json!({ "rounds": rounds }), &[], None, 1);
    for preset in ["casino", "duel", "video-poker"] {
        for bad in [json!(0), json!(1001), json!(2.5), json!(-1), json!("ten"), json!(true)] {
            let why = open(preset, bad).err().unwrap().message;
            assert!(why.starts_with("rounds takes a whole number from 1 to 1000"), "{why}");
        }
        assert_eq!(open(preset, json!(1000)).unwrap().view()["rounds_left"], 1000);
        assert_eq!(open(preset, json!("none")).unwrap().view().get("rounds_left"), None);
    }
    assert!(open("cows-and-bulls", json!(3)).err().unwrap().message.starts_with("There is no rule"));
}

#[test]
fn a_match_waits_for_its_start_and_then_takes_no_newcomer_and_no_chips() {
    let mut rig = Rig::seated("casino", 2, json!({ "rounds": 3 }), TWO_WINS);
    assert_eq!((&rig.view()["phase"], rig.you(0).actions), (&json!("waiting"), vec![]));
    rig.refuses("0 bet 25", Code::NotAllowed, "has not started");
    rig.play("0 start, 0 bet 25");
    assert!(rig.join(2).unwrap_err().message.contains("under way"));
    rig.refuses("1 top up", Code::NotAllowed, "no top-ups");
    rig.refuses("1 again", Code::NotAllowed, "once a match is over");
    rig.refuses("0 kick P1", Code::NotAllowed, "until it is over");
}

#[test]
fn the_largest_bank_wins_after_the_last_round_and_a_rematch_starts_level() {
    let mut rig = blackjack(2, 2, TWO_WINS);
    rig.play("0 bet 25, 1 bet 50, 0 stand, 1 stand");
    assert_eq!((&rig.view()["rounds_left"], rig.table.ranking()), (&json!(1), None));
    rig.play("0 bet 25, 1 bet 25, 1 stand, 0 stand");
    assert_eq!(rig.ranking(), json!([[1, 1, 175, 2], [2, 0, 150, 2]]));
    assert_eq!((&rig.view()["phase"], &rig.view()["winners"]), (&json!("over"), &json!([1])));
    rig.refuses("0 bet 25", Code::NotAllowed, "The match is over");
    rig.play("0 again, 1 again");
    assert_eq!((rig.each_seat("bank"), &rig.view()["rounds_left"]), (json!([100, 100]), &json!(2)));
    assert_eq!(rig.view()["ranking"], json!([]));
}

#[test]
fn equal_players_share_a_rank() {
    let mut rig = blackjack(2, 1, TWO_WINS);
    rig.play("0 bet 25, 1 bet 25, 0 stand, 1 stand");
    assert_eq!(
        (rig.ranking(), &rig.view()["winners"]),
        (json!([[1, 0, 125, 1], [1, 1, 125, 1]]), &json!([0, 1]))
    );
}

#[test]
fn of_those_who_are_out_whoever_lasted_longer_ranks_higher() {
    let mut rig = blackjack(2, 5, "Ts Th 9c 6s 6h 8d  Js 9d 6c 8c");
    rig.play("0 bet 80, 1 bet 25, 0 stand, 1 stand");
    assert!(rig.events.contains(&Event::Out { seat: 0 }) && rig.you(0).out.is_some());
    assert_eq!((rig.each_seat("out"), rig.you(0).actions), (json!([true, null]), vec![]));
    rig.refuses("0 bet 25", Code::NotEnoughChips, "you are out");
    // Leaving costs nothing to someone who is out.
    rig.leave(0);
    rig.play("1 bet 75, 1 stand");
    assert_eq!(rig.ranking(), json!([[1, 1, 0, 2], [2, 0, 20, 1]]));
    assert_eq!(rig.view()["ranking"][1]["left"], false);
}

#[test]
fn leaving_or_ending_the_match_keeps_no_lead() {
    let ahead = || {
        let mut rig = blackjack(2, 2, "Ts Th 9c 9s 9h 8d  Js 9d Qs 8c");
        rig.play("0 bet 100, 1 bet 25, 0 stand, 1 stand");
        rig
    };
    let mut rig = ahead();
    rig.play("0 end");
    assert_eq!(rig.ranking(), json!([[1, 1, 125, 1], [2, 0, 200, 1]]));

    let mut rig = ahead();
    rig.leave(0);
    assert!(rig.join(0).is_err());
    rig.play("1 bet 25, 1 stand");
    assert_eq!(
        (rig.ranking(), &rig.view()["winners"]),
        (json!([[1, 1, 150, 2], [2, 0, 200, 1]]), &json!([1]))
    );
}

#[test]
fn a_lone_player_is_on_the_clock_while_connected() {
    let mut rig = blackjack(1, 1, "Ts 9c 9s 8d");
    rig.disconnect(0);
    rig.wait_ms(600_000);
    assert_eq!(rig.view()["round"], 0);
    rig.join(0).unwrap();
    rig.wait_ms(60_000);
    assert_eq!(rig.ranking(), json!([[1, 0, 125, 1]]));
}

#[test]
fn bots_and_an_autopilot_play_a_match_out() {
    for (preset, bots) in [("casino", 2), ("duel", 2), ("video-poker", 0)] {
        let rules =
            json!({ "seats": bots + 1, "rounds": 4, "bank": 1000, "advice": true, "turn_seconds": null });
        let mut rig = Rig::seated(preset, 1, rules, "");
        (0..bots).for_each(|_| rig.play("0 add bot"));
        rig.play(if bots > 0 { "0 autopilot basic until stopped" } else { "0 autopilot until stopped" });
        rig.wait_ms(600_000);
        assert_eq!((rig.history.len(), rig.table.ranking().unwrap().len()), (4, bots + 1), "{preset}");
        assert_eq!(rig.you(0).actions, [Action::Again], "{preset}");
    }
}

#[test]
fn a_match_ends_when_only_bots_are_left_in_it() {
    let mut rig = Rig::seated("casino", 1, json!({ "seats": 2, "rounds": 9 }), "");
    rig.play("0 add bot");
    rig.leave(0);
    assert_eq!(rig.ranking(), json!([[1, 1, 10000, 0], [2, 0, 10000, 0]]));
}

#[test]
fn a_voided_round_is_played_again() {
    let mut rig = blackjack(1, 1, "Ts 9c 9s 8d");
    rig.play("0 bet 100");
    rig.restore_backup();
    assert_eq!((&rig.view()["rounds_left"], rig.each_seat("bank")), (&json!(1), json!([100])));
}
