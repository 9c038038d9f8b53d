//! `cardroom odds --batch`: one JSON question a line in, and one answer or error a line out.

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, ensure};
use cardroom_protocol::{Refusal, did_you_mean, quoted};
use serde_json::{Map, Value, json};

use super::blackjack::{Question, Ranks};
use crate::cli::{lines, rules};
use crate::text::counted;

type Ask = Map<String, Value>;

const BLACKJACK_FIELDS: [&str; 6] = ["preset", "rules", "hand", "up", "seen", "unseen"];

/// `defaults` are the rules that a question leaves out.
pub(super) fn run(defaults: &rules::Args) -> Result<()> {
    if io::stdin().is_terminal() {
        eprintln!(
            r#"Type questions such as {{"hand":["T","6"],"up":"T"}}, one a line, and end with Ctrl-D."#
        );
    }
    let (mut asked, mut failed) = (0, 0);
    for line in lines::read(None)? {
        let (number, line) = line?;
        asked += 1;
        let answer = parse(&line).and_then(|ask| answer(&ask, defaults)).unwrap_or_else(|refusal| {
            failed += 1;
            json!({"error": format!("line {number}: {refusal}"), "line": number}).to_string()
        });
        match writeln!(io::stdout(), "{answer}") {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            written => written?,
        }
    }
    ensure!(failed == 0, "{failed} of {} could not be answered", counted(asked, "question"));
    Ok(())
}

/// Takes a question by itself, or a line of known answers that has one as its `ask`.
fn parse(line: &str) -> Result<Ask, Refusal> {
    let mut value: Value = serde_json::from_str(line).map_err(|why| {
        // Its own line number would always be 1.
        Refusal::bad_message(format!("This is not JSON: {}.", why.to_string().replace("line 1 ", "")))
    })?;
    drop_points(&mut value);
    match value.get_mut("ask").map(Value::take).unwrap_or(value) {
        Value::Object(ask) => Ok(ask),
        _ => Err(Refusal::bad_message(r#"A question is an object, such as {"hand":["T","6"],"up":"T"}."#)),
    }
}

/// Programs that count in floating point write `24.0` for 24.
fn drop_points(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_points),
        Value::Object(fields) => fields.values_mut().for_each(drop_points),
        _ => {
            if let Some(whole) = value.as_f64().filter(|&number| f64::from(number as u32) == number) {
                *value = (whole as u32).into();
            }
        }
    }
}

/// A question's fields say which game it is about. Another game is another arm.
fn answer(ask: &Ask, defaults: &rules::Args) -> Result<String, Refusal> {
    match ask.keys().find(|name| !BLACKJACK_FIELDS.contains(&name.as_str())) {
        None => blackjack(ask, defaults),
        Some(name) => Err(Refusal::bad_value(format!(
            "There is no field {}.{} The fields are {}.",
            quoted(name),
            did_you_mean(name, BLACKJACK_FIELDS),
            BLACKJACK_FIELDS.join(", ")
        ))),
    }
}

fn blackjack(ask: &Ask, defaults: &rules::Args) -> Result<String, Refusal> {
    let preset: Option<String> = field(ask, "preset", "a preset's name")?;
    let overrides = field(ask, "rules", r#"an object, such as {"decks":2}"#)?;
    let rules = defaults.rules_with(preset.as_deref(), overrides.unwrap_or_default())?;
    let cards = |name| ask.get(name).filter(|value| !value.is_null()).map(ranks).transpose();
    let question = Question {
        hand: cards("hand")?,
        up: cards("up")?,
        seen: cards("seen")?.unwrap_or_default(),
        unseen: field(ask, "unseen", "a list of 10 whole numbers from 0 to 255")?,
    };
    Ok(serde_json::to_string(&question.answer(&rules)?).expect("odds serialise"))
}

fn field<T: serde::de::DeserializeOwned>(ask: &Ask, name: &str, takes: &str) -> Result<Option<T>, Refusal> {
    serde_json::from_value(ask.get(name).cloned().unwrap_or_default())
        .map_err(|_| Refusal::bad_value(format!("{name} takes {takes}.")))
}

fn ranks(value: &Value) -> Result<Ranks, Refusal> {
    match value {
        Value::Array(cards) => cards.iter().map(ranks).collect(),
        Value::String(text) => text.parse(),
        other => other.to_string().parse(),
    }
}
