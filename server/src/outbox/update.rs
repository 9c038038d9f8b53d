//! An update on its way to a socket: the part that everyone shares, and one viewer's own.

use std::cell::RefCell;
use std::sync::Arc;

use cardroom_games::Observation;
use cardroom_protocol::{About, Command, Event, Id, TableCode, Update, View, You};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// How a socket is answered.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Encoding {
    Json,
    Text,
}

/// A part of an update, in the form that its socket needs.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Encoded<T> {
    /// Serialised while the table is still in the CPU's cache. A `RawValue` would be parsed again as it is made.
    Json(Box<str>),
    /// To be put into words.
    Value(Box<T>),
}

impl<T: Serialize + DeserializeOwned + Clone> Encoded<T> {
    pub(crate) fn new(encoding: Encoding, value: T) -> Self {
        match encoding {
            Encoding::Json => Self::json(&value),
            Encoding::Text => Self::Value(Box::new(value)),
        }
    }

    /// With one allocation, where a growing string would take five.
    pub(crate) fn json(value: &T) -> Self {
        thread_local!(static JSON: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
        JSON.with_borrow_mut(|json| {
            json.clear();
            write(json, "", value);
            Self::Json(str::from_utf8(json).expect("JSON is UTF-8").into())
        })
    }

    pub(crate) fn json_bytes(&self) -> usize {
        match self {
            Self::Json(json) => json.len(),
            Self::Value(value) => Self::json(value).json_bytes(),
        }
    }

    pub(crate) fn value(&self) -> Option<T> {
        match self {
            Self::Json(json) => serde_json::from_str(json).ok(),
            Self::Value(value) => Some(T::clone(value)),
        }
    }

    fn write(&self, json: &mut Vec<u8>, key: &str) {
        match self {
            Self::Json(text) => [key, text].into_iter().for_each(|part| json.extend(part.as_bytes())),
            Self::Value(value) => write(json, key, value),
        }
    }
}

fn write(json: &mut Vec<u8>, key: &str, value: &impl Serialize) {
    json.extend(key.as_bytes());
    serde_json::to_writer(json, value).expect("an update serialises");
}

/// Made once for all the viewers with one encoding.
#[derive(Serialize, Deserialize)]
pub(crate) struct SharedPart {
    pub table: TableCode,
    pub seq: u64,
    pub events: Encoded<Vec<Event>>,
    pub view: Encoded<View>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct EncodedUpdate<S = Arc<SharedPart>> {
    pub shared: S,
    pub you: Encoded<You>,
    pub time_left_ms: Option<u64>,
    pub skipped: bool,
    pub about: Option<Box<About>>,
    /// For a connection that is training, at a table that allows advice.
    pub observation: Option<Arc<Observation>>,
    /// In the reply to its move: what it faced, and what it did.
    pub decision: Option<Box<(Observation, Command)>>,
}

impl<S> EncodedUpdate<S> {
    pub(crate) fn with_shared<T>(self, shared: T) -> EncodedUpdate<T> {
        let Self { you, time_left_ms, skipped, about, observation, decision, .. } = self;
        EncodedUpdate { shared, you, time_left_ms, skipped, about, observation, decision }
    }
}

impl EncodedUpdate {
    /// The same JSON as the protocol's `Update`, without serialising the view again.
    pub(crate) fn write_json(&self, id: Option<&Id>, json: &mut Vec<u8>) {
        let SharedPart { table, seq, events, view } = self.shared.as_ref();
        json.extend(br#"{"type":"update""#);
        id.into_iter().for_each(|id| write(json, r#","id":"#, id));
        write(json, r#","table":"#, table);
        write(json, r#","seq":"#, seq);
        write(json, r#","time_left_ms":"#, &self.time_left_ms);
        if self.skipped {
            json.extend(br#","skipped":true"#);
        }
        events.write(json, r#","events":"#);
        view.write(json, r#","view":"#);
        self.you.write(json, r#","you":"#);
        let Some(about) = &self.about else { return json.push(b'}') };
        // Its fields are the update's own, so its opening brace gives way to a comma.
        let brace = json.len();
        write(json, "", about);
        json[brace] = b',';
    }

    pub(crate) fn to_update(&self) -> Option<Update> {
        let (&SharedPart { table, seq, .. }, &Self { time_left_ms, skipped, .. }) = (&*self.shared, self);
        let (events, view, you) = (self.shared.events.value()?, self.shared.view.value()?, self.you.value()?);
        let about = self.about.as_deref().cloned();
        Some(Update { table, seq, time_left_ms, skipped, events, view, you, about })
    }
}
