//! Turns the samples into tables for people and one JSON line for programs.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::json;

use crate::load::{PACED_MOVES_PER_SECOND, SEATS, TABLES};
use crate::server::Kind;

/// One server's turn under load.
pub struct Slice {
    pub wall_seconds: f64,
    pub server_seconds: f64,
    pub driver_seconds: f64,
    pub resident_kib: f64,
    /// One for each move.
    pub latencies: Vec<Duration>,
}

pub struct Samples {
    pub kind: Kind,
    /// Resident memory added by each idle seated connection.
    pub idle_kib: f64,
    pub flat: Vec<Slice>,
    pub paced: Vec<Slice>,
}

/// Cardroom and one peer, measured in alternation.
pub struct Pair {
    pub cardroom: Samples,
    pub peer: Samples,
}

struct Figure {
    key: &'static str,
    label: &'static str,
    of: fn(&Samples) -> f64,
}

const FIGURES: [Figure; 8] = [
    Figure { key: "cpu_us", label: "CPU per move, µs", of: |run| cpu_us_per_move(&run.flat) },
    Figure { key: "paced_cpu_us", label: "CPU per paced move, µs", of: |run| cpu_us_per_move(&run.paced) },
    Figure { key: "idle_kib", label: "memory per connection, KiB", of: |run| run.idle_kib },
    Figure { key: "paced_p50_ms", label: "paced median, ms", of: |run| latency_ms(0.5, &run.paced) },
    Figure {
        key: "paced_p99_ms",
        label: "paced 99th percentile, ms",
        of: |run| latency_ms(0.99, &run.paced),
    },
    Figure {
        key: "moves_per_second",
        label: "moves a second",
        of: |run| moves(&run.flat) / wall_seconds(&run.flat),
    },
    Figure {
        key: "loaded_mib",
        label: "memory under load, MiB",
        of: |run| quantile(1.0, run.flat.iter().map(|slice| slice.resident_kib / 1024.0)),
    },
    // Near 1, the driver is what limits the moves a second.
    Figure {
        key: "driver_busy",
        label: "share of the driver's core",
        of: |run| run.flat.iter().map(|slice| slice.driver_seconds).sum::<f64>() / wall_seconds(&run.flat),
    },
];

/// The median, the least and the most of a figure over the runs.
type Spread = [f64; 3];

pub fn print(pairs: &[Pair]) {
    let (mut servers, mut ratios) = (BTreeMap::new(), BTreeMap::new());
    servers.insert(Kind::Cardroom, spreads(pairs.iter(), |pair, of| of(&pair.cardroom)));
    for peer in pairs.iter().map(|pair| pair.peer.kind) {
        let runs = pairs.iter().filter(|pair| pair.peer.kind == peer);
        servers.insert(peer, spreads(runs.clone(), |pair, of| of(&pair.peer)));
        ratios.insert(peer, spreads(runs, |pair, of| of(&pair.cardroom) / of(&pair.peer)));
    }
    println!(
        "{TABLES} tables of {SEATS} seats on one core. Paced is {PACED_MOVES_PER_SECOND} moves a second."
    );
    print_table("median", &servers, |[median, ..]| median.to_string());
    print_table("cardroom's ratio to", &ratios, |[median, least, most]| {
        format!("{median:.2} ({least:.2} to {most:.2})")
    });
    println!("\n{}", json!({"servers": servers, "ratios": ratios}));
}

fn spreads<'a>(
    runs: impl Iterator<Item = &'a Pair> + Clone,
    measure: impl Fn(&Pair, fn(&Samples) -> f64) -> f64,
) -> BTreeMap<&'static str, Spread> {
    let spread =
        |of| [0.5, 0.0, 1.0].map(|at| rounded(quantile(at, runs.clone().map(|run| measure(run, of)))));
    FIGURES.iter().map(|figure| (figure.key, spread(figure.of))).collect()
}

fn print_table(title: &str, columns: &BTreeMap<Kind, BTreeMap<&str, Spread>>, cell: fn(Spread) -> String) {
    let print_row = |label: &str, cells: Vec<String>| {
        println!("{label:<28}{}", cells.iter().map(|cell| format!("{cell:>26}")).collect::<String>());
    };
    println!();
    print_row(title, columns.keys().map(|kind| kind.name()).collect());
    for Figure { key, label, .. } in FIGURES {
        print_row(label, columns.values().map(|column| cell(column[key])).collect());
    }
}

fn moves(slices: &[Slice]) -> f64 {
    slices.iter().map(|slice| slice.latencies.len() as f64).sum()
}

fn wall_seconds(slices: &[Slice]) -> f64 {
    slices.iter().map(|slice| slice.wall_seconds).sum()
}

/// A total over a total, not a median, so that rare work such as a checkpoint is counted.
fn cpu_us_per_move(slices: &[Slice]) -> f64 {
    slices.iter().map(|slice| slice.server_seconds).sum::<f64>() * 1e6 / moves(slices)
}

fn latency_ms(fraction: f64, slices: &[Slice]) -> f64 {
    quantile(fraction, slices.iter().flat_map(|slice| &slice.latencies).map(|time| time.as_secs_f64() * 1e3))
}

fn quantile(fraction: f64, values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * fraction).round() as usize]
}

fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}
