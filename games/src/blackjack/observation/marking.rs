//! Grades a decision against basic strategy or exact play, and prices a mistake by the cards that are left.

use cardroom_protocol::blackjack::{BlackjackGrade, BlackjackMove};
use cardroom_protocol::{Action, Card, Command, GameGrade, Grade, Standard, Style, TableCode};

use super::{BlackjackObservation, Facing, memo, play};
use crate::blackjack::odds::{HandQuestion, Situation};
use crate::cards::value;
use crate::observation::{Marked, capitalised, price};

/// Values closer than this differ only by rounding.
const TIE: f64 = 1e-12;

// A player's record is stored under the names of situations, so these must not change.
pub(in crate::blackjack) const INSURANCE: &str = "insurance";

pub(in crate::blackjack) fn situation_name(situation: Situation, up: Card) -> String {
    let held = match situation {
        Situation::Hard(total) => format!("hard {total}"),
        Situation::Soft(total) => format!("soft {total}"),
        Situation::Pair(1) => "pair of aces".into(),
        Situation::Pair(value) => format!("pair of {value}s"),
    };
    match value(up) {
        1 => format!("{held} against ace"),
        value => format!("{held} against {value}"),
    }
}

/// One way to go, and its value per unit bet.
#[derive(Clone, Copy)]
struct Way {
    words: &'static str,
    value: f64,
}

struct Fork {
    situation: String,
    made: Way,
    basic: Way,
    exact: Way,
}

impl BlackjackObservation {
    pub(super) fn grade(
        &self,
        table: TableCode,
        seq: u64,
        command: &Command,
        standard: Standard,
    ) -> Option<Marked> {
        let (question, (fork, game)) = match (&self.facing, BlackjackMove::of(command)?) {
            (Facing::Insurance(question), &BlackjackMove::Insure { take }) => {
                (question, insurance(question, take)?)
            }
            (Facing::Move(question), made) => (question, hand(question, made.action(), standard)?),
            _ => return None,
        };
        let Fork { situation, made, basic, exact } = fork;
        let chips_behind = |better: Way| (better.value - made.value).max(0.0) * question.bet.to_f64();
        let (correct, wanted, judge) = match standard {
            Standard::Exact => (made.value > exact.value - TIE, exact, "exact play"),
            _ => (made.words == basic.words, basic, "basic strategy"),
        };
        let cost = if correct { 0.0 } else { chips_behind(wanted) };
        let reason = if correct {
            format!("{}: {}.", capitalised(&situation), made.words)
        } else {
            let price =
                if cost == 0.0 { "lost nothing with the cards that were left".into() } else { price(cost) };
            format!("{}: {judge} says {}. To {} {price}.", capitalised(&situation), wanted.words, made.words)
        };
        let game = GameGrade::Blackjack(game);
        let grade = Grade { table, seq, standard, situation, correct, cost, reason, game };
        Some(Marked { grade, shortfall: chips_behind(exact), bet: question.bet })
    }
}

fn insurance(question: &HandQuestion, take: bool) -> Option<(Fork, BlackjackGrade)> {
    let taking = Way { words: "insure", value: memo::hand(question).insurance? };
    let declining = Way { words: "decline", value: 0.0 };
    let way = |take| if take { taking } else { declining };
    let (made, exact) = (way(take), way(taking.value > 0.0));
    let fork = Fork { situation: INSURANCE.into(), made, basic: declining, exact };
    Some((fork, BlackjackGrade { made: Action::Insure, best: Action::Insure, ev: None }))
}

fn hand(question: &HandQuestion, made: Action, standard: Standard) -> Option<(Fork, BlackjackGrade)> {
    let (ev, basic) = (memo::hand(question).ev, play(Style::Basic, question).choice);
    let way = |action: Action| Some(Way { words: action.as_str(), value: ev.of(action)? });
    let situation = situation_name(Situation::of(&question.cards, question.moves), question.up);
    let fork = Fork { situation, made: way(made)?, basic: way(basic)?, exact: way(ev.best().0)? };
    let best = if standard == Standard::Exact { ev.best().0 } else { basic };
    Some((fork, BlackjackGrade { made, best, ev: Some(ev) }))
}
