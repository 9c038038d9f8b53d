//! How the `basic` and `perfect` styles bet, insure and play, from what a player can see, and why.

use cardroom_protocol::blackjack::{BlackjackRules, Double, MoveValues};
use cardroom_protocol::{Action, Card, Chips};

use super::{HandQuestion, Situation, chart};
use crate::cards::{TEN, Unseen, kind, value};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Decision<T> {
    pub choice: T,
    /// A sentence for a person.
    pub reason: String,
}

pub(crate) fn flat_bet(rules: &BlackjackRules, bank: Chips) -> Decision<Chips> {
    let choice = within_limits(rules, in_units(rules, 1), bank);
    Decision { choice, reason: "Basic strategy bets the same every round.".into() }
}

/// Half the bet that makes a bank grow fastest at this edge, within the table's limits.
pub(crate) fn kelly_bet(rules: &BlackjackRules, edge: f64, bank: Chips) -> Decision<Chips> {
    // Of one round, per unit bet. Doubles and splits put more at stake.
    let variance = if rules.double == Double::None { 1.0 } else { 1.3 };
    let share = edge.max(0.0) / variance / 2.0;
    let hundredths = (share * bank.hundredths() as f64) as i64;
    let wanted = Chips::from_hundredths(if hundredths < 100 { hundredths } else { hundredths / 100 * 100 });
    let (choice, edge) = (within_limits(rules, wanted, bank), 100.0 * edge);
    let reason = match choice.cmp(&wanted) {
        _ if share == 0.0 => format!("The edge is {edge:+.2}%, so the least bet loses least."),
        std::cmp::Ordering::Greater => {
            format!("The edge is {edge:+.2}%, too small to bet more than the minimum.")
        }
        std::cmp::Ordering::Less => format!("The edge is {edge:+.2}%, enough for the largest bet allowed."),
        _ => format!("The edge is {edge:+.2}%, and half Kelly stakes {:.2}% of the bank.", 100.0 * share),
    };
    Decision { choice, reason }
}

/// A unit is the table's minimum, or a thousandth of a newcomer's bank if that is more.
pub(crate) fn in_units(rules: &BlackjackRules, units: i64) -> Chips {
    rules.min_bet.max(rules.bank.times(1, 1000)).times(units, 1)
}

pub(crate) fn within_limits(rules: &BlackjackRules, bet: Chips, bank: Chips) -> Chips {
    bet.min(bank).min(rules.max_bet.unwrap_or(Chips::MAX_BET)).max(rules.min_bet)
}

/// `unseen` holds any hole card.
pub(crate) fn insure_exactly(unseen: Unseen) -> Decision<bool> {
    let tens = 100.0 * f64::from(unseen.0[TEN]) / f64::from(unseen.cards_left().max(1));
    let reason = format!("{tens:.1}% of the unseen cards are ten-values, and insurance pays above 33.3%.");
    Decision { choice: insures_exactly(&unseen), reason }
}

pub(crate) fn insures_exactly(unseen: &Unseen) -> bool {
    3 * u32::from(unseen.0[TEN]) > u32::from(unseen.cards_left())
}

/// By the chart, for a hand that is waiting for a move. It is always one of the legal moves.
pub(crate) fn play(question: &HandQuestion) -> Decision<Action> {
    let situation = Situation::of(&question.cards, question.moves);
    let choice = chart(question.rules).play(situation, kind(question.up), question.moves, 0);
    let reason =
        format!("Basic strategy says {} with {situation} against {}.", choice.as_str(), named(question.up));
    Decision { choice, reason }
}

pub(crate) fn best_of(ev: &MoveValues) -> Decision<Action> {
    let (choice, value) = ev.best();
    let next = ev.iter().filter(|&(other, _)| other != choice).max_by(|one, other| one.1.total_cmp(&other.1));
    let rival =
        next.map_or_else(String::new, |(other, value)| format!(", and to {} {value:+.3}", other.as_str()));
    let reason = format!("With this shoe, to {} is worth {value:+.3} of the bet{rival}.", choice.as_str());
    Decision { choice, reason }
}

pub(crate) fn named(up: Card) -> String {
    match value(up) {
        1 => "an ace".into(),
        8 => "an 8".into(),
        value => format!("a {value}"),
    }
}
