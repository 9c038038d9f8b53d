//! The JSON Schema of the protocol, generated from its types.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::{Reply, Request};

/// Describes any message: a `Request` from a client or a `Reply` from the server.
pub fn schema() -> Value {
    // A request may leave out what has a default; a reply always has it.
    let mut requests = SchemaSettings::draft2020_12().for_deserialize().into_generator();
    let mut replies = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let messages = [requests.subschema_for::<Request>(), replies.subschema_for::<Reply>()];
    let mut definitions = requests.take_definitions(true);
    definitions.extend(replies.take_definitions(true));
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "cardroom",
        "description": "One WebSocket message of the cardroom protocol.",
        "anyOf": messages,
        "$defs": definitions,
    })
}

/// Lists an enum's own variants and the games' side by side, as the wire has them.
pub(crate) fn as_one_list(schema: &mut Schema) {
    fn variants(schema: &Value) -> Vec<&Value> {
        match schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
            Some(within) if schema.get("properties").is_none() => within.iter().flat_map(variants).collect(),
            _ => vec![schema],
        }
    }
    let all = json!(variants(schema.as_value()));
    schema.remove("anyOf");
    schema.insert("oneOf".into(), all);
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_command_frame_and_event_has_a_type_of_its_own_and_every_command_is_known_by_it() {
        for name in ["Request", "Reply", "Event"] {
            let mut taken = BTreeSet::new();
            for variant in schema()["$defs"][name]["oneOf"].as_array().unwrap() {
                let kind = &variant["properties"]["type"]["const"];
                assert!(kind.is_string(), "{variant} needs #[schemars(inline)]");
                assert!(taken.insert(kind.to_string()), "two of {name}'s variants are called {kind}");
                let read = serde_json::from_value::<crate::Command>(json!({ "type": kind }));
                let is_unknown = read.is_err_and(|why| why.to_string().contains("unknown variant"));
                assert!(name != "Request" || !is_unknown, "{kind} is missing from games/mod.rs");
            }
        }
    }
}
