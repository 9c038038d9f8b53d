//! The autopilot: it plays a seat, says why, and stops when it should.

use cardroom_protocol::{Code, Command, Event, Landing};
use serde_json::json;

use crate::testing::{Rig, player};

fn landing(rig: &Rig) -> Option<Landing> {
    rig.events.iter().find_map(|event| match event {
        Event::AutopilotOff { why, .. } => Some(*why),
        _ => None,
    })
}

#[test]
fn it_bets_and_plays_with_a_reason_for_each() {
    let mut rig = Rig::seated("casino", 1, json!({}), "6s 6d 5h Tc 9c Kd");
    rig.play("0 autopilot basic");
    rig.wait_ms(600);
    assert_eq!(rig.reason, Some((player(0), "Basic strategy bets the same every round.".into())));
    rig.wait_ms(600);
    assert_eq!(rig.reason, Some((player(0), "Basic strategy says double with hard 11 against a 6.".into())));
    assert_eq!(rig.each_seat("bank"), json!([10_050]));
}

#[test]
fn it_stops_at_the_shuffle_unless_told_to_go_on() {
    for (words, stops) in [("0 autopilot counter", true), ("0 autopilot counter until stopped", false)] {
        let mut rig = Rig::seated("casino", 1, json!({"decks": 1}), "");
        rig.play(words);
        while !rig.events.iter().any(|event| matches!(event, Event::Shuffled { .. })) {
            rig.wait_ms(600);
        }
        assert!(rig.history.len() >= 4);
        assert_eq!(
            (landing(&rig), rig.table.deadline().is_none()),
            (stops.then_some(Landing::Shuffled), stops)
        );
    }
}

#[test]
fn it_stops_when_told_whatever_the_prompt_and_a_move_being_chosen_is_dropped() {
    let mut rig = Rig::seated("casino", 1, json!({}), "");
    rig.play("0 autopilot basic");
    rig.now.0 += 600;
    rig.tick();
    rig.send(0, Some(0), Command::autopilot(None, None, false)).unwrap();
    assert_eq!(landing(&rig), Some(Landing::Asked));
    assert!(rig.run_bot_job());
    assert_eq!(rig.view()["round"], 0);
}

#[test]
fn it_stops_when_its_player_disconnects_sits_out_or_is_out_of_chips() {
    let mut rig = Rig::seated("casino", 2, json!({"bank": 25}), "Ts Td 7h 9c");
    rig.play("0 autopilot basic, 1 autopilot basic");
    rig.disconnect(1);
    assert_eq!(landing(&rig), Some(Landing::Disconnected));
    rig.join(1).unwrap();
    rig.play("1 autopilot basic, 1 sit out");
    assert_eq!(landing(&rig), Some(Landing::Asked));
    rig.wait_ms(1200);
    assert_eq!(landing(&rig), Some(Landing::OutOfChips));
    rig.refuses("0 autopilot", Code::NotEnoughChips, "minimum bet");
}

#[test]
fn with_no_pace_it_still_takes_a_bounded_number_of_steps() {
    let mut rig = Rig::seated("casino", 1, json!({"pace_ms": 0}), "");
    rig.play("0 autopilot basic until stopped");
    let before = rig.table.seq();
    rig.wait_ms(1000);
    assert_eq!(rig.table.seq() - before, 200);
}

#[test]
fn a_table_without_advice_has_no_autopilot_and_no_observations_but_still_has_bots() {
    let mut rig = Rig::seated("casino", 1, json!({"advice": false}), "");
    rig.refuses("0 autopilot", Code::NotAllowed, "no advice");
    assert_eq!(rig.table.observation(player(0)).unwrap_err().code, Code::NotAllowed);
    rig.play("0 add bot, 0 bet 25");
    rig.wait_ms(600);
    assert_eq!(rig.view()["round"], 1);
}
