//! JSON commands made from the schema, so that a new command or field is tried at once.

use std::sync::LazyLock;

use cardroom_protocol::{ClubCommand, PresetInfo};
use serde_json::{Map, Value, json};

use super::dice::Dice;
use super::lines::word;
use super::party::NAMES;

pub(super) static PRESETS: LazyLock<Vec<PresetInfo>> = LazyLock::new(cardroom_games::presets);
static DEFINITIONS: LazyLock<Value> = LazyLock::new(|| cardroom_protocol::schema()["$defs"].take());

static CLUB_COMMANDS: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let is_for_a_club = |variant: &&Value| {
        let bare = json!({ "type": variant["properties"]["type"]["const"] });
        !serde_json::from_value::<ClubCommand>(bare)
            .is_err_and(|why| why.to_string().contains("unknown variant"))
    };
    commands().iter().filter(is_for_a_club).cloned().collect()
});

fn commands() -> &'static [Value] {
    DEFINITIONS["Request"]["oneOf"].as_array().expect("a request is one of the commands")
}

pub(super) fn command(dice: &mut Dice) -> Value {
    one_of(dice, commands())
}

pub(super) fn club_command(dice: &mut Dice) -> Value {
    one_of(dice, &CLUB_COMMANDS)
}

fn one_of(dice: &mut Dice, variants: &[Value]) -> Value {
    let variant = dice.pick(variants);
    let mut command = object(dice, variant);
    for field in ["id", "prompt"] {
        if dice.one_in(8) {
            command[field] = value(dice, field, &DEFINITIONS["Request"]["properties"][field]);
        }
    }
    command
}

/// One of this preset's rules, with a value that is mostly of the right type.
pub(super) fn rule(dice: &mut Dice, preset: &PresetInfo) -> (String, Value) {
    let Value::Object(rules) = json!(preset.rules) else { panic!("rules are an object") };
    let name = rules.keys().nth(dice.below(rules.len())).unwrap();
    let games = DEFINITIONS["Rules"]["anyOf"].as_array().expect("rules are any game's");
    let schema = games.iter().find_map(|game| resolve(game)["properties"].get(name)).unwrap();
    (name.clone(), value(dice, name, schema))
}

fn resolve(schema: &Value) -> &Value {
    schema["$ref"].as_str().map_or(schema, |path| &DEFINITIONS[path.trim_start_matches("#/$defs/")])
}

fn value(dice: &mut Dice, field: &str, schema: &Value) -> Value {
    let schema = resolve(schema);
    if let Some(constant) = schema.get("const") {
        return constant.clone();
    }
    if dice.one_in(25) {
        return anything(dice);
    }
    if let Some(choices) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
        let choice = dice.pick(choices);
        return value(dice, field, choice);
    }
    if let Some(words) = schema["enum"].as_array() {
        return dice.pick(words).clone();
    }
    let kind = schema["type"].as_array().map_or(&schema["type"], |kinds| dice.pick(kinds));
    match kind.as_str() {
        Some("null") => Value::Null,
        Some("boolean") => dice.one_in(2).into(),
        Some("integer" | "number") => dice.number().parse().unwrap(),
        Some("string") => string(dice, field).into(),
        Some("array") => (0..dice.below(6)).map(|_| value(dice, field, &schema["items"])).collect(),
        Some("object") if field == "rules" => {
            let preset = dice.pick(&PRESETS);
            (0..dice.below(3)).map(|_| rule(dice, preset)).collect::<Map<_, _>>().into()
        }
        Some("object") => object(dice, schema),
        _ => anything(dice),
    }
}

fn object(dice: &mut Dice, schema: &Value) -> Value {
    let mut object = Map::new();
    for (field, inner) in schema["properties"].as_object().into_iter().flatten() {
        let is_required = schema["required"].as_array().is_some_and(|fields| fields.contains(&json!(field)));
        if is_required != dice.one_in(if is_required { 50 } else { 2 }) {
            object.insert(field.clone(), value(dice, field, inner));
        }
    }
    if dice.one_in(30) {
        object.insert(word(dice), anything(dice));
    }
    object.into()
}

/// The schema says only that these are strings, and few strings would get past the first check.
fn string(dice: &mut Dice, field: &str) -> String {
    match field {
        _ if dice.one_in(4) => word(dice),
        "preset" => dice.pick(&PRESETS).preset.clone(),
        "digits" => dice.digits().to_string(),
        "stack" => dice.card().to_string(),
        "table" | "after" | "token" | "code" | "player" | "club" => dice.recall(),
        "member" => (*dice.pick(&NAMES)).into(),
        "programme" => dice.pick(&cardroom_games::programmes()).programme.clone(),
        _ => word(dice) + &word(dice),
    }
}

fn anything(dice: &mut Dice) -> Value {
    match dice.below(6) {
        0 => Value::Null,
        1 => dice.one_in(2).into(),
        2 => dice.number().parse().unwrap(),
        3 => word(dice).into(),
        4 => (0..dice.below(3)).map(|_| anything(dice)).collect(),
        _ => json!({ word(dice): anything(dice) }),
    }
}
