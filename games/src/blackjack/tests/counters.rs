//! The standard `count`, its hints, and the `counter` style.

use cardroom_protocol::blackjack::BlackjackAdvice;
use cardroom_protocol::{Action, Code, Counting, DecisionKind, GameAdvice, Standard, Topic, Training};
use serde_json::json;

use crate::testing::{Rig, command, player};
use crate::{Marked, Observation};

/// Each round takes six small cards and two sevens, and the player loses it.
const SMALL_CARDS: [&str; 2] = ["2s 2c 3s 3c 4c 4s 7s", "2h 2d 3h 3d 4d 4h 7h"];

/// Two decks with a running count of +12 and 90 cards left, and then this stack.
fn rich_shoe(stack: &str) -> Rig {
    let rules = json!({"decks": 2, "surrender": "none", "max_hands": 1});
    let mut rig = Rig::seated("trainer", 1, rules, &format!("{} {stack}", SMALL_CARDS.join(" ")));
    rig.play("0 bet 10, 0 stand, 0 bet 10, 0 stand");
    assert_eq!(rig.view()["cards_left"], 90);
    rig
}

fn seen(rig: &Rig, standard: Standard, system: &str, ramp: &str) -> Observation {
    let counting =
        Counting { system: system.parse().unwrap(), ramp: ramp.parse().ok(), ..Counting::default() };
    rig.table.observation(player(0)).unwrap().for_trainee(&Training {
        standard,
        counting,
        ..Training::default()
    })
}

fn mark(rig: &Rig, words: &str, ramp: &str) -> Marked {
    seen(rig, Standard::Count, "hi-lo", ramp).mark(&command(words), Standard::Count).unwrap()
}

fn advice(seen: &Observation, topic: Topic) -> BlackjackAdvice {
    let GameAdvice::Blackjack(advice) = seen.advise(topic).game else { panic!() };
    advice
}

#[test]
fn standing_on_16_against_a_ten_is_right_at_a_high_count_and_wrong_off_the_top() {
    let mut rich = rich_shoe("Ts Td 6h 9c");
    rich.play("0 bet 100");
    let Marked { grade, kind, .. } = mark(&rich, "hit", "");
    assert!(!grade.correct && grade.cost > 1.0 && kind == Some(DecisionKind::Index), "{grade:?}");
    assert!(grade.reason.contains("at a true count of +6, your plan says stand (hit below"), "{grade:?}");
    assert!(mark(&rich, "stand", "").grade.correct);
    let mut fresh = Rig::seated("trainer", 1, json!({"surrender": "none"}), "Ts Td 6h 9c");
    fresh.play("0 bet 100");
    assert_eq!(
        [mark(&fresh, "hit", "").grade.correct, mark(&fresh, "stand", "").grade.correct],
        [true, false]
    );
}

#[test]
fn a_bet_is_right_if_the_decks_left_give_it_exactly_or_to_the_nearest_half() {
    // 12 over 1.73 decks is 6.9, and over 1.5 it is 8.
    let (rig, ramp) = (rich_shoe(""), "0:10,5:50,6:60,7:70,8:80,9:90");
    assert_eq!(
        [50, 60, 70, 80, 90].map(|bet| mark(&rig, &format!("bet {bet}"), ramp).grade.correct),
        [false, true, true, true, false]
    );
    let edge = advice(&seen(&rig, Standard::Off, "hi-lo", ""), Topic::Count).next_round.unwrap().edge;
    let Marked { grade, kind, shortfall, .. } = mark(&rig, "bet 10", ramp);
    assert!(edge > 0.02 && (grade.cost - 50.0 * edge).abs() < 1e-9, "{grade:?}");
    assert_eq!((kind, shortfall), (Some(DecisionKind::Bet), 0.0));
    assert!(mark(&rig, "bet 10", "0:0,20:50").grade.correct, "a round to be watched gets the minimum");
    assert!(mark(&rig, "bet 5000", "0:9000").grade.correct, "and one above the limit the maximum");
}

#[test]
fn following_the_hint_is_never_a_mistake() {
    let mut drawn = Rig::seated("trainer", 1, json!({}), "4s Kd 5h 9c 7c");
    drawn.play("0 bet 100, 0 hit");
    let (betting, mut insuring) = (rich_shoe(""), rich_shoe("9s Ad 8h 9c"));
    insuring.play("0 bet 100");
    for (rig, standard, begins, words) in [
        (&drawn, Standard::Basic, "Hit", "hit"),
        (&drawn, Standard::Exact, "Stand", "stand"),
        (&drawn, Standard::Count, "Stand", "stand"),
        (&insuring, Standard::Basic, "Decline", "no"),
        (&insuring, Standard::Exact, "Take", "yes"),
        (&insuring, Standard::Count, "Take", "yes"),
        (&betting, Standard::Count, "Bet 60.", "bet 60"),
    ] {
        let seen = seen(rig, standard, "hi-lo", "");
        let advice = advice(&seen, Topic::Hint);
        assert!(advice.hint.starts_with(begins) && advice.graded.unwrap().standard == standard, "{advice:?}");
        assert!(seen.mark(&command(words), standard).unwrap().grade.correct, "{advice:?}");
    }
    let basic = advice(&seen(&drawn, Standard::Basic, "hi-lo", ""), Topic::Hint);
    assert_eq!((basic.graded.unwrap().action, basic.hand.unwrap().best), (Some(Action::Hit), Action::Stand));
}

#[test]
fn counts_are_in_the_trainees_system_under_the_standard_count_alone() {
    let rig = rich_shoe("");
    let running = |standard, system| advice(&seen(&rig, standard, system, ""), Topic::Count).running_count;
    assert_eq!(
        [running(Standard::Count, "ko"), running(Standard::Count, "zen"), running(Standard::Basic, "zen")],
        [10, 18, 12]
    );
}

#[test]
fn the_shoes_past_has_every_round_since_the_shuffle_and_outlasts_a_restart() {
    let mut rig = rich_shoe("Ts Td 6h 9c");
    let between_rounds = advice(&seen(&rig, Standard::Off, "hi-lo", ""), Topic::Shoe);
    rig.play("0 bet 10");
    rig.restart();
    let points = advice(&seen(&rig, Standard::Off, "hi-lo", ""), Topic::Shoe).shoe.unwrap();
    let counts: Vec<_> = points.iter().map(|point| (point.cards_left, point.true_count)).collect();
    assert_eq!(counts, [(104, 0.0), (97, 6.0 * 52.0 / 97.0), (90, 12.0 * 52.0 / 90.0)]);
    assert_eq!(points[2].edge, Some(between_rounds.next_round.unwrap().edge));
}

#[test]
fn an_autopilot_and_a_bot_keep_the_count_that_they_were_given() {
    for (words, bet, made) in [
        ("autopilot counter", 60, Action::Hit),
        ("autopilot system=ko indices=all ramp=0:10,10:35", 35, Action::Stand),
    ] {
        let mut rig = rich_shoe("Ts Td 6h 9c 9d");
        rig.send(0, None, command(words)).unwrap();
        assert_eq!(rig.restored().snapshot(), rig.table.snapshot());
        rig.wait_ms(1200);
        let cardroom_protocol::PastGame::Blackjack(past) = &rig.history[2].game else { panic!() };
        assert_eq!((json!(past.moves[0].amount), past.moves[1].action), (json!(bet), made), "{words}");
    }
    let mut rig = Rig::seated("vegas", 1, json!({}), "");
    rig.refuses("0 add bot perfect system=zen", Code::BadValue, "for the counter style");
    rig.play("0 add bot ramp=0:77, 0 bet 10");
    rig.restart();
    rig.join(0).unwrap();
    rig.wait_ms(600);
    assert_eq!(
        (&rig.view()["seats"][1]["bot"], &rig.view()["seats"][1]["hands"][0]["bet"]),
        (&json!("counter"), &json!(77))
    );
}
