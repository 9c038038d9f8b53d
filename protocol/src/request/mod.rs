//! Reads a JSON command, and says exactly what is wrong with one that cannot be read.

mod fault;

use serde_json::{Map, Value};

use crate::derives::*;
use crate::{Command, Refusal, RepeatedKey};

const LONGEST_ID_BYTES: usize = 128;

/// Chosen by the client, and repeated in the one frame that answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Id {
    Number(serde_json::Number),
    Text(String),
}

/// What a client sends.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Request {
    pub id: Option<Id>,
    /// The `prompt` from `you`. A move that carries an old one is refused as `stale`.
    pub prompt: Option<u64>,
    #[serde(flatten)]
    pub command: Command,
}

/// A message that is not a command, with its `id` if that much could be read.
#[derive(Clone, Debug, PartialEq)]
pub struct BadRequest {
    pub id: Option<Id>,
    pub refusal: Refusal,
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self { id: None, prompt: None, command }
    }
}

impl Request {
    pub fn from_json(text: &str) -> Result<Self, BadRequest> {
        let anonymous = |why: String| BadRequest { id: None, refusal: Refusal::bad_message(why) };
        let not_json = |error| anonymous(format!("That is not valid JSON: {error}."));
        let repeated: RepeatedKey = serde_json::from_str(text).map_err(not_json)?;
        let Value::Object(mut fields) = serde_json::from_str(text).map_err(not_json)? else {
            return Err(anonymous(r#"A command is a JSON object, like {"type":"look"}."#.into()));
        };
        let id = match fields.remove("id") {
            None | Some(Value::Null) => None,
            Some(Value::Number(number)) => Some(Id::Number(number)),
            Some(Value::String(text)) if text.len() <= LONGEST_ID_BYTES => Some(Id::Text(text)),
            Some(_) => {
                let why = format!("An id is a number, or a string of up to {LONGEST_ID_BYTES} bytes.");
                return Err(anonymous(why));
            }
        };
        match repeated.refuse().and_then(|()| read_fields(fields)) {
            Ok((prompt, command)) => Ok(Self { id, prompt, command }),
            Err(refusal) => Err(BadRequest { id, refusal }),
        }
    }
}

fn read_fields(mut fields: Map<String, Value>) -> Result<(Option<u64>, Command), Refusal> {
    // A field that is null counts as left out, as most languages' serialisers mean it. Only these two have a
    // meaning of their own for null.
    fields.retain(|field, value| !value.is_null() || field == "until" || field == "break_seconds");
    let not_a_prompt = || Refusal::bad_value("A prompt is the whole number given in `you`.");
    let prompt =
        fields.remove("prompt").map(|prompt| prompt.as_u64().ok_or_else(not_a_prompt)).transpose()?;
    let Some(Value::String(kind)) = fields.get("type") else {
        return Err(Refusal::bad_message(r#"A command needs a type, like {"type":"look"}."#));
    };
    let command = Command::read(&fields).map_err(|error| fault::explain(kind, &fields, &error))?;
    Ok((prompt, command))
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
            (r#""type":"bet""#, Code::BadMessage, "bet needs the field amount"),
            (r#""type":"create","privat":true"#, Code::BadMessage, r#"no field "privat""#),
            (r#""type":"hit","seat":1"#, Code::BadMessage, r#"no field "seat""#),
            (r#""type":"bet","amount":25.001"#, Code::BadValue, "decimals"),
            (r#""type":"bet","amount":1e30"#, Code::BadValue, "too large"),
            (r#""type":"bet","amount":"25""#, Code::BadValue, "Bad amount"),
            (r#""type":"bet","amount":25,"seed":"a b""#, Code::BadValue, "Bad seed"),
            (r#""type":"insure","take":"yes""#, Code::BadValue, "Bad take: it takes true or false."),
            (r#""type":"history","limit":-1"#, Code::BadValue, "a whole number that is not negative"),
            (r#""type":"autopilot","until":false"#, Code::BadValue, "it takes one of"),
            (
                r#""type":"count","running_count":1.5"#,
                Code::BadValue,
                "Bad running_count: it takes a whole number",
            ),
            (r#""type":"bet","amount":25,"amount":2500"#, Code::BadMessage, r#""amount" is given twice"#),
            (r#""type":"hit","type":"stand""#, Code::BadMessage, r#""type" is given twice"#),
            (r#""type":"create","rules":{"decks":1,"decks":2}"#, Code::BadMessage, "given twice"),
            (r#""type":"hit","prompt":-1"#, Code::BadValue, "prompt"),
        ];
        for (fields, code, cause) in cases {
            let BadRequest { id, refusal } =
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
