//! Conversations kept as JSON lines of who sent what, and the answer. A later answer may only add to it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::client::Client;
use crate::server::Server;

/// Fields that differ from run to run, or are prose. Only their types are compared.
const UNSTEADY: &str = "at_ms commit csv ended_at_ms hint id invite lines message player reason table tables time_left_ms time_ms token web_client";

#[derive(Serialize, Deserialize)]
struct Line {
    who: String,
    /// Words or JSON, in which `TABLE` stands for the code in the latest update.
    sends: String,
    answer: Value,
}

pub(super) struct Conversation<'a> {
    server: &'a Server,
    pub clients: BTreeMap<String, Client>,
    pub table: String,
    pub recorded: String,
}

impl<'a> Conversation<'a> {
    pub(super) fn with(server: &'a Server) -> Self {
        Self { server, clients: BTreeMap::new(), table: String::new(), recorded: String::new() }
    }

    pub(super) fn ask(&mut self, who: &str, sends: &str) -> Value {
        let client = self.clients.entry(who.into()).or_insert_with(|| Client::silent(&self.server.address));
        let answer = client.ask(&sends.replace("TABLE", &self.table));
        if answer["type"] == "update" {
            self.table = client.table().into();
        }
        let line = Line { who: who.into(), sends: sends.into(), answer };
        self.recorded += &(serde_json::to_string(&line).unwrap() + "\n");
        line.answer
    }
}

/// Returns the tables that it was at.
pub(super) fn replay(recorded: &str, server: &Server) -> BTreeSet<String> {
    let (mut conversation, mut tables) = (Conversation::with(server), BTreeSet::new());
    for Line { who, sends, answer } in recorded.lines().map(|line| serde_json::from_str(line).unwrap()) {
        let now = conversation.ask(&who, &sends);
        assert!(keeps("", &answer, &now), "{who}: {sends}\nwas {answer}\n is {now}");
        tables.insert(conversation.table.clone());
    }
    tables.remove("");
    tables
}

pub(super) fn keeps(field: &str, old: &Value, new: &Value) -> bool {
    match (old, new) {
        _ if UNSTEADY.split(' ').any(|it| it == field) => {
            std::mem::discriminant(old) == std::mem::discriminant(new)
        }
        (Value::Object(old), Value::Object(new)) => {
            old.iter().all(|(field, old)| new.get(field).is_some_and(|new| keeps(field, old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            let (may_grow, mut rest) = (["events", "actions"].contains(&field), new.iter());
            (may_grow || old.len() == new.len()) && old.iter().all(|old| rest.any(|new| keeps("", old, new)))
        }
        (Value::Number(old), Value::Number(new)) => {
            (old.as_f64().unwrap() - new.as_f64().unwrap()).abs() < 1e-9
        }
        _ => old == new,
    }
}

#[test]
fn an_answer_may_gain_fields_and_events_but_lose_or_change_none() {
    let old =
        serde_json::json!({ "bank": 25, "token": "ab", "events": [{ "type": "deal" }], "cards": ["As"] });
    let with = |field: &str, value: &str| {
        let mut new = old.clone();
        new[field] = value.parse().unwrap();
        keeps("", &old, &new)
    };
    assert!(
        with("luck", "1")
            && with("token", r#""cd""#)
            && with("events", r#"[{"type":"new"},{"type":"deal"}]"#)
    );
    for (field, value) in
        [("bank", "26"), ("bank", r#""25""#), ("token", "1"), ("events", "[]"), ("cards", r#"["As","2c"]"#)]
    {
        assert!(!with(field, value), "{field}: {value}");
    }
}
