//! A video poker question as a person or a program writes it.

use cardroom_games::holds::{check_coins, hold_odds, machine_odds};
use cardroom_protocol::video_poker::{MOST_COINS, Paytable};
use cardroom_protocol::{Card, Refusal, ascii_form, quoted};

use super::Answer;
use crate::cli::numbers::whole;
use crate::text::counted;

#[derive(Clone, Copy, clap::Args)]
#[group(id = "machine_options", conflicts_with_all = ["up", "seen", "unseen"])]
pub(super) struct MachineOptions {
    /// Video poker: what a full house and a flush pay, such as 8/5 [default: 9/6]
    #[arg(long, value_parser = paytable)]
    pub paytable: Option<Paytable>,
    /// Video poker: the coins bet, from 1 to 5 [default: 5]
    #[arg(long, value_parser = whole(1..=MOST_COINS))]
    pub coins: Option<u32>,
}

impl MachineOptions {
    pub(super) fn is_given(self) -> bool {
        self.paytable.is_some() || self.coins.is_some()
    }

    /// About these cards, or with none about a hand that is yet to be dealt.
    pub(super) fn answer(self, cards: Option<[Card; 5]>) -> Result<Answer, Refusal> {
        let (paytable, coins) = self.or_defaults();
        match cards {
            Some(cards) => hold_odds(cards, paytable, coins).map(Answer::Holds),
            None => check_coins(coins).map(|()| Answer::Machine(machine_odds(paytable, coins))),
        }
    }

    pub(super) fn describe(self) -> String {
        let (paytable, coins) = self.or_defaults();
        format!("Jacks or Better, paytable {paytable}, {}.", counted(coins.into(), "coin"))
    }

    fn or_defaults(self) -> (Paytable, u32) {
        (self.paytable.unwrap_or_default(), self.coins.unwrap_or(MOST_COINS))
    }
}

pub(super) fn paytable(text: &str) -> Result<Paytable, Refusal> {
    let names = Paytable::ALL.map(|paytable| paytable.to_string());
    let found = names.iter().position(|name| *name == ascii_form(text.trim())).map(|at| Paytable::ALL[at]);
    let unknown = || format!("There is no paytable {}. Choose from {}.", quoted(text), names.join(", "));
    found.ok_or_else(|| Refusal::bad_value(unknown()))
}

/// Reads five cards with commas or spaces between them.
pub(super) fn cards(text: &str) -> Result<[Card; 5], Refusal> {
    let text = ascii_form(text);
    let words: Vec<_> =
        text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty()).collect();
    if words.len() != 5 {
        return Err(Refusal::bad_value(format!("A video poker hand is five cards, not {}.", words.len())));
    }
    let cards: Vec<Card> = words.into_iter().map(str::parse).collect::<Result<_, _>>()?;
    Ok(std::array::from_fn(|place| cards[place]))
}
