//! The trainer in words: its settings, its grades and a player's record.

use cardroom_protocol::{
    Accuracy, CountCheck, Countdown, CountdownResult, DecisionKind, Grade, KindAccuracy, NamedAccuracy,
    Practice, Quiz, Refusal, Standard, Training, Tray,
};

use super::figures::{chips, signed};
use super::phrases::cards;
use super::{counted, headed};

const TRAY_WIDTH: usize = 48;
const CARDS_A_LINE: usize = 13;
const DAYS_SHOWN: usize = 7;
const SITUATIONS_SHOWN: usize = 8;

pub(super) fn training(&Training { standard, test, odds, warn, ref counting, .. }: &Training) -> Vec<String> {
    let ramp =
        counting.ramp.as_ref().map_or("bets of 1 to 8 units".into(), |ramp| format!("the ramp {ramp}"));
    let plan = format!(
        "Your bets and moves are graded by the count {}, with indices {} and {ramp}.",
        counting.system, counting.indices
    );
    let grading = match standard {
        Standard::Off if !(odds || warn || test) => {
            "Your moves are not graded, and you get no live odds or warnings. To start: train"
        }
        Standard::Off => "Your moves are not graded. To start: train",
        Standard::Basic => {
            "Your moves are graded against basic strategy. See also: train exact, train count, test, drill, stats"
        }
        Standard::Count => &plan,
        Standard::Exact => {
            "Your moves are graded against exact play. See also: train basic, test, drill, stats"
        }
    };
    let notes = [
        (test, "This is a test: no advice, and a quiz on the count. To end it: test off"),
        (odds && !test, "You get the odds whenever you have a choice. To stop them: odds off"),
        (warn && !test, "You are warned before a mistake. To stop that: warn off"),
    ];
    let notes = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note));
    std::iter::once(grading).chain(notes).map(String::from).collect()
}

pub(super) fn grade(grade: &Grade) -> String {
    format!("{} {}", if grade.correct { "Right." } else { "Mistake." }, grade.reason)
}

/// While a quiz is open, a number by itself could be its answer or a bet.
pub(crate) fn refuse_doubtful_number(line: &str) -> Result<(), Refusal> {
    if cardroom_protocol::ascii_form(line).parse::<i32>().is_ok() {
        let why = format!(
            "To answer the quiz, type count {line}. For a true count, type true {line}. To bet, type bet AMOUNT."
        );
        return Err(Refusal::bad_message(why));
    }
    Ok(())
}

pub(super) fn quiz(quiz: &Quiz) -> Vec<String> {
    let Some(Tray { running_count, decks, filled }) = quiz.tray else {
        return vec!["Quiz: what is the running count? Type count and the number: count -2".into()];
    };
    let dealt = "#".repeat((filled * TRAY_WIDTH as f64).round() as usize);
    vec![
        format!(
            "Quiz: the running count is {}, and this much of {} is in the tray:",
            signed(running_count.into(), 0),
            counted(decks.into(), "deck")
        ),
        format!("  [{dealt:.<TRAY_WIDTH$}]"),
        "What is the true count, rounded down? Type true and the number: true -2".into(),
    ]
}

fn verdict(said: i32, correct: bool) -> String {
    if correct { "Right".into() } else { format!("Not {}", signed(said.into(), 0)) }
}

pub(super) fn count(check: &CountCheck) -> String {
    let verdict = verdict(check.said, check.correct);
    let (running, per_deck) = (signed(check.running_count.into(), 0), signed(check.true_count, 1));
    match check.decks_left {
        Some(decks) => format!(
            "{verdict}: the running count is {running} with {decks:.1} decks left, so the true count is {per_deck}."
        ),
        None => format!("{verdict}: the running count is {running}, and the true count {per_deck}."),
    }
}

pub(super) fn countdown(Countdown { system, cards: dealt }: &Countdown) -> Vec<String> {
    let mut lines = vec![format!("{} count, from 0. The clock is running:", system.title())];
    lines.extend(dealt.chunks(CARDS_A_LINE).map(|line| format!("  {}", cards(line))));
    lines.push("Type countdown and the running count: countdown -2".into());
    lines
}

pub(super) fn countdown_result(result: &CountdownResult) -> String {
    let (verdict, running) = (verdict(result.said, result.correct), signed(result.running_count.into(), 0));
    format!(
        "{verdict}: it comes to {running}. You took {:.1} s. Held back: {}.",
        result.seconds,
        cards(&result.held_back)
    )
}

pub(super) fn practice(
    Practice { total, days, situations, counting, true_counts, countdowns, kinds, luck }: &Practice,
) -> Vec<String> {
    let mut lines = Vec::new();
    if total.decisions > 0 {
        let cost = chips(total.cost);
        lines.push(format!("Training: {}. Mistakes have cost {cost} chips on average.", score(total)));
        lines.extend(by_kind(kinds));
        lines.extend(listing("By day:", days.iter().take(DAYS_SHOWN)));
        let missed = situations.iter().filter(|row| row.accuracy.correct < row.accuracy.decisions);
        let heading = "Most missed (to practise those of blackjack: drill mistakes):";
        lines.extend(listing(heading, missed.take(SITUATIONS_SHOWN)));
    }
    if counting.decisions > 0 {
        lines.push(format!("Quizzes on the count: {}.", score(counting)));
    }
    if true_counts.decisions > 0 {
        lines.push(format!("Quizzes on the true count: {}.", score(true_counts)));
    }
    if countdowns.tries > 0 {
        let best = countdowns
            .best_seconds
            .map(|seconds| format!(", the quickest in {seconds} s"))
            .unwrap_or_default();
        lines
            .push(format!("Decks counted down: {} of {} right{best}.", countdowns.correct, countdowns.tries));
    }
    if luck.rounds > 0 {
        let expected = chips(luck.expected);
        let (fortune, rounds) = ((luck.net - expected).signed(), counted(luck.rounds, "round"));
        let made = format!("you made {}, where your play makes {}", luck.net.signed(), expected.signed());
        lines.push(format!("Luck: {fortune}. In {rounds} {made} on average."));
    }
    lines
}

fn by_kind(kinds: &[KindAccuracy]) -> Vec<String> {
    let row = |KindAccuracy { kind, accuracy, cost_per_hour }: &KindAccuracy| {
        let name = match kind {
            DecisionKind::Play => "plays",
            DecisionKind::Index => "index plays",
            DecisionKind::Insurance => "insurance",
            DecisionKind::Bet => "bets",
        };
        [name.into(), score(accuracy), format!("{} an hour", chips(*cost_per_hour))]
    };
    let heading = "What each kind of mistake costs, at 100 rounds an hour:";
    if kinds.is_empty() { Vec::new() } else { headed(heading.into(), kinds.iter().map(row)) }
}

fn listing<'a>(heading: &str, rows: impl Iterator<Item = &'a NamedAccuracy>) -> Vec<String> {
    let row = |NamedAccuracy { name, accuracy }: &NamedAccuracy| {
        [name.clone(), score(accuracy), format!("cost {}", chips(accuracy.cost))]
    };
    let rows: Vec<_> = rows.map(row).collect();
    if rows.is_empty() { Vec::new() } else { headed(heading.into(), rows) }
}

/// The share is rounded down, so that only a clean sheet reads 100%.
fn score(&Accuracy { decisions, correct, .. }: &Accuracy) -> String {
    format!("{correct} of {decisions} right ({}%)", 100 * correct / decisions.max(1))
}
