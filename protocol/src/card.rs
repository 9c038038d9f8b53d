//! Playing cards, and how they are written.

use std::str::FromStr;

use crate::{Refusal, ascii_form, quoted, string_type};

const RANKS: &str = "23456789TJQKA";
const SUITS: &str = "cdhs";
const NAMES: &str = "2c2d2h2s3c3d3h3s4c4d4h4s5c5d5h5s6c6d6h6s7c7d7h7s8c8d8h8s\
                     9c9d9h9sTcTdThTsJcJdJhJsQcQdQhQsKcKdKhKsAcAdAhAs";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[rustfmt::skip]
pub enum Rank { Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Ace }

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

/// One of the 52 cards. They sort as the fair draw needs: `2c 2d 2h 2s 3c … As`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    pub const COUNT: usize = 52;

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    #[inline]
    pub fn from_index(index: usize) -> Option<Self> {
        (index < Self::COUNT).then_some(Self(index as u8))
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline]
    pub fn rank(self) -> Rank {
        use Rank::*;
        [Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Ace][self.index() / 4]
    }

    #[inline]
    pub fn suit(self) -> Suit {
        [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades][self.index() % 4]
    }

    pub fn as_str(&self) -> &'static str {
        &NAMES[2 * self.index()..][..2]
    }

    /// As people read it: `10♦`.
    pub fn pretty(self) -> String {
        let rank = if self.rank() == Rank::Ten { "10" } else { &self.as_str()[..1] };
        format!("{rank}{}", ['♣', '♦', '♥', '♠'][self.suit() as usize])
    }
}

impl FromStr for Card {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        // Phones follow a suit symbol with a selector that makes it an emoji.
        let plain = ascii_form(text).trim().trim_end_matches(['\u{fe0e}', '\u{fe0f}']).replacen("10", "T", 1);
        let mut letters = plain.chars();
        let rank = letters.next().and_then(|rank| RANKS.find(rank.to_ascii_uppercase()));
        let suit = letters.next().and_then(|suit| match suit {
            '♣' | '♧' => Some(0),
            '♦' | '♢' => Some(1),
            '♥' | '♡' => Some(2),
            '♠' | '♤' => Some(3),
            letter => SUITS.find(letter.to_ascii_lowercase()),
        });
        match (rank, suit, letters.next()) {
            (Some(rank), Some(suit), None) => Ok(Self((4 * rank + suit) as u8)),
            _ => Err(Refusal::bad_value(format!(
                "{} is not a card. Write the rank, then the suit: As, Td, 7c.",
                quoted(text)
            ))),
        }
    }
}

string_type!(Card, "description": "Rank then suit: As, Td, 7c.", "pattern": "^[2-9TJQKA][cdhs]$");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_card_reads_back_from_both_spellings() {
        for card in Card::all() {
            assert_eq!(card.as_str().parse(), Ok(card));
            assert_eq!(card.pretty().parse(), Ok(card));
        }
    }

    #[test]
    fn input_takes_ten_any_case_and_symbols() {
        for text in ["Td", "10d", "tD", "10♦", "T♦\u{fe0f}", " td ", "۱۰d", "１０Ｄ"] {
            let card: Card = text.parse().unwrap();
            assert_eq!((card.rank(), card.suit()), (Rank::Ten, Suit::Diamonds), "{text}");
        }
    }

    #[test]
    fn other_text_is_not_a_card() {
        for text in ["", "A", "1s", "Ax", "Ass", "11d", "♠A", "100d"] {
            assert!(text.parse::<Card>().is_err(), "{text}");
        }
    }
}
