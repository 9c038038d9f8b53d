//! The words of `create`: a preset, `rule=value` pairs, `private`, `watch` and `stack=As,Kd`.

use serde_json::Value;

use super::{coaching, looks_like_amount, switch};
use crate::{Chips, Command, Overrides, Refusal, quoted};

/// Whether this word stands for the `null` that lifts this rule. Other rules take `none` as a word.
pub fn lifts_limit(rule: &str, word: &str) -> bool {
    matches!((rule, word), ("turn_seconds" | "max_bet", "none" | "off" | "no"))
}

pub(super) fn parse(text: &str) -> Result<Command, Refusal> {
    let (mut preset, mut rules, mut stack) = (None, Overrides::new(), Vec::new());
    let (mut private, mut watch, mut drill) = (false, false, None);
    let text = text.to_lowercase().replace(" =", "=").replace("= ", "=");
    for word in text.split_whitespace() {
        let flag = |name: &str, value: &str| {
            switch(value)
                .ok_or_else(|| Refusal::bad_value(format!("{name} is yes or no, not {}.", quoted(value))))
        };
        match word.split_once('=') {
            Some(("stack", cards)) => stack.extend(cards.split(',').map(String::from)),
            Some(("drill", kind)) => drill = Some(coaching::drill(kind)?),
            Some(("private", value)) => private = flag("private", value)?,
            Some(("watch", value)) => watch = flag("watch", value)?,
            Some((rule, value)) => {
                let rule = rule.replace('-', "_");
                let value = if lifts_limit(&rule, value) { Value::Null } else { rule_value(value)? };
                rules.insert(rule, value);
            }
            None if word == "private" => private = true,
            None if word == "public" => private = false,
            None if word == "watch" => watch = true,
            None if preset.is_none() => preset = Some(word.to_owned()),
            None => {
                return Err(Refusal::bad_message(format!(
                    "{} needs a value. Write rules like this: create vegas decks=2 private",
                    quoted(word)
                )));
            }
        }
    }
    Ok(Command::Create { preset, rules, private, stack, drill, watch })
}

fn rule_value(word: &str) -> Result<Value, Refusal> {
    if let Some(on) = switch(word) {
        Ok(on.into())
    } else if word == "null" {
        Ok(Value::Null)
    } else if looks_like_amount(word) && !word.contains([':', '/']) {
        Ok(serde_json::to_value(word.parse::<Chips>()?).expect("chips are a number"))
    } else {
        Ok(word.into())
    }
}
