//! A crowd in one arena, all guessing at once: how long each waits for their clue, and how much each is sent.
//!
//! `cargo bench -p cardroom --bench arena -- 100 5000` starts the built server on loopback for each size given.

#![expect(clippy::disallowed_methods, reason = "it runs in real time")]

#[expect(dead_code, reason = "the other benchmarks use the rest")]
mod node;

use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt, future, stream};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

const SIZES: [usize; 4] = [100, 200, 1000, 5000];
const GUESSES: [&str; 5] = ["1234", "5678", "9012", "3456", "7890"];
const CONNECTING_AT_ONCE: usize = 64;
const GIVE_UP_AFTER: Duration = Duration::from_secs(120);

struct Player {
    socket: WebSocketStream<TcpStream>,
    bytes_heard: usize,
}

impl Player {
    async fn connect(address: &str) -> Self {
        let stream = TcpStream::connect(address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        let config = WebSocketConfig::default().read_buffer_size(8192);
        let (socket, _) =
            client_async_with_config(format!("ws://{address}/ws"), stream, Some(config)).await.unwrap();
        Self { socket, bytes_heard: 0 }
    }

    /// Frames are searched and not parsed, to leave the cores to the server.
    async fn hear(&mut self, wanted: &str) -> String {
        loop {
            let Message::Text(text) = self.socket.next().await.unwrap().unwrap() else { continue };
            assert!(!text.starts_with(r#"{"type":"error""#), "{text}");
            self.bytes_heard += text.len();
            if text.contains(wanted) {
                return text.as_str().into();
            }
        }
    }

    async fn ask(&mut self, mut command: Value) -> String {
        command["id"] = "mine".into();
        self.socket.send(Message::text(command.to_string())).await.unwrap();
        self.hear(r#""id":"mine""#).await
    }

    /// Sends a command, and reads on until this turn begins. Returns when the answer came.
    async fn ask_until_turn(&mut self, command: Value, turn: usize) -> Instant {
        let (answer, begins) = (self.ask(command).await, format!(r#"{{"type":"turn","turn":{turn}}}"#));
        let answered_at = Instant::now();
        if !answer.contains(&begins) {
            self.hear(&begins).await;
        }
        answered_at
    }
}

async fn measure(address: &str, size: usize) {
    let mut host = Player::connect(address).await;
    let create = json!({ "type": "create", "preset": "cows-and-bulls", "rules": { "seats": size }, "stack": ["0472"], "watch": true });
    let table = host.ask(create).await.parse::<Value>().unwrap()["table"].clone();
    let connecting = stream::iter(0..size).map(|_| Player::connect(address));
    let mut players: Vec<_> = connecting.buffer_unordered(CONNECTING_AT_ONCE).collect().await;

    let (began, join) = (Instant::now(), json!({ "type": "join", "table": table }));
    future::join_all(players.iter_mut().map(|player| player.ask_until_turn(join.clone(), 1))).await;
    let seating = began.elapsed();

    let (mut waits, mut slowest_turn, mut most_bytes) = (Vec::new(), Duration::ZERO, 0);
    for (digits, next_turn) in GUESSES.into_iter().zip(2..) {
        players.iter_mut().for_each(|player| player.bytes_heard = 0);
        let (began, guess) = (Instant::now(), json!({ "type": "guess", "digits": digits }));
        let guessing = players.iter_mut().map(|player| player.ask_until_turn(guess.clone(), next_turn));
        waits.extend(future::join_all(guessing).await.into_iter().map(|answered_at| answered_at - began));
        slowest_turn = slowest_turn.max(began.elapsed());
        most_bytes = players.iter().map(|player| player.bytes_heard).fold(most_bytes, usize::max);
    }
    waits.sort();
    let [median, last, turn, seating] =
        [waits[waits.len() / 2], waits[waits.len() - 1], slowest_turn, seating].map(|time| time.as_millis());
    println!("{size:7} {median:11} {last:9} {turn:12} {most_bytes:12} {seating:10}");
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let given: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    println!("Times are in ms from the first guess of a turn being sent, over {} turns.", GUESSES.len());
    println!("players median clue last clue all see next bytes a turn to seat all");
    for &size in if given.is_empty() { &SIZES[..] } else { &given } {
        let data = node::data_folder();
        let server = node::Node::start(data.path(), &[]);
        let address = server.url.trim_start_matches("http://");
        tokio::time::timeout(GIVE_UP_AFTER, measure(address, size)).await.expect("the match goes on");
    }
}
