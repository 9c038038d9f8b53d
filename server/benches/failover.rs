//! How long players wait when one of three real nodes fails, and how the tables are spread after a rolling restart.
//!
//! `cargo bench -p cardroom --bench failover` starts all that it needs on loopback.

#![expect(clippy::disallowed_methods, reason = "it runs in real time")]
#![expect(dead_code, reason = "the tests and the other benchmarks use the rest of these modules")]

#[path = "../../tests/outside/cluster/cable.rs"]
mod cable;
#[path = "../../tests/outside/client.rs"]
mod client;
mod node;
#[path = "../../tests/services.rs"]
mod services;
#[path = "../../tests/waiting.rs"]
mod waiting;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use cable::Cable;
use client::Client;
use node::Node;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;
use services::{Nats, Postgres};

const TABLES: usize = 90;
const RUNS: usize = 3;
const THINK: Duration = Duration::from_millis(100);

struct Cluster {
    /// Where players may connect.
    addresses: Mutex<Vec<String>>,
    /// By code.
    refusals: Mutex<BTreeMap<String, usize>>,
    is_over: AtomicBool,
    postgres: Postgres,
    nats: Nats,
}

impl Cluster {
    fn start_node(&self, nats_port: u16) -> Node {
        let nats = format!("nats://127.0.0.1:{nats_port}");
        Node::start(self.postgres.folder.path(), &["--database", &self.postgres.url(), "--nats", &nats])
    }

    fn list(&self, nodes: &[Node]) {
        *self.addresses.lock().unwrap() = nodes.iter().map(|node| node.url.replace("http://", "")).collect();
    }

    /// Plays a machine of their own, and returns the longest time between two moves.
    fn play(&self, number: usize) -> Duration {
        let connect = |token: Option<&str>| {
            let addresses = self.addresses.lock().unwrap();
            let hello = json!({ "type": "hello", "token": token, "name": "Ada" });
            Client::greeted(&addresses[number % addresses.len()], hello)
        };
        let mut player = connect(None);
        player.must("create video-poker");
        let (mut moved_at, mut longest) = (Instant::now(), Duration::ZERO);
        while !self.is_over.load(Ordering::Relaxed) {
            sleep(THINK);
            match player.try_ask(if player.can("draw") { "hold none" } else { "deal 1" }) {
                Some(answer) if answer["type"] == "update" => {
                    longest = longest.max(std::mem::replace(&mut moved_at, Instant::now()).elapsed());
                }
                Some(refusal) => {
                    *self
                        .refusals
                        .lock()
                        .unwrap()
                        .entry(refusal["code"].to_string().replace('"', ""))
                        .or_default() += 1
                }
                None => {
                    let join = format!("join {}", player.table());
                    player = connect(Some(&player.token));
                    player.must(&join);
                }
            }
            player.frames.clear();
        }
        longest.max(moved_at.elapsed())
    }

    fn spread(&self) -> Vec<usize> {
        let sql =
            "SELECT count(code) FROM nodes LEFT JOIN owners ON node = id AND code NOT IN ('MAIN', 'CASINO')
            WHERE until > now() GROUP BY id ORDER BY 1";
        self.postgres.sql(sql).lines().map(|count| count.parse().unwrap()).collect()
    }
}

fn signal(node: &Node, signal: Signal) {
    kill_process(Pid::from_raw(node.pid() as i32).unwrap(), signal).unwrap();
}

/// The first node reaches NATS through the cable, and no player begins on it.
fn trial(name: &str, event: impl Fn(&Cluster, &mut Vec<Node>, &Cable) -> String) {
    let (addresses, refusals, is_over) = Default::default();
    let cluster =
        &Cluster { addresses, refusals, is_over, postgres: Postgres::start(), nats: Nats::start(&[]) };
    let cable = Cable::to(cluster.nats.port);
    let mut nodes =
        Vec::from([cable.port, cluster.nats.port, cluster.nats.port].map(|it| cluster.start_node(it)));
    cluster.list(&nodes[1..]);
    thread::scope(|scope| {
        let players: Vec<_> = (0..TABLES).map(|number| scope.spawn(move || cluster.play(number))).collect();
        sleep(Duration::from_millis(rand::random_range(4000..5000)));
        let note = event(cluster, &mut nodes, &cable);
        cluster.is_over.store(true, Ordering::Relaxed);
        let longest = players.into_iter().map(|player| player.join().unwrap()).max().unwrap();
        println!("{name:16} {:12.2} {:?}  {note}", longest.as_secs_f64(), cluster.refusals.lock().unwrap());
    });
}

fn restart_each(cluster: &Cluster, nodes: &mut Vec<Node>, _: &Cable) -> String {
    for _ in 0..nodes.len() {
        let old = nodes.remove(0);
        cluster.list(nodes);
        signal(&old, Signal::TERM);
        sleep(Duration::from_secs(1));
        nodes.push(cluster.start_node(cluster.nats.port));
    }
    let (began, before) = (Instant::now(), cluster.spread());
    let is_even = |tables: &[usize]| tables.len() == 3 && 5 * tables[2] <= 6 * tables[0];
    while !is_even(&cluster.spread()) && began.elapsed() < Duration::from_secs(60) {
        sleep(THINK);
    }
    format!("tables a node: {before:?}, and {:.1?} later {:?}", began.elapsed(), cluster.spread())
}

fn main() {
    println!("{TABLES} tables, each with a move every {THINK:?}.\n                 longest wait, s  refused");
    let after = |seconds| {
        sleep(Duration::from_secs(seconds));
        String::new()
    };
    for _ in 0..RUNS {
        trial("SIGKILL", |_, nodes, _| (signal(&nodes[0], Signal::KILL), after(7)).1);
        trial("SIGSTOP", |_, nodes, _| (signal(&nodes[0], Signal::STOP), after(9)).1);
        trial("cut from NATS", |_, _, cable| (cable.cut(), after(9)).1);
        trial("rolling restart", restart_each);
    }
}
