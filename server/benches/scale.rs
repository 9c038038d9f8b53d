//! Whether a move's cost grows with the tables or the store, and whether memory grows with time.
//!
//! `cargo bench -p cardroom --bench scale -- tables store churn` runs those that are named, or all three.

#![expect(clippy::disallowed_methods, reason = "it runs in real time")]

mod node;

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use node::{Node, cpu_us, data_folder, load};

/// Sizes take turns, so that each meets the same noise, and the median of the turns is shown.
const TURNS: usize = 7;
const SECONDS: u32 = 8;
const ROUNDS: u64 = 1_000_000;
const CHURN_MINUTES: u32 = 10;

/// In µs of CPU a move, as fast as the server answers: in all, and in the thread that writes to SQLite.
fn cost(data: &Path, tables: usize) -> [f64; 2] {
    let nodes = [Node::start(data, &[])];
    let (flags, pid) = (format!("--tables {tables} --seconds {SECONDS}"), nodes[0].pid());
    let (report, cost) = load(&nodes, &flags, || [cpu_us(&[pid]), writer_cpu_us(pid)]);
    assert_eq!(report["troubles"].to_string(), "{}");
    nodes.into_iter().for_each(Node::stop);
    cost
}

fn writer_cpu_us(pid: u32) -> f64 {
    let mut threads = fs::read_dir(format!("/proc/{pid}/task")).unwrap().map(|thread| thread.unwrap().path());
    let writer = threads.find(|it| fs::read_to_string(it.join("comm")).is_ok_and(|name| name == "store\n"));
    let times = fs::read_to_string(writer.unwrap().join("schedstat")).unwrap();
    times.split(' ').next().unwrap().parse::<f64>().unwrap() / 1000.0
}

fn compare<const COUNT: usize>(names: [&str; COUNT], measure: impl Fn(usize) -> [f64; 2]) {
    let turns: [[_; COUNT]; TURNS] = std::array::from_fn(|_| std::array::from_fn(&measure));
    for (at, name) in names.iter().enumerate() {
        let [all, writer] = [0, 1].map(|part| {
            let mut costs = turns.map(|turn| turn[at][part]);
            costs.sort_by(f64::total_cmp);
            format!("{:.0} µs ({:.0} to {:.0})", costs[TURNS / 2], costs[0], costs[TURNS - 1])
        });
        println!("{name:>16}: {all} a move, of which {writer} is the store's");
    }
}

fn tables() {
    compare(["300 tables", "1,000 tables", "3,000 tables"], |at| {
        cost(data_folder().path(), [300, 1000, 3000][at])
    });
}

fn store() {
    let full = data_folder();
    let (nodes, file) = ([Node::start(full.path(), &[])], full.path().join("cardroom.db"));
    let sql = "SELECT count(*) FROM rounds";
    let rounds = || rusqlite::Connection::open(&file).unwrap().query_row(sql, [], |row| row.get::<_, u64>(0));
    while rounds().unwrap() < ROUNDS {
        load(&nodes, "--tables 1000 --seats 1 --seconds 10", || []);
    }
    nodes.into_iter().for_each(Node::stop);
    let (began, megabytes) = (Instant::now(), fs::metadata(&file).unwrap().len() / 1_000_000);
    let (node, start_up) = (Node::start(full.path(), &[]), began.elapsed());
    node.stop();
    println!("{} rounds were played: {megabytes} MB, and {start_up:.1?} to start.", rounds().unwrap());
    let empty_or_full = |at| if at == 0 { cost(data_folder().path(), 1000) } else { cost(full.path(), 1000) };
    compare(["an empty store", "that store"], empty_or_full);
}

fn churn() {
    let data = data_folder();
    let (nodes, began, mut players) = ([Node::start(data.path(), &[])], Instant::now(), 0);
    for minute in 1..=CHURN_MINUTES {
        while began.elapsed() < minute * Duration::from_secs(60) {
            load(&nodes, "--tables 100 --seconds 3 --think-ms 100", || []);
            players += 500;
        }
        let status = fs::read_to_string(format!("/proc/{}/status", nodes[0].pid())).unwrap();
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap().trim();
        println!("minute {minute:2}: {players:6} players have come and gone, and {resident} are resident");
    }
}

fn main() {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, run) in [("tables", tables as fn()), ("store", store), ("churn", churn)] {
        if named.is_empty() || named.iter().any(|word| word == name) {
            run();
        }
    }
}
