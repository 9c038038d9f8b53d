//! The whole server in paused time, over sockets in memory and a store that fails on request.

mod crowds;
mod faults;
mod fuzz;
mod limits;
mod sums;
mod time;

use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::Reply;
use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::io::DuplexStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{WebSocketStream, client_async};

use crate::hall::{Hall, Settings};
use crate::http::Hatch;
use crate::store::{MemoryStore, Mishap};

/// Ada gets 10 and 6, Bob 9 and 9, and the dealer 10 and 7. A 4 comes next.
const TWO_HANDS: &str = "create casino stack=Ts,9c,Td,6h,9d,7s,4c";

struct House {
    hall: Arc<Hall>,
    store: Arc<MemoryStore>,
    hatch: Hatch,
}

impl House {
    fn open() -> Self {
        Self::with(Settings::default())
    }

    /// With these lines under `[limits]`, and the rest of the limits as they come.
    fn limited(limits: &str) -> Self {
        let limits = toml::from_str(limits).unwrap();
        Self::with(Settings { limits, rate_limits: true, ..Settings::default() })
    }

    fn with(settings: Settings) -> Self {
        let store = Arc::new(MemoryStore::default());
        let hall = Hall::new(store.clone(), settings);
        Self { hatch: Hatch::to(hall.clone()), hall, store }
    }

    fn suffer(&self, mishap: Option<Mishap>) {
        *self.store.mishap.lock() = mishap;
    }

    async fn socket_from(&self, address: &str) -> Guest {
        let stream = self.hatch.connect_from(address.parse().unwrap());
        let (socket, _) = client_async("ws://house/ws", stream).await.unwrap();
        Guest { socket, token: String::new(), table: String::new() }
    }

    async fn guest(&self, hello: &str) -> Guest {
        self.guest_from("127.0.0.1", hello).await
    }

    async fn guest_from(&self, address: &str, hello: &str) -> Guest {
        let mut guest = self.socket_from(address).await;
        guest.token = guest.must(hello).await["token"].as_str().unwrap().into();
        guest
    }

    /// Ada and Bob with `TWO_HANDS` dealt, on Ada's turn, and with nothing left to read.
    async fn in_mid_hand(&self) -> [Guest; 2] {
        let (mut ada, mut bob) = (self.guest("name Ada").await, self.guest("name Bob").await);
        ada.must(TWO_HANDS).await;
        bob.must(&format!("join {}", ada.table)).await;
        bob.must("bet 100").await;
        ada.hear_for(1).await;
        ada.must("bet 100").await;
        bob.hear_for(1).await;
        [ada, bob]
    }
}

struct Guest {
    socket: WebSocketStream<DuplexStream>,
    token: String,
    table: String,
}

impl Guest {
    async fn say(&mut self, words: &str) {
        self.socket.send(Message::text(words)).await.unwrap();
    }

    /// The next frame. Reading also answers pings.
    async fn hear(&mut self) -> Value {
        loop {
            let Message::Text(text) = self.socket.next().await.unwrap().unwrap() else { continue };
            let (frame, typed): (Value, Reply) =
                (text.parse().unwrap(), serde_json::from_str(&text).unwrap());
            assert_eq!(frame, serde_json::to_value(typed).unwrap(), "a frame is just what its type writes");
            self.table = frame["table"].as_str().unwrap_or(&self.table).into();
            return frame;
        }
    }

    async fn hear_for(&mut self, seconds: u64) -> Vec<Value> {
        let mut heard = Vec::new();
        let listen = async {
            loop {
                heard.push(self.hear().await);
            }
        };
        let _ = timeout(Duration::from_secs(seconds), listen).await;
        heard
    }

    async fn ask(&mut self, words: &str) -> Value {
        self.say(words).await;
        self.hear().await
    }

    async fn must(&mut self, words: &str) -> Value {
        let answer = self.ask(words).await;
        assert_ne!(answer["type"], "error", "{words}: {answer}");
        answer
    }

    /// The table as it is once anything pending has been read.
    async fn look(&mut self) -> Value {
        self.hear_for(1).await;
        self.must("look").await
    }
}

fn total_of(update: &Value, seat: usize) -> &Value {
    &update["view"]["seats"][seat]["hands"][0]["total"]
}

fn has_event(updates: &[Value], kind: &str) -> bool {
    updates
        .iter()
        .filter_map(|update| update["events"].as_array())
        .flatten()
        .any(|event| event["type"] == kind)
}
