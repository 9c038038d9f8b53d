//! `cardroom plan`.

use anyhow::Result;
use cardroom_games::planning::PlanTerms;
use cardroom_protocol::{BettingPlan, Chips, PlanRequest, Ramp, Spread, read_risk};

use super::numbers::{rounds, whole};
use super::{count_options, rule_options, say_json, workers};
use crate::text;

#[derive(clap::Args)]
pub(super) struct Args {
    /// All that you are willing to lose [default: the rule bank]
    #[arg(long, allow_negative_numbers = true)]
    bankroll: Option<Chips>,
    #[command(flatten)]
    rules: rule_options::Args,
    #[command(flatten)]
    count: count_options::Args,
    /// The bets to price, as count:bet pairs such as 0:10,2:40,4:120 [default: the best for the spread and risk]
    #[arg(long, allow_hyphen_values = true)]
    ramp: Option<Ramp>,
    /// The smallest and largest bet, in units. 0-12 watches the bad counts
    #[arg(long, default_value_t)]
    spread: Spread,
    /// The highest chance of ever losing the bankroll that will do [default: 5%]
    #[arg(long, value_parser = read_risk)]
    risk: Option<f64>,
    /// How fast the table deals [default: 100]
    #[arg(long, value_parser = whole(1..=1000_u32))]
    rounds_per_hour: Option<u32>,
    /// How far the JSON's fan of bankrolls reaches [default: 500]
    #[arg(long, value_parser = whole(1..=100_000_u32))]
    hours: Option<u32>,
    /// How many rounds to simulate at least, such as 200M. Four times as many halve the error [default: 25M]
    #[arg(long, value_parser = rounds)]
    rounds: Option<u64>,
    #[command(flatten)]
    workers: workers::Args,
    /// Another seed gives other rounds
    #[arg(long, default_value_t = 0, value_parser = whole(0..=u64::MAX))]
    seed: u64,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let Args { bankroll, spread, risk, rounds_per_hour, hours, rounds, seed, .. } = *args;
    let (preset, rules) = args.rules.preset_and_changes()?;
    let request = PlanRequest {
        preset: Some(preset.into()),
        rules,
        system: args.count.system.unwrap_or_default(),
        indices: args.count.indices.unwrap_or_default(),
        ramp: args.ramp.clone(),
        bankroll,
        spread,
        risk,
        rounds_per_hour,
        hours,
        rounds,
    };
    let terms = PlanTerms::new(&cardroom_games::preset(preset)?, &request)?;
    let survey = args.workers.play(terms.blocks(), terms.blocks(), |blocks, bar| {
        terms.survey(seed, blocks.inspect(|_| bar.inc(1)))
    })?;
    let plan = terms.price(&survey);
    if args.json {
        return say_json(&BettingPlan { chart: Some(terms.chart()), ..plan });
    }
    text::plans::whole(&plan).iter().for_each(|line| say!("{line}"));
    let (indices, system) = (request.indices, request.system);
    say!("For its plays, give cardroom chart the same rules and\n--system {system} --indices {indices}");
    Ok(())
}
