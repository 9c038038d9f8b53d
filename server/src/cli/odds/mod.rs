//! `cardroom odds`.

mod batch;
mod blackjack;

use anyhow::Result;
use blackjack::{Answer, Question, Ranks};

use super::{rules, say};
use crate::text::odds;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cardroom odds T 6 --up T
  cardroom odds --preset vegas --rules decks=2 --seen 2,5,5,6,K
  cardroom odds --batch < questions.jsonl")]
pub(super) struct Args {
    /// Your cards, such as T 6 or As 7d. With none, the odds of the next round
    #[arg(requires = "up", value_name = "CARD")]
    hand: Vec<Ranks>,
    /// The dealer's face-up card
    #[arg(long, requires = "hand", value_name = "CARD")]
    up: Option<Ranks>,
    /// Other cards that have left the shoe, such as 2,5,5,K
    #[arg(long, value_name = "CARDS", num_args = 1..)]
    seen: Vec<Ranks>,
    /// In place of --seen, how many aces, twos, … nines and ten-values you cannot see
    #[arg(long, value_name = "COUNTS", value_delimiter = ',', conflicts_with = "seen")]
    unseen: Option<Vec<u8>>,
    #[command(flatten)]
    rules: rules::Args,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    /// Read questions as JSON from standard input, one a line, and answer each on a line
    #[arg(long, conflicts_with_all = ["hand", "up", "seen", "unseen"])]
    batch: bool,
}

pub(super) fn run(args: Args) -> Result<()> {
    if args.batch {
        return batch::run(&args.rules);
    }
    let (rules, joined) = (args.rules.rules()?, |cards: Vec<Ranks>| cards.into_iter().collect::<Ranks>());
    let question = Question {
        hand: (!args.hand.is_empty()).then(|| joined(args.hand)),
        up: args.up,
        seen: joined(args.seen),
        unseen: args.unseen,
    };
    let answer = question.answer(&rules)?;
    if args.json {
        say(serde_json::to_string(&answer)?);
        return Ok(());
    }
    say(format_args!("{}\n", rules::describe(&rules)));
    let lines = match &answer {
        Answer::Hand(hand) => odds::hand(hand),
        Answer::Shoe(shoe) => odds::next_round(shoe),
    };
    say(lines.join("\n"));
    Ok(())
}
