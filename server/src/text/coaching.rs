//! The trainer in words: its settings, its grades and a player's record.

use cardroom_protocol::{Accuracy, CountCheck, Grade, NamedAccuracy, Practice, Refusal, Standard, Training};

use super::figures::{chips, signed};
use super::{counted, headed};

const DAYS_SHOWN: usize = 7;
const SITUATIONS_SHOWN: usize = 8;

pub(super) fn training(Training { standard, test, odds, warn, .. }: Training) -> Vec<String> {
    let grading = match standard {
        Standard::Off if !(odds || warn || test) => {
            "Your moves are not graded, and you get no live odds or warnings. To start: train"
        }
        Standard::Off => "Your moves are not graded. To start: train",
        Standard::Basic => {
            "Your moves are graded against basic strategy. See also: train exact, test, drill, stats"
        }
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
        let why = format!("To answer the quiz, type count {line}. To bet, type bet AMOUNT.");
        return Err(Refusal::bad_message(why));
    }
    Ok(())
}

pub(super) fn count(check: &CountCheck) -> String {
    let verdict =
        if check.correct { "Right".into() } else { format!("Not {}", signed(check.said.into(), 0)) };
    let (running, per_deck) = (signed(check.running_count.into(), 0), signed(check.true_count, 1));
    format!("{verdict}: the running count is {running}, and the true count {per_deck}.")
}

pub(super) fn practice(Practice { total, days, situations, counting, luck }: &Practice) -> Vec<String> {
    let mut lines = Vec::new();
    if total.decisions > 0 {
        let cost = chips(total.cost);
        lines.push(format!("Training: {}. Mistakes have cost {cost} chips on average.", score(total)));
        lines.extend(listing("By day:", days.iter().take(DAYS_SHOWN)));
        let missed = situations.iter().filter(|row| row.accuracy.correct < row.accuracy.decisions);
        let heading = "Most missed (to practise those of blackjack: drill mistakes):";
        lines.extend(listing(heading, missed.take(SITUATIONS_SHOWN)));
    }
    if counting.decisions > 0 {
        lines.push(format!("Quizzes on the count: {}.", score(counting)));
    }
    if luck.rounds > 0 {
        let expected = chips(luck.expected);
        let (fortune, rounds) = ((luck.net - expected).signed(), counted(luck.rounds, "round"));
        let made = format!("you made {}, where your play makes {}", luck.net.signed(), expected.signed());
        lines.push(format!("Luck: {fortune}. In {rounds} {made} on average."));
    }
    lines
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
