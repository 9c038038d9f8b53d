//! What `/metrics` tells Prometheus. No label comes from a client, so none can hold a name or a code.

use std::time::Duration;

use cardroom_protocol::Code;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::{Metric, Registry};

const BUCKETS_SECONDS: [f64; 13] =
    [0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1.0, 5.0];

type Counters = Family<[(&'static str, String); 1], Counter>;

pub(crate) struct Metrics {
    registry: Registry,
    connections: Gauge,
    tables: Gauge,
    clubs: Gauge,
    tournaments_started: Counter,
    tournaments_finished: Counter,
    moves: Counter,
    automatic_moves: Counter,
    refusals: Counters,
    limited: Counters,
    move_seconds: Histogram,
    commit_seconds: Histogram,
}

fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

impl Default for Metrics {
    fn default() -> Self {
        let mut registry = Registry::with_prefix("cardroom");
        let (to, latency) = (&mut registry, || Histogram::new(BUCKETS_SECONDS));
        Self {
            connections: add(to, "connections", "Open WebSockets", Gauge::default()),
            tables: add(to, "tables", "Tables that this node holds or relays", Gauge::default()),
            clubs: add(to, "clubs", "Clubs that this node holds or relays", Gauge::default()),
            tournaments_started: add(to, "tournaments_started", "Tournaments started", Counter::default()),
            tournaments_finished: add(
                to,
                "tournaments_finished",
                "Tournaments that ended with a result",
                Counter::default(),
            ),
            moves: add(to, "moves", "Moves that clients made", Counter::default()),
            automatic_moves: add(to, "automatic_moves", "Moves of bots and autopilots", Counter::default()),
            refusals: add(to, "refusals", "Commands that were refused, by code", Counters::default()),
            limited: add(to, "limited", "Times that a limit was reached, by limit", Counters::default()),
            move_seconds: add(to, "move_seconds", "From reading a move to having its answer", latency()),
            commit_seconds: add(
                to,
                "commit_seconds",
                "How long a table or club waited for the store",
                latency(),
            ),
            registry,
        }
    }
}

impl Metrics {
    pub(crate) fn moved(&self, took: Duration) {
        self.moves.inc();
        self.move_seconds.observe(took.as_secs_f64());
    }

    pub(crate) fn moves(&self) -> u64 {
        self.moves.get()
    }

    pub(crate) fn moved_automatically(&self) {
        self.automatic_moves.inc();
    }

    pub(crate) fn count_tournaments(&self, started: u64, finished: u64) {
        self.tournaments_started.inc_by(started);
        self.tournaments_finished.inc_by(finished);
    }

    pub(crate) fn committed(&self, took: Duration) {
        self.commit_seconds.observe(took.as_secs_f64());
    }

    pub(crate) fn refused(&self, code: Code) {
        let code = serde_json::json!(code).as_str().expect("a code is a word").into();
        self.refusals.get_or_create(&[("code", code)]).inc();
    }

    pub(crate) fn limited(&self, limit: &str) {
        self.limited.get_or_create(&[("limit", limit.into())]).inc();
    }

    pub(crate) fn set_clubs(&self, clubs: usize) {
        self.clubs.set(clubs as i64);
    }

    pub(crate) fn page(&self, connections: usize, tables: usize) -> String {
        self.connections.set(connections as i64);
        self.tables.set(tables as i64);
        let mut page = String::new();
        encode(&mut page, &self.registry).expect("a string takes any text");
        page
    }
}
