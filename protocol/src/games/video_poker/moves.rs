//! Video poker's moves, and the words for them: `deal 5`, `hold 1 3 5`, `hold As Ks`, `discard 2`.

use super::{MOST_COINS, PokerYou};
use crate::derives::*;
use crate::words::{Line, NUMBER, Words, optional, whole_number};
use crate::{Action, Card, PlayerSeed, Refusal, ascii_form, quoted};

/// The positions to keep, from 1 to 5.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(into = "Vec<i64>", try_from = "Vec<i64>")]
pub struct Hold(u8);

impl Hold {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b11111);

    /// The lowest bit is the first card. Bits past the fifth are dropped.
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & Self::ALL.0)
    }

    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// `index` counts from 0.
    #[inline]
    pub fn keeps(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    /// In order, from 1.
    pub fn positions(self) -> impl Iterator<Item = usize> {
        (1..=5).filter(move |position| self.keeps(position - 1))
    }

    pub fn cards(self, hand: &[Card]) -> impl Iterator<Item = Card> {
        self.positions().map(|position| hand[position - 1])
    }
}

impl From<Hold> for Vec<i64> {
    fn from(hold: Hold) -> Self {
        hold.positions().map(|position| position as i64).collect()
    }
}

impl TryFrom<Vec<i64>> for Hold {
    type Error = Refusal;

    fn try_from(positions: Vec<i64>) -> Result<Self, Refusal> {
        positions.into_iter().try_fold(Self::NONE, |hold, position| match position {
            1..=5 if hold.keeps(position as usize - 1) => {
                Err(Refusal::bad_value(format!("Card {position} is given twice. Give each position once.")))
            }
            1..=5 => Ok(Self(hold.0 | 1 << (position - 1))),
            _ => Err(Refusal::bad_value(format!("There is no card {position}. The positions are 1 to 5."))),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(inline)]
pub enum PokerMove {
    /// Bets 1 to 5 coins, by default `you.coins`, and gets five cards.
    Deal { coins: Option<u32>, seed: Option<PlayerSeed> },
    /// Keeps these cards and replaces the rest. `coins` changes the bet, under the rule `late_bet`.
    Draw { hold: Hold, coins: Option<u32> },
}

impl PokerMove {
    pub(crate) const WORDS: Words = Words {
        verbs: &["deal", "hold", "discard", "draw"],
        phrases: &[],
        read: |line| {
            let can = |action| line.you.actions.contains(&action);
            let made = match line.verb {
                "deal" => deal(line)?,
                "bet" | "b" | "rebet" | "d" | NUMBER if can(Action::Deal) => deal(line)?,
                "hold" | "keep" => draw("hold", line, |named| named)?,
                "h" | NUMBER if can(Action::Draw) => draw("hold", line, |named| named)?,
                "discard" => draw("discard", line, |named| Hold::from_bits(!named.bits()))?,
                "draw" if line.rest.is_empty() => Self::Draw { hold: Hold::NONE, coins: None },
                // People mean opposite things by `draw 1 2`, and a draw cannot be taken back.
                "draw" => {
                    let why =
                        "Say which you mean: hold 1 3 keeps those cards, and discard 1 3 replaces them.";
                    return Err(Refusal::bad_message(why));
                }
                _ => return Ok(None),
            };
            Ok(Some(made.into()))
        },
    };
}

fn deal(line: Line) -> Result<PokerMove, Refusal> {
    let rest = line.rest.to_lowercase();
    let coins = match rest.trim_end_matches("coins").trim_end_matches("coin").trim() {
        "max" | "all" => Some(PokerYou::of(line.you).max_coins.unwrap_or(MOST_COINS)),
        "min" | "one" => Some(1),
        count => optional(count, whole_number)?,
    };
    Ok(PokerMove::Deal { coins, seed: None })
}

/// Cards are named by position or by face, and any late bet comes after them: `1 3 coins 5`.
fn draw(verb: &str, line: Line, kept: fn(Hold) -> Hold) -> Result<PokerMove, Refusal> {
    let rest = ascii_form(line.rest).to_lowercase().replace([',', '='], " ");
    let (cards, coins) = match rest.split_once("coins").or_else(|| rest.split_once("bet")) {
        Some((cards, coins)) => (cards, Some(whole_number(coins.trim())?)),
        None => (rest.as_str(), None),
    };
    let named = match cards.trim() {
        "" => {
            let why = format!("Say which cards: {verb} 1 3 5, {verb} all or {verb} none.");
            return Err(Refusal::bad_message(why));
        }
        "all" => Hold::ALL,
        "none" | "nothing" => Hold::NONE,
        cards => {
            let named = cards.split_whitespace().map(|word| positions(word, &PokerYou::of(line.you).cards));
            named.collect::<Result<Vec<_>, _>>()?.concat().try_into()?
        }
    };
    Ok(PokerMove::Draw { hold: kept(named), coins })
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
