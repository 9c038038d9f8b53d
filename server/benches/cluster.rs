//! What a move costs each process, on SQLite, on PostgreSQL and on three nodes.
//!
//! `cargo bench -p cardroom --bench cluster` starts all that it needs on loopback, and plays with `cardroom load`.

#![expect(clippy::disallowed_methods, reason = "it runs in real time")]

mod node;
#[path = "../../tests/services.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod services;
#[path = "../../tests/waiting.rs"]
mod waiting;

use node::{Node, cpu_us};
use services::{Nats, Postgres};

const LOAD: &str = "--tables 600 --seconds 20 --think-ms 500";

fn measure(name: &str, nodes: &[Node], postgres: Option<&Postgres>, nats: Option<&Nats>) {
    let meters = || {
        let ask = |sql| postgres.map_or(0.0, |postgres| postgres.sql(sql).parse().unwrap());
        [
            cpu_us(&nodes.iter().map(Node::pid).collect::<Vec<_>>()),
            cpu_us(postgres.map(Postgres::pid).as_slice()),
            cpu_us(nats.map(Nats::pid).as_slice()),
            ask("SELECT pg_current_wal_lsn() - '0/0'"),
            ask("SELECT pg_total_relation_size('rounds')"),
        ]
    };
    let (report, [nodes, postgres, nats, wal, history]) = node::load(nodes, LOAD, meters);
    let [rate, p50, p99] = ["moves_a_second", "p50_ms", "p99_ms"].map(|it| report[it].as_f64().unwrap());
    println!(
        "{name:11} {rate:7.0} {p50:6.1} {p99:6.1} {nodes:8.0} {postgres:11.0} {nats:7.0} {wal:9.0} {history:13.0} {}",
        report["troubles"]
    );
}

fn main() {
    println!("cardroom load {LOAD}. CPU and bytes are per move.");
    println!("            moves/s p50 ms p99 ms nodes µs postgres µs nats µs WAL bytes history bytes");
    let data = node::data_folder();
    let start = |flags: &[&str]| Node::start(data.path(), flags);
    measure("SQLite", &[start(&[])], None, None);
    let postgres = Postgres::start();
    measure("one node", &[start(&["--database", &postgres.url()])], Some(&postgres), None);
    let (postgres, nats) = (Postgres::start(), Nats::start(&[]));
    let nodes = [(); 3].map(|()| start(&["--database", &postgres.url(), "--nats", &nats.url()]));
    measure("three nodes", &nodes, Some(&postgres), Some(&nats));
}
