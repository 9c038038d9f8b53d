//! `cardroom simulate`.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result};
use cardroom_games::simulation::{Simulation, Tally};
use cardroom_protocol::{Style, ascii_form};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use serde_json::json;

use super::numbers::whole;
use super::{rule_options, say_json};
use crate::text::counted;

/// Standard errors either side of the mean that hold 95% of a normal distribution.
const SPREAD_OF_95: f64 = 1.959_964;

const MOST_THREADS: u16 = 1024;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    rules: rule_options::Args,
    /// How to bet and play: basic, counter or perfect
    #[arg(long, default_value = "basic")]
    style: Style,
    /// How many rounds to play, such as 5000000, 5e6 or 5M [default: 10M, or 10k for perfect]
    #[arg(long, value_parser = rounds)]
    rounds: Option<u64>,
    /// How many threads to play on, which does not change the result [default: all cores]
    #[arg(long, value_parser = whole(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// The same seed gives the same result [default: a random one, which is shown]
    #[arg(long, value_parser = whole(0..=u64::MAX))]
    seed: Option<u64>,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

fn rounds(text: &str) -> Result<u64, String> {
    let text = ascii_form(text.trim()).to_lowercase().replace('_', "");
    let is_in_thousands = text.split(',').skip(1).all(|group| group.len() == 3);
    let number = text.replace(',', "").replace('k', "e3").replace('m', "e6").parse::<f64>().ok();
    // `1.000` is a thousand in much of the world.
    let is_clear = is_in_thousands && (!text.contains('.') || text.contains(['e', 'k', 'm']));
    let range = 2.0..=Simulation::MOST_ROUNDS as f64;
    number
        .filter(|rounds| is_clear && rounds.fract() == 0.0 && range.contains(rounds))
        .map(|rounds| rounds as u64)
        .ok_or_else(|| format!("write a whole number from 2 to {}", HumanCount(Simulation::MOST_ROUNDS)))
}

pub(super) fn run(args: &Args) -> Result<()> {
    let simulation = Simulation {
        rules: args.rules.rules()?,
        style: args.style,
        rounds: args.rounds.unwrap_or(if args.style == Style::Perfect { 10_000 } else { 10_000_000 }),
        // Small enough to retype, and for any reader of JSON to keep whole.
        seed: args.seed.unwrap_or_else(|| rand::random::<u32>().into()),
    };
    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get) as u64;
    let threads = args.threads.map_or_else(cores, u64::from).min(simulation.blocks());
    let started = Instant::now();
    let tally = play(&simulation, threads)?;
    let (seconds, Simulation { rules, style, seed, .. }) = (started.elapsed().as_secs_f64(), simulation);
    let (rounds, edge) = (tally.rounds(), tally.edge());
    let stderr = tally.standard_error().expect("there are at least two rounds");
    let interval = [edge - SPREAD_OF_95 * stderr, edge + SPREAD_OF_95 * stderr];
    if args.json {
        return say_json(
            &json!({"rounds": rounds, "edge": edge, "stderr": stderr, "interval": interval, "style": style, "seed": seed}),
        );
    }
    let [edge, stderr, low, high] = [edge, stderr, interval[0], interval[1]].map(|share| 100.0 * share);
    let (rate, threads) = (HumanCount((rounds as f64 / seconds) as u64), counted(threads, "thread"));
    say!("{}\n", rule_options::describe(&rules));
    say!("{} rounds in the {style} style, from seed {seed}.", HumanCount(rounds));
    say!("Your edge: {edge:+.3}% of the opening bets, with a standard error of {stderr:.3}%.");
    say!("95% confidence interval: {low:+.3}% to {high:+.3}%.");
    say!("It took {seconds:.1} s on {threads}: {rate} rounds a second.");
    Ok(())
}

/// Each thread takes the next block that nobody has. The bar draws itself only on a terminal.
fn play(simulation: &Simulation, threads: u64) -> Result<Tally> {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} rounds, {eta} left")?;
    let (bar, taken) = (ProgressBar::new(simulation.rounds).with_style(style), AtomicU64::new(0));
    let work = || {
        let next =
            || Some(taken.fetch_add(1, Ordering::Relaxed)).filter(|&block| block < simulation.blocks());
        simulation.play(std::iter::from_fn(next), |rounds| bar.inc(rounds))
    };
    let tally = thread::scope(|scope| {
        let started: Result<Vec<_>, _> =
            (0..threads).map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
        let workers = started.inspect_err(|_| taken.store(simulation.blocks(), Ordering::Relaxed));
        let workers = workers.context("cannot start that many threads")?.into_iter();
        Ok(workers.map(|worker| worker.join().expect("a simulation does not panic")).sum())
    });
    bar.finish_and_clear();
    tally
}
