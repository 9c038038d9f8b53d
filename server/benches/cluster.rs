//! What a move costs each process, on SQLite, on PostgreSQL and on three nodes. It reads Linux's `/proc`.
//!
//! `cargo bench -p cardroom --bench cluster` starts all that it needs on loopback, and plays with `cardroom load`.

#[path = "../../tests/services.rs"]
mod services;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use services::{Nats, Postgres};

const LOAD: [&str; 7] = ["--json", "--tables", "600", "--seconds", "20", "--think-ms", "500"];
/// The unit of the times in `/proc`.
const TICK_US: f64 = 10_000.0;

struct Node {
    child: Child,
    url: String,
    _data: tempfile::TempDir,
}

impl Node {
    fn start(flags: &[&str]) -> Self {
        let (data, mut command) =
            (tempfile::tempdir().unwrap(), Command::new(env!("CARGO_BIN_EXE_cardroom")));
        command.args(["--listen", "127.0.0.1:0", "--no-rate-limits", "--data"]).arg(data.path()).args(flags);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let line =
            BufReader::new(child.stdout.take().unwrap()).lines().next().expect("the node starts").unwrap();
        Self { child, url: line.replace("listening on ", ""), _data: data }
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// User and system time of these processes and their children, living or not.
fn cpu_us(roots: &[u32]) -> f64 {
    let ticks = |entry: fs::DirEntry| {
        let pid: u32 = entry.file_name().to_str()?.parse().ok()?;
        let stat = fs::read_to_string(entry.path().join("stat")).ok()?;
        let fields: Vec<_> =
            stat.rsplit_once(") ")?.1.split(' ').map(|field| field.parse().unwrap_or(0)).collect();
        (roots.contains(&pid) || roots.contains(&fields[1])).then(|| fields[11..15].iter().sum::<u32>())
    };
    f64::from(fs::read_dir("/proc").unwrap().flatten().filter_map(ticks).sum::<u32>()) * TICK_US
}

fn measure(name: &str, nodes: &[Node], postgres: Option<&Postgres>, nats: Option<&Nats>) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cardroom"));
    command.arg("load").args(nodes.iter().map(|node| &node.url)).args(LOAD);
    let mut load = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let seated = BufReader::new(load.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(seated.contains("are seated"), "{seated}");
    let meters = || {
        let ask = |sql| postgres.map_or(0.0, |postgres| postgres.sql(sql).parse().unwrap());
        [
            cpu_us(&nodes.iter().map(|node| node.child.id()).collect::<Vec<_>>()),
            cpu_us(postgres.map(Postgres::pid).as_slice()),
            cpu_us(nats.map(Nats::pid).as_slice()),
            ask("SELECT pg_current_wal_lsn() - '0/0'"),
            ask("SELECT pg_total_relation_size('rounds')"),
        ]
    };
    let before = meters();
    // Read as it reports, before its players' leaving adds to them.
    let report = BufReader::new(load.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let (after, report) = (meters(), report.parse::<Value>().unwrap());
    load.wait().unwrap();
    let figure = |field| report[field].as_f64().unwrap();
    let [nodes, postgres, nats, wal, history] =
        std::array::from_fn(|at| (after[at] - before[at]) / figure("moves"));
    let (rate, p50, p99) = (figure("moves_a_second"), figure("p50_ms"), figure("p99_ms"));
    println!(
        "{name:11} {rate:7.0} {p50:6.1} {p99:6.1} {nodes:8.0} {postgres:11.0} {nats:7.0} {wal:9.0} {history:13.0} {}",
        report["troubles"]
    );
}

fn main() {
    println!("cardroom load {}. CPU and bytes are per move.", LOAD.join(" "));
    println!("            moves/s p50 ms p99 ms nodes µs postgres µs nats µs WAL bytes history bytes");
    measure("SQLite", &[Node::start(&[])], None, None);
    let postgres = Postgres::start();
    measure("one node", &[Node::start(&["--database", &postgres.url()])], Some(&postgres), None);
    let (postgres, nats) = (Postgres::start(), Nats::start(&[]));
    let nodes = [(); 3].map(|()| Node::start(&["--database", &postgres.url(), "--nats", &nats.url()]));
    measure("three nodes", &nodes, Some(&postgres), Some(&nats));
}
