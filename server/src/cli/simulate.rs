//! `cardroom simulate`.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use cardroom_games::planning::SPREAD_OF_95;
use cardroom_games::simulation::Simulation;
use cardroom_protocol::{Counting, Ramp, Style};
use indicatif::HumanCount;
use serde_json::json;

use super::numbers::{rounds, whole};
use super::{count_options, rule_options, say_json, workers};
use crate::text::counted;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    rules: rule_options::Args,
    /// How to bet and play: basic, counter or perfect [default: basic, or counter with a system, indices or a ramp]
    #[arg(long)]
    style: Option<Style>,
    #[command(flatten)]
    count: count_options::Args,
    /// The counter's bets as count:bet pairs, such as 0:10,2:40,4:120 [default: 1 to 8 units]
    #[arg(long, allow_hyphen_values = true)]
    ramp: Option<Ramp>,
    /// How many rounds to play, such as 5000000, 5e6 or 5M [default: 10M, or 10k for perfect]
    #[arg(long, value_parser = rounds)]
    rounds: Option<u64>,
    #[command(flatten)]
    workers: workers::Args,
    /// The same seed gives the same result [default: a random one, which is shown]
    #[arg(long, value_parser = whole(0..=u64::MAX))]
    seed: Option<u64>,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let count_options::Args { system, indices } = args.count;
    let is_counted = system.is_some() || indices.is_some() || args.ramp.is_some();
    let style = args.style.unwrap_or(if is_counted { Style::Counter } else { Style::Basic });
    ensure!(
        !is_counted || style == Style::Counter,
        "--system, --indices and --ramp are for the counter style, not {style}"
    );
    let simulation = Simulation {
        rules: args.rules.rules()?,
        style,
        counting: Counting::of_style(system, indices, args.ramp.clone()),
        rounds: args.rounds.unwrap_or(if style == Style::Perfect { 10_000 } else { 10_000_000 }),
        // Small enough to retype, and for any reader of JSON to keep whole.
        seed: args.seed.unwrap_or_else(|| rand::random::<u32>().into()),
    };
    let threads = args.workers.threads(simulation.blocks());
    let started = Instant::now();
    let tally = args.workers.play(simulation.blocks(), simulation.rounds, |blocks, bar| {
        simulation.play(blocks, |rounds| bar.inc(rounds))
    })?;
    let (seconds, Simulation { rules, style, seed, .. }) = (started.elapsed().as_secs_f64(), simulation);
    let (rounds, edge) = (tally.rounds(), tally.edge());
    let stderr =
        tally.standard_error().context("the ramp watched every round, so there is no edge to give")?;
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
