//! Reads a JSON command, and says exactly what is wrong with one that cannot be read.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use typed_builder::TypedBuilder;

use crate::typed_text::tidy;
use crate::{Command, Refusal, did_you_mean, quoted};

const LONGEST_ID_BYTES: usize = 128;
const LONGEST_CAUSE: usize = 200;

/// Chosen by the client, and repeated in the one frame that answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Id {
    Number(serde_json::Number),
    Text(String),
}

/// What a client sends.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TypedBuilder)]
#[non_exhaustive]
pub struct Request {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Id>,
    /// The `prompt` from `you`. A move that carries an old one is refused as `stale`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt: Option<u64>,
    #[serde(flatten)]
    pub command: Command,
}

/// A message that is not a command, with its `id` if that much could be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Unreadable {
    pub id: Option<Id>,
    pub refusal: Refusal,
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self { id: None, prompt: None, command }
    }
}

impl Request {
    pub fn from_json(text: &str) -> Result<Self, Unreadable> {
        let anonymous = |why: String| Unreadable { id: None, refusal: Refusal::bad_message(why) };
        let mut fields = match serde_json::from_str(text) {
            Ok(Value::Object(fields)) => fields,
            Ok(_) => return Err(anonymous(r#"A command is a JSON object, like {"type":"look"}."#.into())),
            Err(error) => return Err(anonymous(format!("That is not valid JSON: {error}."))),
        };
        let id = match fields.remove("id") {
            None | Some(Value::Null) => None,
            Some(Value::Number(number)) => Some(Id::Number(number)),
            Some(Value::String(text)) if text.len() <= LONGEST_ID_BYTES => Some(Id::Text(text)),
            Some(_) => {
                return Err(anonymous(format!(
                    "An id is a number, or a string of up to {LONGEST_ID_BYTES} bytes."
                )));
            }
        };
        match read_fields(fields) {
            Ok((prompt, command)) => Ok(Self { id, prompt, command }),
            Err(refusal) => Err(Unreadable { id, refusal }),
        }
    }
}

fn read_fields(mut fields: Map<String, Value>) -> Result<(Option<u64>, Command), Refusal> {
    // A field that is null counts as left out, as most languages' serialisers mean it. Only `until` has a
    // meaning of its own for null.
    fields.retain(|field, value| !value.is_null() || field == "until");
    let not_a_prompt = || Refusal::bad_value("A prompt is the whole number given in `you`.");
    let prompt =
        fields.remove("prompt").map(|prompt| prompt.as_u64().ok_or_else(not_a_prompt)).transpose()?;
    let Some(Value::String(kind)) = fields.get("type") else {
        return Err(Refusal::bad_message(r#"A command needs a type, like {"type":"look"}."#));
    };
    let command =
        Command::deserialize(&fields).map_err(|error| explain(kind, &fields, &error.to_string()))?;
    Ok((prompt, command))
}

/// Each command's type and fields, read from the schema so that they cannot drift from `Command`.
static FIELDS: LazyLock<Vec<(String, Vec<String>)>> = LazyLock::new(|| {
    let schema = schemars::schema_for!(Command);
    let variants = schema.get("oneOf").and_then(Value::as_array).expect("a command is one of its variants");
    let describe = |variant: &Value| {
        let properties = variant["properties"].as_object()?;
        let fields = properties.keys().filter(|field| *field != "type").cloned().collect();
        Some((properties["type"]["const"].as_str()?.to_owned(), fields))
    };
    variants.iter().filter_map(describe).collect()
});

fn explain(kind: &str, fields: &Map<String, Value>, error: &str) -> Refusal {
    let Some((_, known)) = FIELDS.iter().find(|(name, _)| name == kind) else {
        let suggestion = did_you_mean(kind, FIELDS.iter().map(|(name, _)| name.as_str()));
        return Refusal::bad_message(format!("There is no command {}.{suggestion}", quoted(kind)));
    };
    let given = || fields.keys().filter(|field| *field != "type");
    if let Some(unknown) = given().find(|field| !known.contains(field)) {
        let takes = if known.is_empty() { "none".into() } else { known.join(", ") };
        return Refusal::bad_message(format!("{kind} has no field {}. It takes {takes}.", quoted(unknown)));
    }
    // Serde does not say which field of a tagged enum it choked on: it is the one that fails on its own.
    let fails_alone = |field: &&String| {
        let alone: Map<_, _> =
            ["type", field].map(|key| (key.to_owned(), fields[key].clone())).into_iter().collect();
        Command::deserialize(&alone).is_err_and(|its| its.to_string() == error)
    };
    let cause: String = in_plain_words(&tidy(error)).chars().take(LONGEST_CAUSE).collect();
    let cause = cause.trim_end_matches('.');
    match given().find(fails_alone).filter(|_| !error.starts_with("missing field")) {
        Some(field) => Refusal::bad_value(format!("Bad {field}: {cause}.")),
        None => Refusal::bad_message(format!("{kind} cannot be read: {cause}.")),
    }
}

/// Serde names the Rust type that it wanted.
fn in_plain_words(error: &str) -> String {
    let Some((found, wanted)) = error.rsplit_once(", expected ") else { return error.into() };
    let wanted = match wanted {
        "u8" | "u16" | "u32" | "u64" => "a whole number that is not negative or too large",
        "i16" | "i32" => "a whole number that is not too large",
        "string or map" => "one of the words that the schema lists",
        other => other,
    };
    format!("{found}, expected {wanted}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Chips, Code};

    #[test]
    fn a_command_keeps_its_id_and_prompt() {
        let request =
            Request::from_json(r#"{"type":"bet","id":"a","prompt":3,"amount":12.5,"seed":null}"#).unwrap();
        let command = Command::Bet { amount: Chips::from_hundredths(1250), seed: None };
        assert_eq!(request, Request { id: Some(Id::Text("a".into())), prompt: Some(3), command });
    }

    #[test]
    fn a_bad_command_is_answered_under_its_id_with_the_cause() {
        let cases = [
            (r#""type":"stnad""#, Code::BadMessage, "Did you mean stand?"),
            (r#""kind":"hit""#, Code::BadMessage, "needs a type"),
            (r#""type":"bet""#, Code::BadMessage, "missing field `amount`"),
            (r#""type":"create","privat":true"#, Code::BadMessage, r#"no field "privat""#),
            (r#""type":"hit","seat":1"#, Code::BadMessage, r#"no field "seat""#),
            (r#""type":"bet","amount":25.001"#, Code::BadValue, "decimals"),
            (r#""type":"bet","amount":1e30"#, Code::BadValue, "too large"),
            (r#""type":"bet","amount":"25""#, Code::BadValue, "Bad amount"),
            (r#""type":"bet","amount":25,"seed":"a b""#, Code::BadValue, "Bad seed"),
            (r#""type":"insure","take":"yes""#, Code::BadValue, "Bad take"),
            (r#""type":"history","limit":-1"#, Code::BadValue, "expected a whole number"),
            (r#""type":"autopilot","until":false"#, Code::BadValue, "one of the words"),
            (r#""type":"hit","prompt":-1"#, Code::BadValue, "prompt"),
        ];
        for (fields, code, cause) in cases {
            let Unreadable { id, refusal } =
                Request::from_json(&format!(r#"{{"id":7,{fields}}}"#)).unwrap_err();
            assert_eq!((id, refusal.code), (Some(Id::Number(7.into())), code), "{fields}");
            assert!(refusal.message.contains(cause), "{fields}: {refusal}");
        }
    }

    #[test]
    fn broken_json_says_where_it_broke() {
        let refusal = Request::from_json(r#"{"type":"hit""#).unwrap_err().refusal;
        assert_eq!(refusal.code, Code::BadMessage);
        assert!(refusal.message.contains("column 13"), "{refusal}");
    }
}
