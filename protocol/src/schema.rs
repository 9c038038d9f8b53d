//! The JSON Schema of the protocol, generated from its types.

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
