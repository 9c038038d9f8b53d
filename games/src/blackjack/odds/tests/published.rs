//! Charts against the basic strategy for three or more decks, as Wikipedia has published it.

use cardroom_protocol::Action;
use serde_json::json;

use super::{cards, rules};
use crate::cards::kind;
use crate::odds::{Moves, Situation, chart};

const UPS: &str = "23456789TA";

/// With `s17`, doubles after a split and late surrender. `d` doubles or else stands; `D` and `R` or else hit.
#[rustfmt::skip]
const STANDS_ON_SOFT_17: [(&[&str], &str); 22] = [
    (&["23", "24", "25", "26"], "HHHHHHHHHH"),
    (&["27"], "HDDDDHHHHH"),
    (&["28", "55"], "DDDDDDDDHH"),
    (&["29"], "DDDDDDDDDH"),
    (&["T2"], "HHSSSHHHHH"),
    (&["T3", "T4"], "SSSSSHHHHH"),
    (&["T5"], "SSSSSHHHRH"),
    (&["T6"], "SSSSSHHRRR"),
    (&["T7", "T8", "T9"], "SSSSSSSSSS"),
    (&["A2", "A3"], "HHHDDHHHHH"),
    (&["A4", "A5"], "HHDDDHHHHH"),
    (&["A6"], "HDDDDHHHHH"),
    (&["A7"], "SddddSSHHH"),
    (&["A8", "A9"], "SSSSSSSSSS"),
    (&["22", "33"], "PPPPPPHHHH"),
    (&["44"], "HHHPPHHHHH"),
    (&["66"], "PPPPPHHHHH"),
    (&["77"], "PPPPPPHHHH"),
    (&["88"], "PPPPPPPPPP"),
    (&["99"], "PPPPPSPPSS"),
    (&["TT"], "SSSSSSSSSS"),
    (&["AA"], "PPPPPPPPPP"),
];

fn letter(preset: &str, hand: &str, up: char) -> char {
    let (chart, hand, up) =
        (chart((&rules(preset, json!({}))).into()), cards(hand), cards(&up.to_string())[0]);
    let play = |moves| chart.play(Situation::of(&hand, moves), kind(up), moves, 0);
    match (play(Moves { split: hand[0] == hand[1], ..Moves::ALL }), play(Moves::default())) {
        (Action::Double, Action::Stand) => 'd',
        (Action::Surrender, Action::Stand) => 'r',
        (Action::Surrender, _) => 'R',
        (Action::Split, _) => 'P',
        (action, _) => action.as_str().to_uppercase().remove(0),
    }
}

#[test]
fn six_decks_give_the_published_chart() {
    for (hands, row) in STANDS_ON_SOFT_17 {
        for hand in hands {
            assert_eq!(UPS.chars().map(|up| letter("trainer", hand, up)).collect::<String>(), row, "{hand}");
        }
    }
}

#[test]
fn a_dealer_who_draws_on_soft_17_makes_the_published_changes() {
    for (hand, up, play) in
        [("29", 'A', 'D'), ("T5", 'A', 'R'), ("T7", 'A', 'r'), ("A7", '2', 'd'), ("A8", '6', 'd')]
    {
        assert_eq!(letter("vegas", hand, up), play, "{hand} against {up}");
    }
}
