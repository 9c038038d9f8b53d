//! The whole server in paused time, over sockets in memory and a store that fails on request.

mod club_operations;
mod club_words;
mod clubs;
mod compute;
mod crowds;
mod faults;
mod fuzz;
mod layers;
mod limits;
mod login_cookie;
mod names;
mod paths;
mod quick_join;
mod returning;
mod seeded;
mod simulation;
mod storage;
mod table_names;
mod time;
mod waiting;
mod wall_clock;
mod websocket;
mod your_tables;

use std::sync::Arc;
use std::time::Duration;

use cardroom_games::Moment;
use cardroom_protocol::Reply;
use futures_util::{SinkExt, StreamExt};
use parking_lot::Mutex;

use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::time::{Instant, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{WebSocketStream, client_async};

use crate::app::{App, Environment, Settings};
use crate::clock::Clock;
use crate::config::Config;
use crate::random::Random;
use crate::store::{InjectedFault, MemoryStore};

/// Ada gets 10 and 6, Bob 9 and 9, and the dealer 10 and 7. A 4 comes next.
const TWO_HANDS: &str = "create casino stack=Ts,9c,Td,6h,9d,7s,4c";
const OPENED_AT: Moment = Moment(1_800_000_000_000);
const HOME: &str = "192.0.2.1";
const ELSEWHERE: &str = "198.51.100.1";

struct House {
    app: App,
    store: Arc<MemoryStore>,
    random: Random,
    /// What the wall clock was set to, and when.
    wall: Arc<Mutex<(Moment, Instant)>>,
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
        Self::seeded(0, settings)
    }

    fn seeded(seed: u64, settings: Settings) -> Self {
        Self::on(Arc::default(), seeded::random(seed), OPENED_AT, settings)
    }

    /// Another server on the same store, with the default limits, once this one has stopped.
    async fn restart(&self) -> Self {
        self.app.stop().await;
        let settings = Settings { rate_limits: true, ..Settings::default() };
        Self::on(self.store.clone(), self.random.clone(), self.wall_time(), settings)
    }

    fn on(store: Arc<MemoryStore>, random: Random, now: Moment, settings: Settings) -> Self {
        let wall = Arc::new(Mutex::new((now, Instant::now())));
        let clock = Clock::new({
            let wall = wall.clone();
            move || {
                let (set_to, at) = *wall.lock();
                set_to + at.elapsed()
            }
        });
        let environment = Environment { clock, random: random.clone(), store: store.clone(), cluster: None };
        Self { app: App::new(environment, settings), store, random, wall }
    }

    fn wall_time(&self) -> Moment {
        self.app.runtime.clock.wall_time()
    }

    fn move_wall_clock(&self, ahead_ms: i64) {
        let set_to = &mut self.wall.lock().0;
        set_to.0 = set_to.0.saturating_add_signed(ahead_ms);
    }

    fn connect_from(&self, address: &str) -> DuplexStream {
        self.app.http.connect_in_process(address.parse().unwrap())
    }

    fn suffer(&self, fault: Option<InjectedFault>) {
        *self.store.fault.lock() = fault;
    }

    /// The head of the response, and the socket after it.
    async fn request(&self, head: &str) -> (String, DuplexStream) {
        let (mut stream, mut response) = (self.connect_from("127.0.0.1"), String::new());
        stream.write_all(format!("{head}\n\n").replace('\n', "\r\n").as_bytes()).await.unwrap();
        while !response.ends_with("\r\n\r\n") {
            response.push(stream.read_u8().await.unwrap().into());
        }
        (response, stream)
    }

    async fn socket_from(&self, address: &str) -> Guest {
        let stream = self.connect_from(address);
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

async fn with_standing_tables(limits: &str) -> House {
    let house = House::limited(limits);
    house.app.prepare(&Config::read(None).unwrap().tables).await.unwrap();
    house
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

    /// The answer, whatever else comes first.
    async fn call(&mut self, mut command: Value) -> Value {
        command["id"] = "mine".into();
        self.say(&command.to_string()).await;
        loop {
            let frame = self.hear().await;
            if frame["id"] == "mine" {
                return frame;
            }
        }
    }

    /// As `call`, for words.
    async fn type_in(&mut self, words: &str) -> Value {
        self.call(json!(cardroom_protocol::words::parse(words, &Default::default()).unwrap())).await
    }

    /// The code of the table that these words lead to.
    async fn go(&mut self, words: &str) -> String {
        let answer = self.type_in(words).await;
        answer["table"].as_str().unwrap_or_else(|| panic!("{words}: {answer}")).into()
    }

    async fn join(&mut self, table: &str) -> Value {
        self.call(json!({ "type": "join", "table": table })).await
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
