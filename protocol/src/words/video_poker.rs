//! The words of video poker: `deal 5`, `hold 1 3 5`, `hold As Ks`, `discard 2`.

use super::{optional, whole_number};
use crate::video_poker::{Hold, MOST_COINS};
use crate::{Card, Command, Refusal, You, ascii_form, quoted};

pub(super) fn deal(rest: &str, you: &You) -> Result<Command, Refusal> {
    let rest = rest.to_lowercase();
    let coins = match rest.trim_end_matches("coins").trim_end_matches("coin").trim() {
        "max" | "all" => Some(you.max_coins.unwrap_or(MOST_COINS)),
        "min" | "one" => Some(1),
        count => optional(count, whole_number)?,
    };
    Ok(Command::Deal { coins, seed: None })
}

pub(super) fn hold(rest: &str, you: &You) -> Result<Command, Refusal> {
    let (hold, coins) = choice("hold", rest, you)?;
    Ok(Command::Draw { hold, coins })
}

pub(super) fn discard(rest: &str, you: &You) -> Result<Command, Refusal> {
    let (dropped, coins) = choice("discard", rest, you)?;
    Ok(Command::Draw { hold: Hold::from_bits(!dropped.bits()), coins })
}

/// People mean opposite things by `draw 1 2`, and a draw cannot be taken back.
pub(super) fn draw(rest: &str) -> Result<Command, Refusal> {
    match rest {
        "" => Ok(Command::Draw { hold: Hold::NONE, coins: None }),
        _ => Err(Refusal::bad_message(
            "Say which you mean: hold 1 3 keeps those cards, and discard 1 3 replaces them.",
        )),
    }
}

/// The cards named, by position or by face, and any late bet after them: `1 3 coins 5`.
fn choice(verb: &str, rest: &str, you: &You) -> Result<(Hold, Option<u32>), Refusal> {
    let rest = ascii_form(rest).to_lowercase().replace([',', '='], " ");
    let (cards, coins) = match rest.split_once("coins").or_else(|| rest.split_once("bet")) {
        Some((cards, coins)) => (cards, Some(whole_number(coins.trim())?)),
        None => (rest.as_str(), None),
    };
    let hold = match cards.trim() {
        "" => {
            return Err(Refusal::bad_message(format!(
                "Say which cards: {verb} 1 3 5, {verb} all or {verb} none."
            )));
        }
        "all" => Hold::ALL,
        "none" | "nothing" => Hold::NONE,
        cards => {
            let named = cards.split_whitespace().map(|word| positions(word, &you.cards));
            named.collect::<Result<Vec<_>, _>>()?.concat().try_into()?
        }
    };
    Ok((hold, coins))
}

/// `135` is three positions.
fn positions(word: &str, hand: &[Card]) -> Result<Vec<i64>, Refusal> {
    if let Some(digits) = word.chars().map(|c| c.to_digit(10).map(i64::from)).collect() {
        return Ok(digits);
    }
    let card: Card = word.parse().map_err(|_| {
        Refusal::bad_value(format!("{} is neither a position from 1 to 5 nor a card.", quoted(word)))
    })?;
    match hand.iter().position(|&held| held == card) {
        Some(index) => Ok(vec![index as i64 + 1]),
        None => Err(Refusal::bad_value(format!("You do not have {}.", card.pretty()))),
    }
}
