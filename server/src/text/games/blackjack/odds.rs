//! Advice, and the odds of a hand and of the next round in words, at most 80 columns wide.

use cardroom_protocol::blackjack::{
    BlackjackAdvice, Chances, GradedChoice, HandOdds, NextRound, ShoeOdds, TotalChance,
};
use cardroom_protocol::{Action, CountSystem, Topic};

use crate::text::counted;
use crate::text::figures::{percent, signed};

/// Totals with their chances, at 12 columns each.
const TOTALS_A_LINE: usize = 6;

/// A line for `hint` and `count`, and all the figures for `odds`.
pub(in crate::text) fn advice(advice: &BlackjackAdvice, topic: Topic) -> Vec<String> {
    let BlackjackAdvice { cards_left, running_count, true_count, .. } = *advice;
    let system = advice.system.unwrap_or_default();
    let count = count(system, running_count, true_count, cards_left);
    let shoe = advice.next_round.clone().map(|NextRound { edge, natural, totals }| {
        by_system(&ShoeOdds { edge, natural, totals, cards_left, running_count, true_count }, system)
    });
    let mut lines = shoe.unwrap_or_else(|| vec![count.clone()]);
    match (topic, &advice.hand) {
        (Topic::Hint, _) => return vec![advice.hint.clone()],
        // The edge and the count come first.
        (Topic::Count | Topic::Shoe, _) => lines.truncate(2),
        (Topic::Odds, Some(odds)) => {
            lines = hand(odds);
            let differs = advice.basic.filter(|&basic| basic != odds.best);
            lines.extend(differs.map(|basic| format!("Basic strategy would {basic}.")));
            lines.push(count);
            let differs = |it: &GradedChoice| {
                it.action.is_some_and(|action| action != odds.best)
                    || (it.insure.is_some() && it.insure != advice.insure)
            };
            if advice.graded.as_ref().is_some_and(differs) {
                lines.insert(0, format!("You are graded on this: {}", advice.hint));
            }
        }
        (Topic::Odds, None) => lines.push(advice.hint.clone()),
    }
    lines
}

pub(crate) fn hand(odds: &HandOdds) -> Vec<String> {
    let mut moves: Vec<_> = odds.ev.iter().collect();
    moves.sort_by(|one, other| {
        (other.0 == odds.best).cmp(&(one.0 == odds.best)).then(other.1.total_cmp(&one.1))
    });
    let mut lines = vec![format!("Best: {}. What each move gains on average, per 1 bet:", odds.best)];
    lines.extend(
        moves.iter().map(|(action, value)| format!("  {:<9}  {}", action.as_str(), signed(*value, 4))),
    );
    if let Some(value) = odds.insurance {
        let verdict = if value > 1e-12 { "take it" } else { "decline it" };
        let insurance = format!("Insurance gains {} per 1 bet: {verdict}.", signed(value, 4));
        let peek = odds
            .dealer
            .natural
            .is_none()
            .then(|| "The rest holds if the dealer then has no blackjack.".into());
        lines.splice(..0, std::iter::once(insurance).chain(peek));
    }
    let Chances { win, tie, lose } = odds.chances;
    let [win, tie, lose] = [win, tie, lose].map(percent);
    let subject = if odds.best == Action::Split { "For each hand" } else { "With best play" };
    if odds.best != Action::Surrender {
        lines.push(format!("{subject}: win {win}, tie {tie}, lose {lose}."));
    }
    if odds.ev.hit.is_some() {
        lines.push(format!("The chance that the next card busts you: {}.", percent(odds.bust)));
    }
    let bust = percent(odds.dealer.bust);
    lines.push(format!("If you stand, the dealer busts {bust} of the time, or ends on:"));
    lines.extend(totals(&odds.dealer.totals));
    if let Some(natural) = odds.dealer.natural.filter(|&chance| chance > 0.0) {
        lines.push(format!(
            "The 21 includes a blackjack, {} of the time, which takes every stake.",
            percent(natural)
        ));
    }
    if odds.others_stand {
        lines.push("This dealer plays against every hand. The others are taken as they stand.".into());
    }
    lines
}

pub(crate) fn next_round(odds: &ShoeOdds) -> Vec<String> {
    by_system(odds, CountSystem::HI_LO)
}

fn by_system(odds: &ShoeOdds, system: CountSystem) -> Vec<String> {
    let leader = match odds.edge {
        ..-1e-12 => "the house is",
        1e-12.. => "you are",
        _ => "nobody is",
    };
    let mut lines = vec![
        format!("Your edge next round is {}% with best play: {leader} ahead.", signed(100.0 * odds.edge, 3)),
        count(system, odds.running_count, odds.true_count, odds.cards_left),
        format!("The chance of a blackjack is {}, and of each two-card total:", percent(odds.natural)),
    ];
    lines.extend(totals(&odds.totals));
    lines
}

fn count(system: CountSystem, running: i32, true_count: f64, cards_left: u16) -> String {
    let (running, true_count) = (signed(running.into(), 0), signed(true_count, 1));
    let unseen = counted(cards_left.into(), "card");
    let true_count = if system.is_balanced() { format!(", true {true_count}") } else { String::new() };
    format!("{} count: running {running}{true_count}, with {unseen} unseen.", system.title())
}

fn totals(totals: &[TotalChance]) -> Vec<String> {
    let cell = |total: &TotalChance| format!("{:>4}:{:>7}", total.total, percent(total.chance));
    totals.chunks(TOTALS_A_LINE).map(|line| line.iter().map(cell).collect()).collect()
}
