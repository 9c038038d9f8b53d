//! The workload: many tables, each with one move in flight at a time.

use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};

use crate::server::Kind;
use crate::{blackjack, relay};

pub const TABLES: usize = 1000;
pub const SEATS: usize = 5;
pub const PACED_MOVES_PER_SECOND: u32 = 2000;

const TABLES_SEATED_AT_ONCE: usize = 20;
/// How long a server may keep the driver waiting before the run fails.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub enum Pace {
    /// A table moves again as soon as its last move is done.
    Flat,
    /// The tables share `PACED_MOVES_PER_SECOND` evenly.
    Steady,
}

enum Table {
    Blackjack(blackjack::Table),
    Relay(relay::Table),
}

impl Table {
    async fn open(kind: Kind, port: u16, number: usize) -> Result<Self> {
        Ok(match kind {
            Kind::Cardroom | Kind::Baseline => Self::Blackjack(blackjack::Table::open(port, number).await?),
            Kind::Floor | Kind::Bun => Self::Relay(relay::Table::open_json(port, number).await?),
            Kind::Colyseus => Self::Relay(relay::Table::open_colyseus(port, number).await?),
        })
    }

    /// Plays from `due` until `end`, and returns how long each move took.
    async fn play(&mut self, pace: Pace, mut due: Instant, end: Instant) -> Result<Vec<Duration>> {
        let mut latencies = Vec::new();
        while due < end {
            // A move held up by the one before counts from when it was due, so that stalls show.
            let mut began = due;
            if Instant::now() < due {
                sleep_until(due).await;
                began = Instant::now();
            }
            match self {
                Self::Blackjack(table) => table.play().await?,
                Self::Relay(table) => table.play().await?,
            }
            latencies.push(began.elapsed());
            due = match pace {
                Pace::Flat => Instant::now(),
                Pace::Steady => due + steady_gap(TABLES),
            };
        }
        Ok(latencies)
    }
}

/// The time that this many moves take at the steady pace.
fn steady_gap(moves: usize) -> Duration {
    Duration::from_secs(moves as u64) / PACED_MOVES_PER_SECOND
}

pub struct Crowd(Vec<Table>);

impl Crowd {
    pub async fn seat(kind: Kind, port: u16) -> Result<Self> {
        let tables = stream::iter(0..TABLES)
            .map(|number| Table::open(kind, port, number))
            .buffer_unordered(TABLES_SEATED_AT_ONCE)
            .try_collect();
        Ok(Self(timeout(PATIENCE, tables).await.context("seating stalled")??))
    }

    /// Plays for `length`, lets the last moves finish, and returns how long each move took.
    pub async fn play(&mut self, pace: Pace, length: Duration) -> Result<Vec<Duration>> {
        let start = Instant::now();
        let mut playing = JoinSet::new();
        for (number, mut table) in self.0.drain(..).enumerate() {
            let due = match pace {
                Pace::Flat => start,
                Pace::Steady => start + steady_gap(number),
            };
            playing.spawn(async move {
                let latencies = table.play(pace, due, start + length).await?;
                anyhow::Ok((table, latencies))
            });
        }
        let mut all = Vec::new();
        while let Some(done) =
            timeout(length + PATIENCE, playing.join_next()).await.context("play stalled")?
        {
            let (table, latencies) = done??;
            self.0.push(table);
            all.extend(latencies);
        }
        Ok(all)
    }
}
