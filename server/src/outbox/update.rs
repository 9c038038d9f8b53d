//! An update on its way to a socket: the part that everyone shares, and one viewer's own.

use std::cell::RefCell;
use std::sync::Arc;

use cardroom_games::Observation;
use cardroom_protocol::{About, Action, Command, Event, Id, TableCode, Update, View, You};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use serde_json::Value;

use super::lenient;

/// How a socket is answered.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Encoding {
    Json,
    Text,
}

/// A part of an update, in the form that its socket needs. Between nodes it is always JSON in a string, so that a node
/// passes on what it could not read.
#[derive(Clone)]
pub(crate) enum Encoded<T> {
    /// Serialised while the table is still in the CPU's cache. A `RawValue` would be parsed again as it is made.
    Json(Box<str>),
    /// To be put into words.
    Value(Box<T>),
}

impl<T: Serialize> Serialize for Encoded<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Json(json) => json.serialize(serializer),
            Self::Value(value) => {
                serde_json::to_string(value).map_err(ser::Error::custom)?.serialize(serializer)
            }
        }
    }
}

impl<'de, T> Deserialize<'de> for Encoded<T> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        Box::deserialize(json).map(Self::Json)
    }
}

impl Encoded<Vec<Event>> {
    fn known_events(&self) -> Vec<Event> {
        match self {
            Self::Json(json) => lenient::items(json),
            Self::Value(events) => events.to_vec(),
        }
    }
}

impl Encoded<You> {
    /// Without any move that this version does not have.
    pub(crate) fn known(&self) -> Option<You> {
        self.value().or_else(|| {
            let Self::Json(json) = self else { return None };
            let mut you: Value = json.parse().ok()?;
            you.get_mut("actions")?.as_array_mut()?.retain(|action| Action::deserialize(action).is_ok());
            serde_json::from_value(you).ok()
        })
    }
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

    pub(super) fn value(&self) -> Option<T> {
        match self {
            Self::Json(json) => serde_json::from_str(json).ok(),
            Self::Value(value) => Some(T::clone(value)),
        }
    }

    pub(super) fn write(&self, json: &mut Vec<u8>, key: &str) {
        match self {
            Self::Json(text) => [key, text].into_iter().for_each(|part| json.extend(part.as_bytes())),
            Self::Value(value) => write(json, key, value),
        }
    }
}

pub(super) fn write(json: &mut Vec<u8>, key: &str, value: &impl Serialize) {
    json.extend(key.as_bytes());
    serde_json::to_writer(json, value).expect("an update serialises");
}

/// Made once for all the viewers with one encoding.
#[derive(Serialize, Deserialize)]
pub(crate) struct SharedPart {
    pub table: TableCode,
    pub seq: u64,
    /// The events are all that happened for a viewer who has had this `seq`.
    pub follows: u64,
    pub events: Encoded<Vec<Event>>,
    pub view: Encoded<View>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct EncodedUpdate<S = Arc<SharedPart>> {
    pub shared: S,
    pub you: Encoded<You>,
    pub time_left_ms: Option<u64>,
    pub skipped: bool,
    #[serde(deserialize_with = "lenient::optional")]
    pub about: Option<Box<About>>,
    /// For a connection that is training, at a table that allows advice.
    #[serde(deserialize_with = "lenient::optional")]
    pub observation: Option<Arc<Observation>>,
    /// In the reply to its move: what it faced, and what it did.
    #[serde(deserialize_with = "lenient::optional")]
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
        let SharedPart { table, seq, events, view, .. } = self.shared.as_ref();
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

    /// None if it is from a newer node, and this version cannot read its view.
    pub(crate) fn to_update(&self) -> Option<Update> {
        let (&SharedPart { table, seq, .. }, &Self { time_left_ms, skipped, .. }) = (&*self.shared, self);
        let (events, view, you) =
            (self.shared.events.known_events(), self.shared.view.value()?, self.you.known()?);
        let about = self.about.as_deref().cloned();
        Some(Update { table, seq, time_left_ms, skipped, events, view, you, about })
    }
}
