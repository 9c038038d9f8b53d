//! Advice in words: a line for `hint` and `count`, and all the figures for `odds`.

use cardroom_protocol::Topic;
use cardroom_protocol::blackjack::{BlackjackAdvice, NextRound, ShoeOdds};

use super::odds;

pub(in crate::text) fn advice(advice: &BlackjackAdvice, topic: Topic) -> Vec<String> {
    let BlackjackAdvice { cards_left, running_count, true_count, .. } = *advice;
    let count = odds::count(running_count, true_count, cards_left);
    let next_round = advice.next_round.clone().map(|NextRound { edge, natural, totals }| {
        odds::next_round(&ShoeOdds { edge, natural, totals, cards_left, running_count, true_count })
    });
    let mut lines = next_round.unwrap_or_else(|| vec![count.clone()]);
    match (topic, &advice.hand) {
        (Topic::Hint, _) => return vec![advice.hint.clone()],
        // The edge and the count come first.
        (Topic::Count, _) => lines.truncate(2),
        (Topic::Odds, Some(hand)) => {
            lines = odds::hand(hand);
            let differs = advice.basic.filter(|&basic| basic != hand.best);
            lines.extend(differs.map(|basic| format!("Basic strategy would {}.", basic.as_str())));
            lines.push(count);
        }
        (Topic::Odds, None) => lines.push(advice.hint.clone()),
    }
    lines
}
