//! `cardroom odds`.

mod batch;
mod batch_fields;
mod blackjack;
mod video_poker;

use anyhow::{Result, anyhow, ensure};
use blackjack::{Question, Ranks};
use cardroom_protocol::ascii_form;
use cardroom_protocol::blackjack::{HandOdds, ShoeOdds};
use cardroom_protocol::video_poker::{MachineOdds, PokerOdds};

use super::numbers::whole;
use super::{rule_options, say_json};
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cardroom odds T 6 --up T
  cardroom odds --preset vegas --rules decks=2 --seen 2,5,5,6,K
  cardroom odds Kd Qd Jd 7d 9h --coins 1
  cardroom odds --paytable 8/5
  cardroom odds --batch < questions.jsonl")]
pub(super) struct Args {
    /// Your cards: for blackjack such as T 6, with --up; for video poker five, with suits. With none, the odds
    /// of the next round
    #[arg(value_name = "CARD")]
    hand: Vec<String>,
    /// The dealer's face-up card
    #[arg(long, requires = "hand", value_name = "CARD")]
    up: Option<Ranks>,
    /// Other cards that have left the shoe, such as 2,5,5,K
    #[arg(long, value_name = "CARDS", num_args = 1..)]
    seen: Vec<Ranks>,
    /// In place of --seen, how many aces, twos, … nines and ten-values you cannot see
    #[arg(long, value_name = "COUNTS", value_parser = counts, conflicts_with = "seen")]
    unseen: Option<Counts>,
    #[command(flatten)]
    rules: rule_options::Args,
    #[command(flatten)]
    machine: video_poker::MachineOptions,
    /// Video poker: how many holds to list. JSON has all 32
    #[arg(long, default_value_t = 5, value_name = "COUNT", value_parser = whole(1..=32_u8))]
    #[arg(requires = "hand", conflicts_with_all = ["up", "batch"])]
    holds: u8,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    /// Read questions as JSON from standard input, and answer each on a line
    #[arg(long, conflicts_with_all = ["hand", "up", "seen", "unseen"])]
    batch: bool,
}

/// Under its own name, clap takes this for one value and not for many.
type Counts = Vec<u8>;

fn counts(text: &str) -> Result<Counts, String> {
    ascii_form(text).split(',').map(whole(0..=u8::MAX)).collect()
}

#[derive(serde::Serialize)]
#[serde(untagged)]
enum Answer {
    Hand(HandOdds),
    Shoe(ShoeOdds),
    Holds(PokerOdds),
    Machine(MachineOdds),
}

pub(super) fn run(args: Args) -> Result<()> {
    if args.batch {
        return batch::run(&args.rules, args.machine);
    }
    let is_poker = args.machine.is_given() || (args.up.is_none() && !args.hand.is_empty());
    let (game, answer) = if is_poker { video_poker(&args) } else { blackjack(&args) }?;
    if args.json {
        return say_json(&answer);
    }
    let lines = match &answer {
        Answer::Hand(hand) => text::odds::hand(hand),
        Answer::Shoe(shoe) => text::odds::next_round(shoe),
        Answer::Holds(holds) => text::video_poker::odds::hand(holds, args.holds.into()),
        Answer::Machine(machine) => text::video_poker::odds::machine(machine),
    };
    say!("{game}\n\n{}", lines.join("\n"));
    Ok(())
}

/// The game in words, and the answer.
fn blackjack(args: &Args) -> Result<(String, Answer)> {
    let rules = args.rules.rules()?;
    let question = Question {
        hand: (!args.hand.is_empty()).then(|| args.hand.join(" ").parse()).transpose()?,
        up: args.up.clone(),
        seen: args.seen.iter().cloned().collect(),
        unseen: args.unseen.clone(),
    };
    Ok((rule_options::describe(&rules), question.answer(&rules)?))
}

fn video_poker(args: &Args) -> Result<(String, Answer)> {
    // Cards alone may be a blackjack hand whose up card was forgotten.
    let or_blackjack = |why: &str| match args.machine.is_given() {
        true => anyhow!("{why}"),
        false => anyhow!("{why} A blackjack hand needs --up, the card that the dealer shows."),
    };
    let cards = (!args.hand.is_empty()).then(|| video_poker::cards(&args.hand.join(" "))).transpose();
    let cards = cards.map_err(|refusal| or_blackjack(&refusal.message))?;
    ensure!(
        args.rules.are_default() && args.seen.is_empty() && args.unseen.is_none(),
        or_blackjack("Video poker takes --paytable and --coins, not --preset, --rules, --seen or --unseen.")
    );
    Ok((args.machine.describe(), args.machine.answer(cards)?))
}
