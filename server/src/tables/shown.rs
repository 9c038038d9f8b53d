//! An update on its way to a socket: the part that everyone shares, and one viewer's own.

use std::sync::Arc;

use cardroom_games::Observation;
use cardroom_protocol::{About, Command, Frame, Id, TableCode, You};
use serde::{Deserialize, Serialize};

/// The part of an update that everyone gets, serialised once.
#[derive(Serialize, Deserialize)]
pub(crate) struct Public {
    pub table: TableCode,
    pub seq: u64,
    /// Both are JSON. A `RawValue` would be parsed again each time that it is made.
    pub events: Box<str>,
    pub view: Box<str>,
}

/// An update's `you`, serialised while the table is still in the CPU's cache. The default is a stranger's.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Own(pub(super) Box<str>);

impl Own {
    pub(crate) fn read(&self) -> You {
        serde_json::from_str(&self.0).unwrap_or_default()
    }
}

/// An update on its way to one connection.
#[derive(Serialize, Deserialize)]
pub(crate) struct Shown<P = Arc<Public>> {
    pub public: P,
    pub you: Own,
    pub time_left_ms: Option<u64>,
    pub skipped: bool,
    pub about: Option<Box<About>>,
    /// For a connection that wants puzzles, at a table that allows advice.
    pub puzzle: Option<Arc<Observation>>,
    /// In the answer to its move: what it faced, and what it did.
    pub solved: Option<Box<(Observation, Command)>>,
}

impl<P> Shown<P> {
    pub(super) fn with_public<Q>(self, public: Q) -> Shown<Q> {
        let Self { you, time_left_ms, skipped, about, puzzle, solved, .. } = self;
        Shown { public, you, time_left_ms, skipped, about, puzzle, solved }
    }
}

impl Shown {
    /// The same JSON as the protocol's `Update`, without serialising the view again.
    pub(crate) fn write_json(&self, id: Option<&Id>, json: &mut Vec<u8>) {
        fn field(json: &mut Vec<u8>, name: &str, value: &(impl Serialize + ?Sized)) {
            json.extend(name.as_bytes());
            serde_json::to_writer(json, value).expect("an update serialises");
        }
        let Public { table, seq, events, view } = self.public.as_ref();
        json.extend(br#"{"type":"update""#);
        id.into_iter().for_each(|id| field(json, r#","id":"#, id));
        field(json, r#","table":"#, table);
        field(json, r#","seq":"#, seq);
        field(json, r#","time_left_ms":"#, &self.time_left_ms);
        if self.skipped {
            json.extend(br#","skipped":true"#);
        }
        for part in [r#","events":"#, events, r#","view":"#, view, r#","you":"#, &self.you.0] {
            json.extend(part.as_bytes());
        }
        let Some(about) = &self.about else { return json.push(b'}') };
        // Its fields are the update's own, so its opening brace gives way to a comma.
        let brace = json.len();
        field(json, "", about);
        json[brace] = b',';
    }

    pub(crate) fn to_frame(&self) -> Frame {
        let mut json = Vec::new();
        self.write_json(None, &mut json);
        serde_json::from_slice(&json).expect("the server reads its own frames")
    }
}
