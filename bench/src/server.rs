//! A server process pinned to one core, and what the kernel says it has used.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::param::clock_ticks_per_second;
use rustix::process::{Pid, Signal, kill_process};
use serde::Serialize;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, ChildStdout, Command};
use tokio::time::timeout;

use crate::Options;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Cardroom,
    /// The other cardroom build named by `--against`.
    Baseline,
    Floor,
    Colyseus,
    Bun,
}

impl Kind {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

pub struct Server {
    pub port: u16,
    pid: Pid,
    // Dropped in this order: the process is killed before its data goes.
    _process: Child,
    _data: TempDir,
}

impl Server {
    pub async fn start(kind: Kind, options: &Options) -> Result<Self> {
        let Options { cardroom, against, peers, scratch, server_core, .. } = options;
        let data = TempDir::with_prefix_in("data-", scratch)?;
        // `setpriv` makes sure that no server, even a paused one, outlives the driver.
        let mut command = Command::new("setpriv");
        command.args(["--pdeathsig", "KILL", "taskset", "-c", &server_core.to_string()]);
        match kind {
            Kind::Cardroom => command.arg(cardroom),
            Kind::Baseline => command.args(against),
            Kind::Floor => command.arg(std::env::current_exe()?.with_file_name("floor")),
            Kind::Colyseus => command.arg("node").arg(peers.join("colyseus.mjs")),
            Kind::Bun => command.arg(peers.join("node_modules/.bin/bun")).arg(peers.join("bun.mjs")),
        };
        if matches!(kind, Kind::Cardroom | Kind::Baseline) {
            command
                .args(["serve", "--listen", "127.0.0.1:0", "--data"])
                .arg(data.path())
                .arg("--no-rate-limits");
        }
        let mut process = command.stdin(Stdio::null()).stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
        let pid = process.id().and_then(|id| Pid::from_raw(id as i32)).context("no process id")?;
        let stdout = process.stdout.take().context("no standard output")?;
        let port =
            timeout(Duration::from_secs(30), read_port(stdout)).await.context("no `listening on` line")??;
        Ok(Self { port, pid, _process: process, _data: data })
    }

    /// Stops the process, so that its timers take nothing from the server being measured.
    pub fn pause(&self) -> Result<()> {
        Ok(kill_process(self.pid, Signal::STOP)?)
    }

    pub fn resume(&self) -> Result<()> {
        Ok(kill_process(self.pid, Signal::CONT)?)
    }

    pub fn cpu_seconds(&self) -> Result<f64> {
        cpu_seconds(self.pid)
    }

    pub fn resident_kib(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid.as_raw_pid()))?;
        let size =
            status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("the server has exited")?;
        Ok(size.trim_end_matches("kB").trim().parse()?)
    }
}

/// User plus system time, over all of a process's threads.
pub fn cpu_seconds(pid: Pid) -> Result<f64> {
    let stat = fs::read_to_string(format!("/proc/{}/stat", pid.as_raw_pid()))?;
    let (_, after_name) = stat.rsplit_once(") ").context("unreadable process status")?;
    let user_and_system = after_name.split(' ').skip(11).take(2);
    let ticks: f64 = user_and_system.map(str::parse::<f64>).sum::<Result<_, _>>()?;
    Ok(ticks / clock_ticks_per_second() as f64)
}

async fn read_port(stdout: ChildStdout) -> Result<u16> {
    let mut lines = BufReader::new(stdout).lines();
    loop {
        let line = lines.next_line().await?.context("exited before listening")?;
        if let Some(port) = line.strip_prefix("listening on http://127.0.0.1:") {
            // Keep reading, so that later output neither blocks the server nor breaks its pipe.
            tokio::spawn(async move { while let Ok(Some(_)) = lines.next_line().await {} });
            return Ok(port.trim_end().parse()?);
        }
    }
}
