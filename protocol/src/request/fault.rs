//! Finds the field at fault in a command that cannot be read, from the schema, which cannot drift from `Command`.

use std::sync::LazyLock;

use itertools::Itertools;
use serde_json::{Map, Value};

use crate::{Command, Refusal, did_you_mean, quoted, tidy};

const LONGEST_CAUSE: usize = 200;

static SCHEMA: LazyLock<Value> = LazyLock::new(|| schemars::schema_for!(Command).into());

pub(super) fn explain(kind: &str, fields: &Map<String, Value>, error: &serde_json::Error) -> Refusal {
    let commands =
        || list(&SCHEMA["oneOf"]).map(|command| (&command["properties"]["type"]["const"], command));
    let Some((_, command)) = commands().find(|(name, _)| *name == kind) else {
        let suggestion = did_you_mean(kind, commands().filter_map(|(name, _)| name.as_str()));
        return Refusal::bad_message(format!("There is no command {}.{suggestion}", quoted(kind)));
    };
    let known = command["properties"].as_object().expect("a command has at least its type");
    if let Some(unknown) = names(fields).find(|&field| !known.contains_key(field)) {
        let takes = if known.len() == 1 { "none".into() } else { names(known).join(", ") };
        return Refusal::bad_message(format!("{kind} has no field {}. It takes {takes}.", quoted(unknown)));
    }
    let mut required = list(&command["required"]).filter_map(Value::as_str);
    if let Some(missing) = required.find(|&field| !fields.contains_key(field)) {
        return Refusal::bad_message(format!("{kind} needs the field {missing}."));
    }
    // Serde does not say which field of a tagged enum it choked on: it is the one that fails alike on its own.
    let error = error.to_string();
    let fails_alone = |field: &&str| {
        let alone = Map::from_iter(["type", field].map(|key| (key.to_owned(), fields[key].clone())));
        Command::read(&alone).is_err_and(|its| its.to_string() == error)
    };
    let cause: String = tidy(&error).chars().take(LONGEST_CAUSE).collect();
    let cause = cause.trim_end_matches('.');
    match names(fields).find(fails_alone).map(|field| (field, misfit(&known[field], &fields[field]))) {
        Some((field, Some(takes))) => Refusal::bad_value(format!("Bad {field}: it takes {takes}.")),
        Some((field, None)) => Refusal::bad_value(format!("Bad {field}: {cause}.")),
        None => Refusal::bad_message(format!("{kind} cannot be read: {cause}.")),
    }
}

/// What the field takes, where serde would speak of Rust's types. None if the value is of the right kind, and so was
/// refused by one of this crate's own types, in its own words.
fn misfit(field: &'static Value, value: &Value) -> Option<String> {
    let forms = forms(field);
    let of_kind = |kind: &str| {
        forms.iter().find(|form| list(&form["type"]).chain([&form["type"]]).any(|its| its == kind))
    };
    if let Some(whole) = of_kind("integer") {
        let negative = if whole["minimum"] == 0 { "negative or " } else { "" };
        return Some(format!("a whole number that is not {negative}too large"));
    }
    let words = forms.iter().flat_map(|form| list(&form["enum"]).chain([&form["const"]]));
    let words = words.filter_map(Value::as_str).join(", ");
    if !words.is_empty() {
        return Some(format!("one of {words}"));
    }
    if let Some(array) = of_kind("array") {
        if let Some(fields) = self::forms(&array["items"])[0]["properties"].as_object() {
            return Some(format!("a list of objects, each with only {}", names(fields).join(" and ")));
        }
        let (items, fits): (_, fn(&Value) -> bool) = match array["items"]["type"] == "integer" {
            true => ("whole numbers that are not too large", Value::is_i64),
            false => ("strings", Value::is_string),
        };
        return (!value.is_array() || !list(value).all(fits)).then(|| format!("a list of {items}"));
    }
    [
        ("boolean", "true or false", value.is_boolean()),
        ("number", "a number, without quotes", value.is_number()),
        ("string", "a string, in quotes", value.is_string()),
        ("object", "an object of names and values", value.is_object()),
    ]
    .into_iter()
    .find(|&(kind, _, fits)| !fits && of_kind(kind).is_some())
    .map(|(_, takes, _)| takes.into())
}

/// This schema, and all that it stands for.
fn forms(schema: &'static Value) -> Vec<&'static Value> {
    let named = schema["$ref"].as_str().and_then(|name| SCHEMA.pointer(name.trim_start_matches('#')));
    let within = list(&schema["anyOf"]).chain(list(&schema["oneOf"])).chain(named);
    within.flat_map(forms).chain([schema]).collect()
}

fn names(fields: &Map<String, Value>) -> impl Iterator<Item = &str> {
    fields.keys().map(String::as_str).filter(|&field| field != "type")
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::Request;

    #[test]
    fn no_value_in_any_field_is_refused_in_the_words_of_serde() {
        let values =
            json!([true, -1, 1.5, 1e30, 99_999_999_999_u64, "", "x y", [], [1.5], ["x"], [9], {}, {"a": 1}]);
        let jargon = ["invalid ", "expected", "variant", "sequence", "i32", "u32", "i64", "u64", "`"];
        for command in list(&SCHEMA["oneOf"]) {
            let fields = command["properties"].as_object().unwrap();
            for (field, value) in names(fields).flat_map(|field| list(&values).map(move |it| (field, it))) {
                let mut sent = json!({ "type": fields["type"]["const"] });
                match sent["type"].as_str() {
                    Some("bet") => sent["amount"] = json!(5),
                    Some("draw") => sent["hold"] = json!([]),
                    _ => {}
                }
                sent[field] = value.clone();
                if let Err(unreadable) = Request::from_json(&sent.to_string()) {
                    let message = unreadable.refusal.message;
                    assert!(!jargon.iter().any(|word| message.contains(word)), "{sent}: {message}");
                }
            }
        }
    }
}
