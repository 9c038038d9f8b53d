//! The built server on loopback, `cardroom load` against it, and what Linux's `/proc` says that it has used.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_cardroom");
/// The unit of the times in `/proc`.
const TICK_US: f64 = 10_000.0;

pub(crate) struct Node {
    child: Child,
    pub url: String,
}

impl Node {
    pub(crate) fn start(data: &Path, flags: &[&str]) -> Self {
        let mut command = Command::new(BINARY);
        command.args(["--listen", "127.0.0.1:0", "--no-rate-limits", "--data"]).arg(data).args(flags);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().expect("it starts").unwrap();
        Self { child, url: line.replace("listening on ", "") }
    }

    /// As a host stops it, so that every table stores a snapshot.
    #[allow(dead_code, reason = "not every benchmark uses it")]
    pub(crate) fn stop(mut self) {
        kill_process(Pid::from_child(&self.child), Signal::TERM).unwrap();
        self.child.wait().unwrap();
    }

    pub(crate) fn pid(&self) -> u32 {
        self.child.id()
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Beside the build, since the system's temporary folder is often in memory, where a sync is free.
pub(crate) fn data_folder() -> tempfile::TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

/// Returns the report, and by how much each meter rose for each move once all were seated.
pub(crate) fn load<const COUNT: usize>(
    nodes: &[Node],
    flags: &str,
    meters: impl Fn() -> [f64; COUNT],
) -> (Value, [f64; COUNT]) {
    let mut command = Command::new(BINARY);
    command.args(["load", "--json"]).args(nodes.iter().map(|node| &node.url)).args(flags.split(' '));
    let mut load = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let seated = BufReader::new(load.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(seated.contains("are seated"), "{seated}");
    let before = meters();
    // Read as it reports, before its players' leaving adds to them.
    let report = BufReader::new(load.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let (after, report) = (meters(), report.parse::<Value>().unwrap());
    load.wait().unwrap();
    let moves = report["moves"].as_f64().unwrap();
    (report, std::array::from_fn(|at| (after[at] - before[at]) / moves))
}

/// User and system time of these processes and their children, living or not.
pub(crate) fn cpu_us(roots: &[u32]) -> f64 {
    let ticks = |entry: fs::DirEntry| {
        let pid: u32 = entry.file_name().to_str()?.parse().ok()?;
        let stat = fs::read_to_string(entry.path().join("stat")).ok()?;
        let fields: Vec<_> =
            stat.rsplit_once(") ")?.1.split(' ').map(|field| field.parse().unwrap_or(0)).collect();
        (roots.contains(&pid) || roots.contains(&fields[1])).then(|| fields[11..15].iter().sum::<u32>())
    };
    f64::from(fs::read_dir("/proc").unwrap().flatten().filter_map(ticks).sum::<u32>()) * TICK_US
}
