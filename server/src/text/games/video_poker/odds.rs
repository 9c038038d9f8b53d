//! The odds of five cards and of a paytable in words, at most 80 columns wide.

use cardroom_protocol::Card;
use cardroom_protocol::video_poker::{Category, Chances, Hold, HoldOdds, MachineOdds, PokerOdds};
use itertools::Itertools;

use crate::text::columns;
use crate::text::figures::signed;

const WIDTH: usize = 80;
const CHANCES_INDENT: &str = "     ";

/// The first `most_holds` holds, each with its chances below it.
pub(crate) fn hand(odds: &PokerOdds, most_holds: usize) -> Vec<String> {
    let shown = &odds.holds[..most_holds.min(odds.holds.len())];
    let row = |HoldOdds { hold, name, ev, .. }: &HoldOdds| {
        let positions = if *hold == Hold::NONE { "none".into() } else { hold.positions().join(" ") };
        let cards = hold.cards(&odds.cards).map(Card::pretty).join(" ");
        let note = if odds.best.contains(hold) { "best" } else { "" };
        [positions, cards, name.clone(), format!("{ev:8.4}"), note.into()]
    };
    let mut lines = vec!["What each hold returns on average, per coin, and how it may end:".into()];
    for (row, hold) in columns(shown.iter().map(row)).into_iter().zip(shown) {
        lines.push(row);
        lines.extend(endings(&hold.chances));
    }
    lines
}

pub(crate) fn machine(odds: &MachineOdds) -> Vec<String> {
    let (payback, edge) = (100.0 * odds.payback, signed(100.0 * odds.edge, 3));
    let row = |(hand, chance): (&Category, &f64)| {
        [hand.name().into(), format!("{:7.4}%", 100.0 * chance), one_in(*chance)]
    };
    let mut lines = vec![
        format!("With best play the machine returns {payback:.3}%, so your edge is {edge}%."),
        "The chance of ending with each hand:".into(),
    ];
    lines.extend(columns(odds.chances.iter().map(row)));
    lines
}

fn endings(chances: &Chances) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for (at, (hand, &chance)) in chances.iter().enumerate() {
        // A royal flush matters most where a percentage would round it to nothing.
        let chance = if chance < 0.001 { one_in(chance) } else { format!("{:.1}%", 100.0 * chance) };
        let ending = format!(" {} {chance}{}", hand.name(), if at + 1 < chances.len() { "," } else { "" });
        match lines.last_mut() {
            Some(line) if line.len() + ending.len() <= WIDTH => line.push_str(&ending),
            _ => lines.push(format!("{CHANCES_INDENT}{ending}")),
        }
    }
    lines
}

fn one_in(chance: f64) -> String {
    let decimals = usize::from(chance > 0.01);
    format!("1 in {:.decimals$}", chance.recip())
}
