//! A blackjack player who plays on through anything, and a ledger of all that such players are sent.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::net::TcpStream;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::client::list;

const PING_AFTER: Duration = Duration::from_millis(250);
/// Past the 5 s in which an answer is due, a player tries another node.
/// A watcher stays, to see what a frozen node sends once it thaws.
const GIVE_UP_AFTER: Duration = Duration::from_secs(6);
/// Leaves the other tests some of the machine.
const THINK: Duration = Duration::from_millis(15);

/// A table's code, a round, and a seat.
pub(super) type Hand = (String, u64, u64);

#[derive(Default)]
pub(super) struct Ledger {
    pub views: BTreeMap<(String, u64), Value>,
    /// Each move that anyone was shown, by the `seq` that showed it.
    pub shown: BTreeMap<Hand, BTreeMap<u64, String>>,
    /// Each move that its player meant to make, once however often it was sent.
    pub meant: BTreeMap<Hand, Vec<String>>,
    /// The newest `seq` that each client has had, by table and place.
    pub latest: BTreeMap<(String, usize), u64>,
    /// The rounds that each table has dealt.
    pub rounds: BTreeMap<String, u64>,
    /// The node of each socket that closed or fell silent.
    pub sockets_lost: Vec<usize>,
    pub refusals: BTreeMap<String, usize>,
}

#[derive(Default)]
pub(super) struct Room {
    pub addresses: Mutex<Vec<String>>,
    pub ledger: Mutex<Ledger>,
    /// Bets stop.
    pub is_closing: AtomicBool,
    pub is_closed: AtomicBool,
}

pub(super) struct Driver<'a> {
    pub room: &'a Room,
    pub table: String,
    pub token: String,
    /// The first two play, and the third watches.
    pub place: usize,
    pub node: usize,
}

/// One socket, and the latest update on it.
struct Line {
    socket: WebSocket<TcpStream>,
    update: Value,
}

impl Driver<'_> {
    pub(super) fn run(mut self) {
        let mut unsettled = None;
        while !self.room.is_closed.load(Ordering::Relaxed) {
            if let Some(mut line) = self.connect()
                && self.play(&mut line, &mut unsettled).is_none()
            {
                self.room.ledger.lock().unwrap().sockets_lost.push(self.node);
            }
            self.node = (self.node + 1) % self.room.addresses.lock().unwrap().len();
        }
    }

    fn connect(&self) -> Option<Line> {
        std::thread::sleep(THINK);
        let address = self.room.addresses.lock().unwrap()[self.node].clone();
        let stream = TcpStream::connect(&address).ok()?;
        stream.set_read_timeout(Some(GIVE_UP_AFTER)).and(stream.set_nodelay(true)).unwrap();
        let (socket, _) = tungstenite::client(format!("ws://{address}/ws"), stream).ok()?;
        socket.get_ref().set_read_timeout(Some(PING_AFTER)).unwrap();
        Some(Line { socket, update: Value::Null })
    }

    /// None if the socket is lost. `unsettled` is a move that may or may not have been made.
    fn play(&self, line: &mut Line, unsettled: &mut Option<Value>) -> Option<()> {
        self.insist(line, &json!({ "type": "hello", "token": self.token }))?;
        self.insist(
            line,
            &json!({ "type": if self.place < 2 { "join" } else { "watch" }, "table": self.table }),
        )?;
        let mut answered_prompt = Value::Null;
        while !self.room.is_closed.load(Ordering::Relaxed) {
            if unsettled.is_none() && line.update["you"]["prompt"] != answered_prompt {
                *unsettled = self.choose(&line.update);
            }
            match unsettled {
                Some(command) => {
                    std::thread::sleep(THINK);
                    self.insist(line, command)?;
                    answered_prompt = unsettled.take()?["prompt"].clone();
                }
                None => drop(self.hear(line)?),
            }
        }
        Some(())
    }

    fn choose(&self, update: &Value) -> Option<Value> {
        let (you, view) = (&update["you"], &update["view"]);
        let (seat, round) = (you["seat"].as_u64()?, view["round"].as_u64()?);
        let (own, mut ledger) = (&view["seats"][seat as usize], self.room.ledger.lock().unwrap());
        // Once one has bet the other must, or the round would never be dealt.
        let is_wanted = !self.room.is_closing.load(Ordering::Relaxed)
            || ledger.meant.contains_key(&(self.table.clone(), round + 1, 1 - seat));
        let (kind, round) = match list(&you["actions"]).first()?.as_str()? {
            "bet" if own["bet"].is_null() && is_wanted => ("bet", round + 1),
            "hit" if own["hands"][0]["total"].as_u64()? < 17 => ("hit", round),
            "hit" => ("stand", round),
            _ => return None,
        };
        ledger.meant.entry((self.table.clone(), round, seat)).or_default().push(kind.into());
        Some(json!({ "type": kind, "prompt": you["prompt"], "amount": (kind == "bet").then_some(25) }))
    }

    /// Sends a command until it is known to have been carried out.
    fn insist(&self, line: &mut Line, command: &Value) -> Option<()> {
        let mut command = command.clone();
        command["id"] = "mine".into();
        loop {
            line.socket.send(Message::text(command.to_string())).ok()?;
            let answer = std::iter::from_fn(|| self.hear(line)).find(|frame| frame["id"] == "mine")?;
            let Some(code) = answer["code"].as_str() else { return Some(()) };
            *self.room.ledger.lock().unwrap().refusals.entry(code.into()).or_default() += 1;
            match code {
                "stale" => return Some(()),
                "unavailable" | "outcome_unknown" => std::thread::sleep(10 * THINK),
                _ => panic!("{command} got {answer}"),
            }
        }
    }

    /// Null for anything but a frame. It asks nothing of the table, so an update that is lost stays lost.
    fn hear(&self, line: &mut Line) -> Option<Value> {
        let began = Instant::now();
        let text = loop {
            match line.socket.read() {
                Ok(Message::Text(text)) => break text,
                Ok(_) => return Some(Value::Null),
                Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                    let stays = self.place == 2 && !self.room.is_closed.load(Ordering::Relaxed);
                    (stays || began.elapsed() < GIVE_UP_AFTER).then_some(())?;
                    line.socket.send(Message::Ping(Default::default())).ok()?;
                }
                Err(_) => return None,
            }
        };
        let frame: Value = text.parse().unwrap();
        if let Some(seq) = frame["seq"].as_u64() {
            assert!(line.update["seq"].as_u64() <= Some(seq), "an older update came after a newer one");
            self.note(seq, &frame);
            line.update = frame.clone();
        }
        Some(frame)
    }

    fn note(&self, seq: u64, update: &Value) {
        let (mut ledger, view) = (self.room.ledger.lock().unwrap(), &update["view"]);
        let known = ledger.views.entry((self.table.clone(), seq)).or_insert_with(|| view.clone());
        assert_eq!(known, view, "two views of step {seq}");
        ledger.latest.insert((self.table.clone(), self.place), seq);
        let dealt = view["round"].as_u64().unwrap();
        ledger
            .rounds
            .entry(self.table.clone())
            .and_modify(|known| *known = dealt.max(*known))
            .or_insert(dealt);
        let has_deal = list(&update["events"]).iter().any(|event| event["type"] == "deal");
        for event in list(&update["events"]) {
            let (kind, round) = match event["type"].as_str() {
                Some("bet") => ("bet", dealt + u64::from(!has_deal)),
                Some("moved") => (event["action"].as_str().unwrap(), dealt),
                _ => continue,
            };
            let hand = (self.table.clone(), round, event["seat"].as_u64().unwrap());
            ledger.shown.entry(hand).or_default().insert(seq, kind.into());
        }
    }
}
