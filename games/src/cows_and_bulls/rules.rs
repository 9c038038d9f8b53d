//! The arena's preset, what each rule may be changed to, and the rules in sentences.

use cardroom_protocol::cows_and_bulls::{ArenaRules, Digits};
use cardroom_protocol::{Refusal, Rules, TableRules};

use crate::overrides::Rule;
use crate::table::Preset;

pub(super) fn presets() -> Vec<Preset> {
    let rules = ArenaRules {
        table: TableRules { seats: 2, turn_seconds: Some(60), pace_ms: 600, advice: false, chat: true },
        turn_limit: 12,
        leading_zero: true,
        host_starts: false,
    };
    let summary = "Race to find four secret digits from clues: alone, with a friend or with a class.";
    vec![("cows-and-bulls", Rules::CowsAndBulls(rules), summary)]
}

pub(super) const RULES: &[Rule] = &[
    Rule::within("turn_limit", 1, 100, "a whole number from 1 to 100"),
    Rule::flag("leading_zero"),
    Rule::flag("host_starts"),
    Rule::within("seats", 1, 100_000, "a whole number from 1 to 100,000"),
];

/// How many there can be.
pub(super) fn secrets(rules: &ArenaRules) -> u32 {
    let first_digits = if rules.leading_zero { 10 } else { 9 };
    first_digits * 9 * 8 * 7
}

pub(super) fn check(rules: &ArenaRules, digits: Digits) -> Result<Digits, Refusal> {
    if digits.values()[0] == 0 && !rules.leading_zero {
        let why = format!("{digits} starts with 0, which this table's rules do not allow.");
        return Err(Refusal::bad_value(why));
    }
    Ok(digits)
}

pub(super) fn explain(rules: &ArenaRules) -> Vec<String> {
    let zero =
        if rules.leading_zero { "It may start with 0." } else { "Neither it nor a guess starts with 0." };
    vec![
        format!("Everyone hunts one secret of four different digits. {zero}"),
        "In each turn you may make one guess of four different digits, and get a clue.".into(),
        "A bull is a right digit in its place. A cow is a right digit in another place.".into(),
        "Everyone sees your clues. Your digits are shown only when the match ends.".into(),
        format!("The match ends when all have found the secret, or after turn {}.", rules.turn_limit),
        "The fewest guesses win, and then the least time. Once you have found it you cannot chat.".into(),
    ]
}
