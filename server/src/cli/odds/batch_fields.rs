//! Gathers the fields of a batch's question, from inside its `ask` and from beside it.

use std::sync::LazyLock;

use cardroom_protocol::{Refusal, quoted};
use serde_json::{Map, Value, json};

use crate::cli::rule_options::{DEFAULT_PRESET, merged};

pub(super) type Fields = Map<String, Value>;

pub(super) const BLACKJACK_FIELDS: [&str; 6] = ["preset", "rules", "hand", "up", "seen", "unseen"];
pub(super) const POKER_FIELDS: [&str; 3] = ["cards", "paytable", "coins"];

static RULES: LazyLock<Value> =
    LazyLock::new(|| json!(cardroom_games::preset(DEFAULT_PRESET).expect("it is a preset").rules));

/// Beside an `ask`, fields such as `expect` or `id` are the sender's own, and are left out.
pub(super) fn fields(question: Value) -> Result<Fields, Refusal> {
    let mut outer = object(question)?;
    let Some(inner) = outer.remove("ask") else { return Ok(outer) };
    let (mut inner, mut beside) = (object(inner)?, Fields::new());
    inner.retain(|name, value| !(value.is_null() && outer.contains_key(name)));
    for (name, value) in outer.into_iter().filter(|(_, value)| !value.is_null()) {
        match (inner.get_mut(&name), value) {
            (Some(Value::Object(rules)), Value::Object(more)) if name == "rules" => {
                *rules = merged(std::mem::take(rules), more)?;
            }
            (_, value) if is_meant_as_field(&name) => drop(beside.insert(name, value)),
            _ if RULES.get(&name).is_some() => return Err(rule_out_of_place(&name)),
            _ => {}
        }
    }
    merged(inner, beside)
}

/// Even as `Rules` or `rule`, which are then refused by name and not passed over.
fn is_meant_as_field(name: &str) -> bool {
    let name = name.trim().to_lowercase();
    let mut fields = BLACKJACK_FIELDS.into_iter().chain(POKER_FIELDS);
    fields.any(|field| field.trim_end_matches('s') == name.trim_end_matches('s'))
}

fn rule_out_of_place(name: &str) -> Refusal {
    Refusal::bad_value(format!(
        r#"{} is a rule. Put it in rules, as in {{"rules":{{"decks":2}}}}."#,
        quoted(name)
    ))
}

fn object(value: Value) -> Result<Fields, Refusal> {
    match value {
        Value::Object(fields) => Ok(fields),
        _ => Err(Refusal::bad_message(r#"A question is an object, such as {"hand":["T","6"],"up":"T"}."#)),
    }
}
