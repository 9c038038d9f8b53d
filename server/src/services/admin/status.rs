//! This node's health, and how busy it has been over the last day.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep};

use crate::actor::Runtime;
use crate::club::ClubRegistry;
use crate::limits::{Limiter, SocketKind};
use crate::table::TableRegistry;

const SAMPLE_EVERY: Duration = Duration::from_secs(10);
const SAMPLES_KEPT: usize = 24 * 60 * 6;
const SAMPLES_SHOWN: usize = 360;

pub(crate) struct Monitor {
    runtime: Arc<Runtime>,
    limiter: Arc<Limiter>,
    tables: TableRegistry,
    clubs: ClubRegistry,
    started_at: Instant,
    /// Oldest first. They are dated by steady time, so that they stay in order when the clock is set.
    samples: Mutex<VecDeque<(Instant, usize, u64)>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Status {
    pub version: String,
    pub node: String,
    /// Why `/healthz` fails, if it does.
    pub fault: Option<String>,
    pub started_at_ms: u64,
    pub now_ms: u64,
    pub connections: usize,
    pub tables: usize,
    pub clubs: usize,
    /// Oldest first. The last is of now.
    pub samples: Vec<Sample>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Sample {
    at_ms: u64,
    /// The most since the sample before.
    connections: usize,
    /// Since the start.
    pub moves: u64,
}

impl Monitor {
    pub(crate) fn new(
        runtime: Arc<Runtime>,
        limiter: Arc<Limiter>,
        tables: TableRegistry,
        clubs: ClubRegistry,
    ) -> Self {
        Self { runtime, limiter, tables, clubs, started_at: Instant::now(), samples: Mutex::default() }
    }

    pub(crate) async fn run(&self) -> Infallible {
        loop {
            {
                let mut samples = self.samples.lock();
                if samples.len() == SAMPLES_KEPT {
                    samples.pop_front();
                }
                samples.push_back(self.sample());
            }
            sleep(SAMPLE_EVERY).await;
        }
    }

    fn sample(&self) -> (Instant, usize, u64) {
        (Instant::now(), self.limiter.count(SocketKind::WebSocket), self.runtime.metrics.moves())
    }

    pub(crate) async fn fault(&self) -> Option<String> {
        // A node that is cut off has no lease either, and the bus is the cause.
        match (self.runtime.cluster.fault(), self.runtime.health.check().await) {
            (Some(why), _) => Some(why.to_string()),
            (None, stored) => stored.err().map(|error| format!("storage is failing: {error}")),
        }
    }

    /// For Prometheus.
    pub(crate) fn metrics(&self) -> String {
        self.runtime.metrics.set_clubs(self.clubs.count_loaded());
        self.runtime.metrics.page(self.limiter.count(SocketKind::WebSocket), self.tables.count_loaded())
    }

    pub(super) async fn status(&self, over: Duration) -> Status {
        let (fault, latest, now) = (self.fault().await, self.sample(), self.runtime.clock.wall_time());
        let recent = Vec::from_iter(self.samples.lock().iter().copied().filter(|it| latest.0 - it.0 <= over));
        let date = |at: Instant| (now - (latest.0 - at)).0;
        let merge = |run: &[(Instant, usize, u64)]| {
            let &(at, _, moves) = run.last()?;
            Some(Sample { at_ms: date(at), connections: run.iter().map(|it| it.1).max()?, moves })
        };
        let runs = recent.chunks(recent.len().div_ceil(SAMPLES_SHOWN - 1).max(1));
        Status {
            version: env!("CARGO_PKG_VERSION").into(),
            node: self.runtime.cluster.node.to_string(),
            fault,
            started_at_ms: date(self.started_at),
            now_ms: now.0,
            connections: latest.1,
            tables: self.tables.count_loaded(),
            clubs: self.clubs.count_loaded(),
            samples: runs.filter_map(merge).chain(merge(&[latest])).collect(),
        }
    }
}
