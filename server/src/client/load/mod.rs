//! Plays many tables of blackjack against a server for a while, and times each move.

mod player;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::{StreamExt, TryStreamExt, stream};
use hdrhistogram::Histogram;
use parking_lot::Mutex;
use player::Player;
use serde::Serialize;
use serde_json::json;
use tokio::sync::watch;
use tokio::task::JoinSet;

const TABLES_SEATED_AT_ONCE: usize = 32;

pub(crate) struct Plan {
    pub servers: Vec<String>,
    pub tables: usize,
    pub seats: usize,
    pub duration: Duration,
    pub think: Duration,
}

#[derive(Serialize)]
pub(crate) struct Summary {
    pub moves: u64,
    pub moves_a_second: f64,
    pub p50_ms: f64,
    pub p90_ms: f64,
    pub p99_ms: f64,
    pub max_ms: f64,
    /// Refusals by their code, and sockets that closed.
    pub troubles: BTreeMap<String, u64>,
}

struct Measurements {
    latencies_us: Histogram<u64>,
    troubles: BTreeMap<String, u64>,
}

pub(crate) async fn run(plan: Plan) -> Result<Summary> {
    let measured =
        Arc::new(Mutex::new(Measurements { latencies_us: Histogram::new(3)?, troubles: BTreeMap::new() }));
    let (ready, mut players) = (watch::Sender::new(false), JoinSet::new());
    let mut seating =
        stream::iter(0..plan.tables).map(|table| seat(&plan, table)).buffer_unordered(TABLES_SEATED_AT_ONCE);
    while let Some(table) = seating.try_next().await? {
        for player in table {
            let (ready, measured) = (ready.subscribe(), measured.clone());
            players.spawn(async move {
                player.play(ready, plan.think, &measured).await;
                *measured.lock().troubles.entry("closed".into()).or_default() += 1;
            });
        }
    }
    eprintln!("{} players are seated, and play for {} s.", players.len(), plan.duration.as_secs());
    ready.send_replace(true);
    tokio::time::sleep(plan.duration).await;

    let Measurements { latencies_us, troubles } = &*measured.lock();
    let [p50_ms, p90_ms, p99_ms, max_ms] =
        [0.5, 0.9, 0.99, 1.0].map(|share| latencies_us.value_at_quantile(share) as f64 / 1000.0);
    let (moves, troubles) = (latencies_us.len(), troubles.clone());
    let moves_a_second = moves as f64 / plan.duration.as_secs_f64();
    Ok(Summary { moves, moves_a_second, p50_ms, p90_ms, p99_ms, max_ms, troubles })
}

async fn seat(plan: &Plan, table: usize) -> Result<Vec<Player>> {
    // A bank that no run of losses can empty.
    let mut command =
        json!({ "type": "create", "preset": "casino", "private": true, "rules": { "bank": 1e9 } });
    let mut players = Vec::new();
    for server in plan.servers.iter().cycle().skip(table * plan.seats % plan.servers.len()).take(plan.seats) {
        let seated = Player::sit(server, &command).await;
        let (player, code) = seated.with_context(|| format!("cannot seat a player at {server}"))?;
        command = json!({ "type": "join", "table": code });
        players.push(player);
    }
    Ok(players)
}
