//! Clients of the server: a program that speaks JSON, and a person who reads lines.

use std::net::TcpStream;
use std::time::Duration;

use cardroom_protocol::{Request, You, words};
use serde_json::Value;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

/// An unoptimised build on a busy machine takes longer over a paytable's first odds than one command may.
const ADVICE_TRIES: usize = 5;

/// Only so that a test that would hang fails instead.
const PATIENCE: Duration = Duration::from_secs(20);

pub(crate) struct Wire(pub WebSocket<TcpStream>);

impl Wire {
    pub(crate) fn open(address: &str, path: &str) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self(tungstenite::client(format!("ws://{address}{path}"), stream).unwrap().0)
    }

    pub(crate) fn write(&mut self, text: &str) {
        // A closed socket shows itself at the next read.
        let _ = self.0.send(Message::text(text));
    }

    /// None once the socket has closed.
    pub(crate) fn read(&mut self) -> Option<String> {
        let began = std::time::Instant::now();
        loop {
            match self.0.read() {
                Ok(Message::Text(text)) => return Some(text.as_str().into()),
                Ok(_) => assert!(began.elapsed() < PATIENCE, "nothing but pings came within {PATIENCE:?}"),
                Err(tungstenite::Error::Io(error)) if error.kind() == std::io::ErrorKind::WouldBlock => {
                    panic!("nothing came within {PATIENCE:?}")
                }
                Err(_) => return None,
            }
        }
    }

    /// Every line up to the first that has `wanted` in it.
    pub(crate) fn read_until(&mut self, wanted: &str) -> String {
        let mut heard = String::new();
        while !heard.contains(wanted) {
            heard +=
                &(self.read().unwrap_or_else(|| panic!("closed before `{wanted}`, after:\n{heard}")) + "\n");
        }
        heard
    }

    pub(crate) fn type_until(&mut self, typed: &str, wanted: &str) -> String {
        self.write(typed);
        self.read_until(wanted)
    }
}

pub(crate) struct Client {
    pub wire: Wire,
    pub token: String,
    /// Every frame so far.
    pub frames: Vec<Value>,
    /// The latest update.
    pub update: Value,
}

impl Client {
    pub(crate) fn silent(address: &str) -> Self {
        Self {
            wire: Wire::open(address, "/ws"),
            token: String::new(),
            frames: Vec::new(),
            update: Value::Null,
        }
    }

    pub(crate) fn greeted(address: &str, hello: Value) -> Self {
        let mut client = Self::silent(address);
        client.token = client.must(&hello.to_string())["token"].as_str().unwrap().into();
        client
    }

    pub(crate) fn table(&self) -> &str {
        self.update["table"].as_str().unwrap()
    }

    pub(crate) fn hear(&mut self) -> Option<Value> {
        let frame: Value = self.wire.read()?.parse().unwrap();
        if frame["type"] == "update" {
            self.update = frame.clone();
        }
        self.frames.push(frame.clone());
        Some(frame)
    }

    pub(crate) fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::from_fn(|| self.hear()).find(is_wanted).expect("the socket stays open")
    }

    /// Sends JSON, or words as the JSON that they stand for. None if the socket closes first.
    pub(crate) fn try_ask(&mut self, command: &str) -> Option<Value> {
        let from_words = || Request::from(words::parse(command, &You::default()).unwrap());
        let mut request: Value =
            command.parse().unwrap_or_else(|_| serde_json::to_value(from_words()).unwrap());
        let id = self.frames.len();
        request["id"] = id.into();
        for tries_left in (0..ADVICE_TRIES).rev() {
            self.wire.write(&request.to_string());
            let answer = std::iter::from_fn(|| self.hear()).find(|frame| frame["id"] == id)?;
            if tries_left == 0 || request["type"] != "advice" || answer["code"] != "unavailable" {
                return Some(answer);
            }
            self.frames.pop();
        }
        None
    }

    pub(crate) fn ask(&mut self, command: &str) -> Value {
        self.try_ask(command).expect("the socket stays open")
    }

    pub(crate) fn must(&mut self, command: &str) -> Value {
        let answer = self.ask(command);
        assert_ne!(answer["type"], "error", "{command}: {answer}");
        answer
    }

    pub(crate) fn can(&self, action: &str) -> bool {
        list(&self.update["you"]["actions"]).contains(&action.into())
    }

    /// Bets and stands until this many more rounds have ended, alone at a table.
    pub(crate) fn play_rounds(&mut self, rounds: usize) {
        for _ in 0..rounds {
            self.must("bet 25");
            while !self.can("bet") {
                self.must(if self.can("insure") { "no" } else { "stand" });
            }
        }
    }
}

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// One field of each item.
pub(crate) fn column(items: &Value, field: &str) -> Value {
    list(items).iter().map(|item| item[field].clone()).collect()
}

pub(crate) fn hundredths(chips: &Value) -> i64 {
    (chips.as_f64().unwrap() * 100.0).round() as i64
}
