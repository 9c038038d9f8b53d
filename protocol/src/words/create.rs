//! The words of `create`: a preset, `rule=value` pairs, `private`, `watch`, `stack=As,Kd` and `name=Friday`.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{coaching, looks_like_amount, switch, table_name};
use crate::{Chips, Command, Overrides, Refusal, ascii_form, given_twice, quoted};

const RULES_IN_CHIPS: [&str; 3] = ["bank", "min_bet", "max_bet"];

/// Whether this word stands for the `null` that lifts this rule. Other rules take `none` as a word.
pub fn lifts_limit(rule: &str, word: &str) -> bool {
    matches!((rule, word), ("turn_seconds" | "max_bet" | "rounds", "none" | "off" | "no" | "null"))
}

pub(super) fn parse(text: &str) -> Result<Command, Refusal> {
    let (mut preset, mut rules, mut stack) = (None, Overrides::new(), Vec::new());
    let (mut private, mut watch, mut drill) = (false, false, None);
    let mut given = BTreeSet::new();
    let (name, text) = table_name::take_from(text)?;
    let text = ascii_form(&text).to_lowercase().replace(" =", "=").replace("= ", "=");
    for word in text.split_whitespace() {
        let (key, value) = match word.split_once('=') {
            Some((key, value)) => (key.replace('-', "_"), value),
            None if word == "private" || word == "watch" => (word.into(), "yes"),
            None if word == "public" => ("private".into(), "no"),
            None if preset.is_none() => {
                preset = Some(word.to_owned());
                continue;
            }
            None => {
                let how = match name {
                    Some(_) => r#"Put a name of several words in quotes: name="Friday night""#,
                    None => "Write rules like this: create vegas decks=2 private",
                };
                return Err(Refusal::bad_message(format!("{} needs a value. {how}", quoted(word))));
            }
        };
        if !given.insert(key.clone()) {
            return Err(Refusal::bad_value(given_twice(&key)));
        }
        let flag = || {
            switch(value)
                .ok_or_else(|| Refusal::bad_value(format!("{key} is yes or no, not {}.", quoted(value))))
        };
        match key.as_str() {
            "stack" => stack.extend(value.split(',').map(String::from)),
            "drill" => drill = Some(coaching::drill(value)?),
            "private" => private = flag()?,
            "watch" => watch = flag()?,
            rule => drop(rules.insert(rule.into(), rule_value(rule, value)?)),
        }
    }
    Ok(Command::Create { preset, rules, private, stack, drill, watch, name })
}

/// A word that is nothing else stays a word, and the table then says what the rule takes.
pub(super) fn rule_value(rule: &str, word: &str) -> Result<Value, Refusal> {
    if word == "null" || lifts_limit(rule, word) {
        return Ok(Value::Null);
    }
    match word.parse::<Chips>() {
        Ok(number) => Ok(serde_json::to_value(number).expect("chips are a number")),
        Err(why) if RULES_IN_CHIPS.contains(&rule) && looks_like_amount(word) => {
            Err(Refusal::bad_value(format!("Bad {rule}: {why}")))
        }
        Err(_) => Ok(switch(word).map_or_else(|| word.into(), Value::from)),
    }
}

/// The words of `play`: a preset, and then `rule=value` pairs, `private` and `new`.
pub(super) fn play(text: &str) -> Result<Command, Refusal> {
    let (new, rest): (Vec<_>, Vec<_>) = text.split(' ').partition(|word| word.eq_ignore_ascii_case("new"));
    let join = |preset, rules, private| {
        Ok(Command::Join { table: None, preset: Some(preset), rules, private, new: !new.is_empty() })
    };
    let rest = rest.join(" ");
    // The server then says which presets there are, as for `play video poker`.
    if !rest.is_empty() && !rest.contains('=') && !rest.to_lowercase().contains("private") {
        return join(rest, Overrides::new(), false);
    }
    match parse(&rest)? {
        Command::Create { preset: Some(preset), rules, private, stack, drill: None, watch, name }
            if stack.is_empty() && !watch && name.is_none() =>
        {
            join(preset, rules, private)
        }
        _ => Err(Refusal::bad_message(
            "play takes a preset, and then rules, private or new: play vegas decks=2 new. For the rest, use create.",
        )),
    }
}
