//! `cardroom load`.

use std::time::Duration;

use anyhow::Result;

use super::numbers::whole;
use super::say_json;
use crate::client::ServerUrl;
use crate::client::load::{self, Plan};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A server of your own, started with --no-rate-limits. Players are shared out among several
    #[arg(value_name = "URL", required = true)]
    servers: Vec<ServerUrl>,
    /// How many private blackjack tables to open
    #[arg(long, default_value_t = 100, value_parser = whole(1..=100_000_u32))]
    tables: u32,
    /// Players at each
    #[arg(long, default_value_t = 5, value_parser = whole(1..=7_u32))]
    seats: u32,
    /// How long to play, once all are seated
    #[arg(long, default_value_t = 10, value_parser = whole(1..=3600_u64))]
    seconds: u64,
    /// How long a player takes over a move, on average. 0 plays as fast as the server answers
    #[arg(long, default_value_t = 0, value_parser = whole(0..=20_000_u64))]
    think_ms: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<()> {
    let plan = Plan {
        servers: args.servers.into_iter().map(|url| url.server).collect(),
        tables: args.tables as usize,
        seats: args.seats as usize,
        duration: Duration::from_secs(args.seconds),
        think: Duration::from_millis(args.think_ms),
    };
    // It outlives the summary, so that closing thousands of sockets does not hold that up.
    let runtime = tokio::runtime::Runtime::new()?;
    let summary = runtime.block_on(load::run(plan))?;
    if args.json {
        return say_json(&summary);
    }
    say!("{} moves, {:.0} a second.", summary.moves, summary.moves_a_second);
    let load::Summary { p50_ms, p90_ms, p99_ms, max_ms, .. } = summary;
    say!("From a move to its answer, in ms: median {p50_ms}, 90% {p90_ms}, 99% {p99_ms}, most {max_ms}.");
    for (trouble, count) in &summary.troubles {
        say!("{trouble}: {count}");
    }
    Ok(())
}
