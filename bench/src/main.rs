//! The driver: pairs cardroom with each peer, and loads the two in alternating slices of time.

mod blackjack;
mod load;
mod relay;
mod report;
mod server;
mod socket;

use std::num::NonZero;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Parser;
use rustix::process::getpid;
use tokio::time::sleep;

use load::{Crowd, Pace, SEATS, TABLES};
use report::{Samples, Slice};
use server::{Kind, Server, cpu_seconds};

const SETTLE: Duration = Duration::from_secs(1);
const WARM_UP: Duration = Duration::from_secs(2);
const SLICE: Duration = Duration::from_millis(500);

#[derive(Parser)]
#[command(name = "bench/compare", about = "Measures a release build, or $CARDROOM_BIN, beside its peers.")]
struct Options {
    /// Compare with Colyseus only, in fewer slices.
    #[arg(long)]
    quick: bool,
    /// Compare with another cardroom binary instead of the peers.
    #[arg(long, value_name = "BINARY")]
    against: Option<PathBuf>,
    /// How many times to measure each pair. The median is shown.
    #[arg(long, default_value = "5")]
    runs: NonZero<usize>,
    #[arg(long, hide = true)]
    cardroom: PathBuf,
    #[arg(long, hide = true)]
    peers: PathBuf,
    /// For the servers' data. The system's temporary folder is often in memory, where a sync is free.
    #[arg(long, hide = true)]
    scratch: PathBuf,
    #[arg(long, hide = true)]
    server_core: usize,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let options = Options::parse();
    let peers = match (&options.against, options.quick) {
        (Some(_), _) => vec![Kind::Baseline],
        (None, true) => vec![Kind::Colyseus],
        (None, false) => vec![Kind::Colyseus, Kind::Floor, Kind::Bun],
    };
    let mut pairs = Vec::new();
    for run in 1..=options.runs.get() {
        for &peer in &peers {
            eprintln!("run {run} of {}: cardroom and {}", options.runs, peer.name());
            let mut measured = measure_pair(peer, &options).await;
            // Colyseus can drop a socket now and then. A fault of cardroom's is never passed over.
            if let Err(error) = &measured
                && error.to_string() == peer.name()
            {
                eprintln!("{error:#}. Measuring that pair again.");
                measured = measure_pair(peer, &options).await;
            }
            pairs.push(measured?);
        }
    }
    report::print(&pairs);
    Ok(())
}

/// Short turns put both servers under the same noise from the rest of the machine.
async fn measure_pair(peer: Kind, options: &Options) -> Result<report::Pair> {
    let (flat_slices, paced_slices) = if options.quick { (12, 6) } else { (24, 10) };
    let prepare = async |kind: Kind| Contender::prepare(kind, options).await.context(kind.name());
    // Seated together, because whichever is seated later measures a few percent cheaper.
    let (mut peer, mut cardroom) = tokio::try_join!(prepare(peer), prepare(Kind::Cardroom))?;
    for contender in [&mut peer, &mut cardroom] {
        let name = contender.samples.kind.name();
        contender.take_turn(Pace::Flat, WARM_UP).await.context(name)?;
    }
    for (pace, slices) in [(Pace::Flat, flat_slices), (Pace::Steady, paced_slices)] {
        for _ in 0..slices {
            for contender in [&mut peer, &mut cardroom] {
                let name = contender.samples.kind.name();
                let slice = contender.take_turn(pace, SLICE).await.context(name)?;
                match pace {
                    Pace::Flat => contender.samples.flat.push(slice),
                    Pace::Steady => contender.samples.paced.push(slice),
                }
            }
        }
    }
    Ok(report::Pair { cardroom: cardroom.samples, peer: peer.samples })
}

/// A server with its tables seated, paused between turns.
struct Contender {
    server: Server,
    crowd: Crowd,
    samples: Samples,
}

impl Contender {
    async fn prepare(kind: Kind, options: &Options) -> Result<Self> {
        let server = Server::start(kind, options).await?;
        sleep(SETTLE).await;
        let empty_kib = server.resident_kib()?;
        let crowd = Crowd::seat(kind, server.port).await?;
        sleep(SETTLE).await;
        let idle_kib = (server.resident_kib()? - empty_kib) / (TABLES * SEATS) as f64;
        server.pause()?;
        let samples = Samples { kind, idle_kib, flat: Vec::new(), paced: Vec::new() };
        Ok(Self { server, crowd, samples })
    }

    async fn take_turn(&mut self, pace: Pace, length: Duration) -> Result<Slice> {
        let (server_before, driver_before) = (self.server.cpu_seconds()?, cpu_seconds(getpid())?);
        let start = Instant::now();
        self.server.resume()?;
        let latencies = self.crowd.play(pace, length).await?;
        self.server.pause()?;
        Ok(Slice {
            wall_seconds: start.elapsed().as_secs_f64(),
            server_seconds: self.server.cpu_seconds()? - server_before,
            driver_seconds: cpu_seconds(getpid())? - driver_before,
            resident_kib: self.server.resident_kib()?,
            latencies,
        })
    }
}
