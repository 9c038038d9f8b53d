//! Lines made from the grammar's own words, which are read from its source so that a new one is tried at once.

use std::fs;
use std::sync::LazyLock;

use super::commands::{PRESETS, rule};
use super::dice::Dice;
use crate::tests::layers::source_files;

/// Every short string literal in the grammar.
static WORDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let files = source_files(concat!(env!("CARGO_MANIFEST_DIR"), "/../protocol/src").as_ref());
    let grammar = files.iter().filter(|path| !path.ends_with("tests.rs")).filter_map(|path| {
        let text = fs::read_to_string(path).unwrap();
        (path.parent()?.ends_with("words") || text.contains("const WORDS: Words")).then_some(text)
    });
    let source: String = grammar.collect();
    let literals = source.lines().flat_map(|line| between(line, '"'));
    let mut words: Vec<_> = literals.filter(|word| word.len() <= 12).map(String::from).collect();
    words.sort();
    words.dedup();
    assert!(words.iter().any(|word| word == "surrender"), "the grammar has moved");
    words
});

/// What the manual's table tells people to type.
static EXAMPLES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let rows = include_str!("../../../../docs/terminal.md").lines().filter(|line| line.starts_with('|'));
    rows.flat_map(|row| between(row, '`')).collect()
});

fn between(line: &str, mark: char) -> impl Iterator<Item = &str> {
    line.split(mark).skip(1).step_by(2)
}

pub(super) fn line(dice: &mut Dice) -> String {
    let example = *dice.pick(&EXAMPLES);
    let (mut line, more) = match dice.below(8) {
        0..=2 => return example.into(),
        3 => (example.into(), 1),
        4 | 5 => (example.split(' ').next().unwrap().into(), 1 + dice.below(2)),
        6 => (dice.pick(&WORDS).clone(), dice.below(4)),
        _ => return create(dice),
    };
    for _ in 0..more {
        line += *dice.pick(&[" ", " ", " ", " ", " ", "", ",", "="]);
        line += &word(dice);
    }
    line
}

fn create(dice: &mut Dice) -> String {
    let preset = dice.pick(&PRESETS);
    let mut line = format!("create {}", preset.preset);
    for _ in 0..dice.below(4) {
        let (name, value) = rule(dice, preset);
        line += &match dice.below(6) {
            0 => format!(" {}={}", dice.pick(&["stack", "drill", "private", "watch"]), word(dice)),
            1 => format!(" {name}={}", word(dice)),
            _ => format!(" {name}={}", value.to_string().trim_matches('"')),
        };
    }
    line
}

pub(super) fn word(dice: &mut Dice) -> String {
    match dice.below(12) {
        0..=2 => dice.pick(&WORDS).clone(),
        3..=5 => dice.number(),
        6 => dice.card().to_string(),
        7 => dice.digits().to_string(),
        8 => dice.pick(&PRESETS).preset.clone(),
        9 => dice.recall(),
        10 => format!("{}{}{}", dice.odd_text(), dice.pick(&WORDS), dice.odd_text()),
        _ => dice.odd_text().repeat(*dice.pick(&[1, 2, 24, 25, 64, 300, 301])),
    }
}
