//! A club's tournament: how soon everyone is at their next table, and how much of the club each is sent in a stage.
//!
//! `cargo bench -p cardroom --bench tournament -- 100 1000 duels` starts the built server on loopback for each size and
//! kind of stage given, or for all.

#[expect(dead_code, reason = "the other benchmarks use the rest")]
mod node;

use std::time::Duration;

use futures_util::{SinkExt, StreamExt, stream};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

/// The largest fills a club, with its organiser.
const SIZES: [usize; 3] = [100, 1000, 4999];
/// Each with its preset and its deal.
const KINDS: [[&str; 3]; 3] =
    [["blackjack", "casino", "shared"], ["duplicate", "casino", "duplicate"], ["duels", "duel", "shared"]];
const STAGES: usize = 3;
const ROUNDS: u32 = 2;
/// Before each move. Those who are seated first play while the rest are still on their way.
const THINK: Duration = Duration::from_millis(500);
const CONNECTING_AT_ONCE: usize = 64;
const GIVE_UP_AFTER: Duration = Duration::from_secs(600);

/// What an entrant reports, once each a stage.
enum Progress {
    /// They have their seat, or a bye.
    Placed(Instant),
    StageEnded(Received),
}

/// The `club` frames from a stage's first to the one that shows its end.
#[derive(Clone, Copy, Default)]
struct Received {
    frames: usize,
    bytes: usize,
}

/// Of a `club` frame or of an update. The rest of each is left unparsed, to leave the cores to the server.
#[derive(Deserialize)]
struct You {
    table: Option<String>,
    status: Option<String>,
    seat: Option<u32>,
    #[serde(default)]
    actions: Vec<String>,
}

impl You {
    fn of(frame: &str) -> Self {
        let (_, rest) = frame.split_once(r#""you":"#).unwrap();
        Self::deserialize(&mut serde_json::Deserializer::from_str(rest)).unwrap()
    }
}

struct Member(WebSocketStream<TcpStream>);

impl Member {
    async fn connect(address: &str, name: String) -> Self {
        let stream = TcpStream::connect(address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        let config = WebSocketConfig::default().read_buffer_size(8192);
        let connected = client_async_with_config(format!("ws://{address}/ws"), stream, Some(config)).await;
        let mut member = Self(connected.unwrap().0);
        member.ask(json!({ "type": "hello", "name": name })).await;
        member
    }

    async fn send(&mut self, command: Value) {
        self.0.send(Message::text(command.to_string())).await.unwrap();
    }

    /// Safe to cancel.
    async fn hear(&mut self) -> Utf8Bytes {
        loop {
            let Message::Text(text) = self.0.next().await.unwrap().unwrap() else { continue };
            assert!(!text.starts_with(r#"{"type":"error""#) || text.contains(r#""code":"stale""#), "{text}");
            return text;
        }
    }

    async fn ask(&mut self, mut command: Value) -> Utf8Bytes {
        command["id"] = "mine".into();
        self.send(command).await;
        loop {
            let text = self.hear().await;
            if text.contains(r#""id":"mine""#) {
                return text;
            }
        }
    }

    /// Follows `you.table`, and plays there.
    async fn compete(mut self, progress: mpsc::UnboundedSender<Progress>) {
        let (mut table, mut is_placed, mut received) = (None, false, Received::default());
        let (mut latest, mut move_at) = (Utf8Bytes::default(), None);
        loop {
            let text = tokio::select! {
                biased;
                text = self.hear() => text,
                () = sleep_until(move_at.unwrap_or_else(Instant::now)), if move_at.is_some() => {
                    move_at = None;
                    if let Some(command) = choose(&latest.parse().unwrap()) {
                        self.send(command).await;
                    }
                    continue;
                }
            };
            let has_place = if text.starts_with(r#"{"type":"update""#) {
                let you = You::of(&text);
                move_at = (!you.actions.is_empty()).then(|| move_at.unwrap_or(Instant::now() + THINK));
                latest = text;
                !is_placed && you.seat.is_some() && latest.contains(r#""id":"seat""#)
            } else if text.starts_with(r#"{"type":"club""#) {
                let (you, is_playing) = (You::of(&text), text.contains(r#""phase":"playing""#));
                if is_playing || received.frames > 0 {
                    received = Received { frames: received.frames + 1, bytes: received.bytes + text.len() };
                }
                if !is_playing && received.frames > 0 {
                    progress.send(Progress::StageEnded(std::mem::take(&mut received))).unwrap();
                    is_placed = false;
                }
                if you.table.is_some() && you.table != table {
                    table = you.table;
                    self.send(json!({ "type": "join", "table": table, "id": "seat" })).await;
                }
                !is_placed && you.status.as_deref() == Some("bye")
            } else {
                false
            };
            if has_place {
                progress.send(Progress::Placed(Instant::now())).unwrap();
                is_placed = true;
            }
        }
    }
}

/// Bets the minimum, and stands.
fn choose(update: &Value) -> Option<Value> {
    let you = &update["you"];
    let own = update["view"]["seats"].as_array()?.iter().find(|seat| seat["seat"] == you["seat"])?;
    let can = |action: &str| you["actions"].as_array().is_some_and(|all| all.contains(&action.into()));
    let mut command = match () {
        () if can("insure") => json!({ "type": "insure", "take": false }),
        () if can("stand") => json!({ "type": "stand" }),
        () if can("bet") && own["bet"].is_null() && own["bet_hidden"] != true => {
            json!({ "type": "bet", "amount": you["min_bet"] })
        }
        () => return None,
    };
    command["prompt"] = you["prompt"].clone();
    Some(command)
}

async fn measure(address: &str, [kind, preset, deal]: [&str; 3], size: usize) {
    let mut organiser = Member::connect(address, "Organiser".into()).await;
    let club = organiser.ask(json!({ "type": "create_club" })).await.parse::<Value>().unwrap()["club"].take();
    let games = json!([{ "preset": preset, "rules": { "rounds": ROUNDS, "pace_ms": 0 } }]);
    let plan = json!({ "type": "create_tournament", "games": games, "stages": STAGES, "deal": deal, "break_seconds": null });
    organiser.ask(plan).await;
    organiser.ask(json!({ "type": "enter", "playing": false })).await;

    let (progress, mut reports) = mpsc::unbounded_channel();
    let join = async |number| {
        let mut member = Member::connect(address, format!("Entrant {number}")).await;
        member.ask(json!({ "type": "join_club", "club": club })).await;
        member
    };
    let (mut joining, mut entrants) =
        (stream::iter(0..size).map(join).buffer_unordered(CONNECTING_AT_ONCE), JoinSet::new());
    while let Some(member) = joining.next().await {
        entrants.spawn(member.compete(progress.clone()));
    }

    let (mut waits, mut longest_stage, mut most) = (Vec::new(), Duration::ZERO, Received::default());
    for _ in 0..STAGES {
        let (began, mut ended) = (Instant::now(), 0);
        organiser.send(json!({ "type": "start_tournament" })).await;
        while ended < size {
            tokio::select! {
                biased;
                Some(failed) = entrants.join_next() => failed.unwrap(),
                Some(report) = reports.recv() => match report {
                    Progress::Placed(at) => waits.push(at - began),
                    Progress::StageEnded(Received { frames, bytes }) => {
                        most = Received { frames: most.frames.max(frames), bytes: most.bytes.max(bytes) };
                        ended += 1;
                    }
                },
                _ = organiser.hear() => {}
            }
        }
        longest_stage = longest_stage.max(began.elapsed());
    }
    assert_eq!(waits.len(), size * STAGES, "everyone has a place in every stage");
    entrants.shutdown().await;
    waits.sort();
    let [median, last, stage] =
        [waits[waits.len() / 2], waits[waits.len() - 1], longest_stage].map(|time| time.as_millis());
    println!("{kind:9} {size:8} {median:13} {last:11} {stage:11} {:11} {:10}", most.frames, most.bytes);
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let words: Vec<_> = std::env::args().collect();
    let sizes: Vec<usize> = words.iter().filter_map(|word| word.parse().ok()).collect();
    let kinds: Vec<_> =
        KINDS.into_iter().filter(|[kind, ..]| words.iter().any(|word| word == kind)).collect();
    println!("Times are in ms from start_tournament being sent, over {STAGES} stages of {ROUNDS} rounds.");
    println!("Frames and bytes are the most that any one member was sent in any one stage.");
    println!("          entrants median seated last seated stage ended club frames club bytes");
    for &kind in if kinds.is_empty() { &KINDS[..] } else { &kinds } {
        for &size in if sizes.is_empty() { &SIZES[..] } else { &sizes } {
            let data = node::data_folder();
            let server = node::Node::start(data.path(), &[]);
            let address = server.url.trim_start_matches("http://");
            timeout(GIVE_UP_AFTER, measure(address, kind, size)).await.expect("the tournament goes on");
        }
    }
}
