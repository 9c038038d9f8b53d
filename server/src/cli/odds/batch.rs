//! `cardroom odds --batch`: JSON questions in, and a line with an answer or an error out for each.

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, ensure};
use cardroom_protocol::{Refusal, did_you_mean, quoted};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::Answer;
use super::batch_fields::{self, BLACKJACK_FIELDS, Fields, POKER_FIELDS};
use super::blackjack::{Question, Ranks};
use super::video_poker::{self, MachineOptions};
use crate::cli::{json_input, rule_options};
use crate::text::counted;

/// `rules` and `machine` supply what a question leaves out.
pub(super) fn run(rules: &rule_options::Args, machine: MachineOptions) -> Result<()> {
    if io::stdin().is_terminal() {
        eprintln!(
            r#"Type questions such as {{"hand":["T","6"],"up":"T"}}, one a line, and end with Ctrl-D."#
        );
    }
    let (mut asked, mut failed) = (0, 0);
    for item in json_input::read(None)? {
        let (position, value) = item?;
        asked += 1;
        let fields = value.map_err(Refusal::bad_message).and_then(batch_fields::fields);
        let answer = match fields.and_then(|fields| answer(fields, rules, machine)) {
            Ok(answer) => serde_json::to_string(&answer)?,
            Err(refusal) => {
                failed += 1;
                json!({"error": format!("{position}: {refusal}"), "line": position.line}).to_string()
            }
        };
        match writeln!(io::stdout(), "{answer}") {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            written => written?,
        }
    }
    ensure!(failed == 0, "{failed} of {} could not be answered", counted(asked, "question"));
    Ok(())
}

/// A question's fields say which game it is about. One with no fields is about blackjack.
fn answer(
    mut fields: Fields,
    rules: &rule_options::Args,
    machine: MachineOptions,
) -> Result<Answer, Refusal> {
    for name in ["unseen", "coins"] {
        fields.get_mut(name).into_iter().for_each(json_input::unquote_numbers);
    }
    let known = BLACKJACK_FIELDS.into_iter().chain(POKER_FIELDS);
    if let Some(name) = fields.keys().find(|name| known.clone().all(|field| field != *name)) {
        return Err(Refusal::bad_value(format!(
            "There is no field {}.{} Blackjack has {}. Video poker has {}.",
            quoted(name),
            did_you_mean(name, known),
            BLACKJACK_FIELDS.join(", "),
            POKER_FIELDS.join(", ")
        )));
    }
    let is_given = |name: &&str| fields.get(*name).is_some_and(|value| !value.is_null());
    match (BLACKJACK_FIELDS.into_iter().find(is_given), POKER_FIELDS.into_iter().find(is_given)) {
        (_, None) => blackjack(&fields, rules),
        (None, Some(_)) => video_poker(&fields, machine),
        (Some(one), Some(other)) => Err(Refusal::bad_value(format!(
            "{one} is for blackjack and {other} is for video poker. Ask about one game at a time."
        ))),
    }
}

fn blackjack(fields: &Fields, defaults: &rule_options::Args) -> Result<Answer, Refusal> {
    let preset: Option<String> = field(fields, "preset", "a preset's name")?;
    let overrides = field(fields, "rules", r#"an object, such as {"decks":2}"#)?;
    let rules = defaults.rules_with(preset.as_deref(), overrides.unwrap_or_default())?;
    let cards = |name| fields.get(name).filter(|value| !value.is_null()).map(ranks).transpose();
    let question = Question {
        hand: cards("hand")?,
        up: cards("up")?,
        seen: cards("seen")?.unwrap_or_default(),
        unseen: field(fields, "unseen", "a list of 10 whole numbers from 0 to 255")?,
    };
    question.answer(&rules)
}

fn video_poker(fields: &Fields, defaults: MachineOptions) -> Result<Answer, Refusal> {
    let paytable: Option<String> = field(fields, "paytable", r#"a name, such as "9/6""#)?;
    let machine = MachineOptions {
        paytable: paytable.as_deref().map(video_poker::paytable).transpose()?.or(defaults.paytable),
        coins: field(fields, "coins", "a whole number from 1 to 5")?.or(defaults.coins),
    };
    let cards = match fields.get("cards") {
        Some(Value::String(text)) => Some(text.clone()),
        _ => field::<Vec<String>>(fields, "cards", r#"five cards, such as ["As","Td","7c","7h","2s"]"#)?
            .map(|cards| cards.join(" ")),
    };
    machine.answer(cards.as_deref().map(video_poker::cards).transpose()?)
}

fn field<T: DeserializeOwned>(fields: &Fields, name: &str, takes: &str) -> Result<Option<T>, Refusal> {
    serde_json::from_value(fields.get(name).cloned().unwrap_or_default())
        .map_err(|_| Refusal::bad_value(format!("{name} takes {takes}.")))
}

fn ranks(value: &Value) -> Result<Ranks, Refusal> {
    match value {
        Value::Array(cards) => cards.iter().map(ranks).collect(),
        Value::String(text) => text.parse(),
        other => other.to_string().parse(),
    }
}
