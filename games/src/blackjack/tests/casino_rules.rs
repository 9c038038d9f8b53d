//! The rules that real casinos vary. With no hole card, a stack has none in its place.

use cardroom_protocol::blackjack::BlackjackEvent;
use cardroom_protocol::{Action, Code, Style};
use serde_json::json;

use crate::testing::{Rig, command, player};

fn dealer(rig: &Rig) -> serde_json::Value {
    rig.view()["dealer"]["cards"].clone()
}

#[test]
fn with_no_hole_card_the_dealer_takes_a_second_only_if_a_stake_depends_on_it() {
    for (stack, moves, cards, bank) in [
        ("Ts Tc 6h Kd As", "0 bet 100, 0 hit", json!(["Tc"]), 9900),
        ("As 9c Kh Td", "0 bet 100", json!(["9c"]), 10150),
        ("As Tc Kh 5d 6d", "0 bet 100", json!(["Tc", "5d"]), 10150),
        ("Ts Ac 6h Kd Qs", "0 bet 100, 0 no, 0 hit", json!(["Ac"]), 9900),
        ("Ts Ac 6h Kd Qs", "0 bet 100, 0 yes, 0 hit", json!(["Ac", "Qs"]), 10000),
        ("Ts Ac 6h Kd 2s", "0 bet 100, 0 yes, 0 hit", json!(["Ac", "2s"]), 9850),
    ] {
        let mut rig = Rig::seated("european", 1, json!({}), stack);
        rig.play(moves);
        assert_eq!((dealer(&rig), rig.each_seat("bank")), (cards, json!([bank])), "{stack}: {moves}");
        let is_of_a_hole = |event| {
            matches!(
                event,
                &BlackjackEvent::Peeked { .. }
                    | BlackjackEvent::Revealed { .. }
                    | BlackjackEvent::DealerCard { card: None, .. }
            )
        };
        assert!(!rig.events.iter().filter_map(BlackjackEvent::of).any(is_of_a_hole), "{:?}", rig.events);
    }
}

#[test]
fn a_late_natural_takes_both_split_stakes_and_leaves_an_early_surrender_its_half() {
    let mut rig = Rig::seated("european", 2, json!({"surrender": "early"}), "8s Ts Ac 8h 6h 3d Kd 5d Qd Kc");
    rig.play("0 bet 100, 1 bet 100, 0 no, 1 no, 0 split, 0 double, 0 hit, 1 surrender");
    let outcomes = |seat: usize| {
        rig.history[0].seats[seat]
            .game
            .hands
            .iter()
            .map(|hand| hand.outcome.unwrap().to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (rig.each_seat("bank"), outcomes(0), outcomes(1)),
        (json!([9700, 9950]), vec!["lose".into(), "bust".into()], vec!["surrender".into()])
    );
}

#[test]
fn a_move_that_a_rule_bars_is_refused_by_that_rule() {
    let mut rig = Rig::seated("european", 1, json!({"surrender": "early_ten"}), "As Ac 8h");
    rig.play("0 bet 100, 0 no");
    rig.refuses("0 surrender", Code::NotAllowed, "against an ace");
    rig.refuses("0 double", Code::NotAllowed, "hard 9, 10 or 11");
    let mut rig = Rig::seated("vegas", 1, json!({"hit_split_aces": true}), "As 6c Ah Td Ad");
    rig.play("0 bet 100, 0 split");
    rig.refuses("0 split", Code::NotAllowed, "only once");
}

#[test]
fn a_split_ace_is_asked_only_while_it_can_split_again() {
    let stack = "As 6c Ah Td Ad Ac 9s 8s Kc";
    for changes in [json!({"max_hands": 3}), json!({"bank": 300})] {
        let mut rules = changes.clone();
        rules["resplit_aces"] = true.into();
        let mut rig = Rig::seated("vegas", 1, rules, stack);
        rig.play("0 bet 100, 0 split");
        assert_eq!(rig.you(0).actions, [Action::Stand, Action::Split]);
        rig.refuses("0 hit", Code::NotAllowed, "one card only");
        for style in Style::ALL {
            assert_eq!(
                rig.table.observation(player(0)).unwrap().game().choose(style).unwrap().command,
                command("split")
            );
        }
        rig.play("0 split");
        assert_eq!(rig.history[0].seats[0].game.hands.len(), 3, "{changes}");
    }
}

#[test]
fn a_kicked_players_split_ace_is_not_hit_for_them() {
    let mut rig = Rig::seated("vegas", 2, json!({"resplit_aces": true}), "Ts As 6c Th Ah Td Ad 9s Kc");
    rig.play("0 bet 100, 1 bet 100, 0 stand, 1 split, 0 kick P1");
    assert_eq!(rig.history[0].seats[1].game.hands[0].cards.len(), 2);
}
