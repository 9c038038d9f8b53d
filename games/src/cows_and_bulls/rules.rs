//! The arena's preset, what each rule may be changed to, and the rules in sentences.

use cardroom_protocol::cows_and_bulls::{ArenaRules, Digits};
use cardroom_protocol::{GameKind, Overrides, PresetInfo, Refusal, Rules, TableRules};

use crate::overrides::{self, Rule};

fn arena() -> ArenaRules {
    ArenaRules {
        table: TableRules { seats: 2, turn_seconds: Some(60), pace_ms: 600, advice: false, chat: true },
        turn_limit: 12,
        leading_zero: true,
        host_starts: false,
    }
}

const RULES: &[Rule<ArenaRules>] = &[
    Rule {
        name: "turn_limit",
        takes: "a whole number from 1 to 100",
        holds: |rules| (1..=100).contains(&rules.turn_limit),
    },
    Rule::any("leading_zero", "true or false"),
    Rule::any("host_starts", "true or false"),
    Rule {
        name: "seats",
        takes: "a whole number from 1 to 100,000",
        holds: |rules| (1..=100_000).contains(&rules.table.seats),
    },
];

pub(super) fn presets() -> Vec<PresetInfo> {
    vec![PresetInfo {
        preset: "cows-and-bulls".into(),
        game: GameKind::CowsAndBulls,
        summary: "Race to find four secret digits from clues: alone, with a friend or with a class.".into(),
        rules: Rules::CowsAndBulls(arena()),
    }]
}

pub(super) fn with(overrides: &Overrides) -> Result<ArenaRules, Refusal> {
    overrides::apply(arena(), overrides, RULES, |rules| &rules.table)
}

/// How many there can be.
pub(super) fn secrets(rules: &ArenaRules) -> u32 {
    let first_digits = if rules.leading_zero { 10 } else { 9 };
    first_digits * 9 * 8 * 7
}

pub(super) fn check(rules: &ArenaRules, digits: Digits) -> Result<Digits, Refusal> {
    if digits.values()[0] == 0 && !rules.leading_zero {
        return Err(Refusal::bad_value(format!(
            "{digits} starts with 0, which this table's rules do not allow."
        )));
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
