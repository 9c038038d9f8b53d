//! Cards held together, and what they are worth.

use std::ops::Deref;

use arrayvec::ArrayVec;
use cardroom_protocol::blackjack::Why;
use cardroom_protocol::{Card, Chips, SeatNumber};
use serde::{Deserialize, Serialize};

/// Twenty-one aces and one card more: nobody draws on 21.
const MOST_CARDS: usize = 22;

/// From 1 for an ace to 10.
#[inline]
pub(crate) fn value(card: Card) -> u8 {
    // A hex digit for each rank, from the two on the right to the ace. A simulation feels the cost of a table.
    (0x1_AAAA_9876_5432_u64 >> (card.index() / 4 * 4)) as u8 & 0xF
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Total {
    /// With every ace as 1.
    hard: u8,
    has_ace: bool,
}

impl Total {
    #[inline]
    pub(crate) fn with(self, value: u8) -> Self {
        Self { hard: self.hard + value, has_ace: self.has_ace | (value == 1) }
    }

    #[inline]
    pub(crate) fn hard(self) -> u8 {
        self.hard
    }

    /// Whether an ace is counting 11.
    #[inline]
    pub(crate) fn is_soft(self) -> bool {
        self.has_ace & (self.hard <= 11)
    }

    #[inline]
    pub(crate) fn best(self) -> u8 {
        self.hard + 10 * u8::from(self.is_soft())
    }

    #[inline]
    pub(crate) fn is_bust(self) -> bool {
        self.hard > 21
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "ArrayVec<Card, MOST_CARDS>", into = "ArrayVec<Card, MOST_CARDS>")]
pub(crate) struct Cards {
    cards: ArrayVec<Card, MOST_CARDS>,
    total: Total,
}

impl Cards {
    #[inline]
    pub(crate) fn push(&mut self, card: Card) {
        self.cards.push(card);
        self.total = self.total.with(value(card));
    }

    #[inline]
    pub(crate) fn total(&self) -> Total {
        self.total
    }

    #[inline]
    pub(crate) fn is_two_card_21(&self) -> bool {
        self.len() == 2 && self.total.best() == 21
    }
}

impl Deref for Cards {
    type Target = [Card];

    #[inline]
    fn deref(&self) -> &[Card] {
        &self.cards
    }
}

impl FromIterator<Card> for Cards {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        let mut held = Self::default();
        cards.into_iter().for_each(|card| held.push(card));
        held
    }
}

impl From<ArrayVec<Card, MOST_CARDS>> for Cards {
    fn from(cards: ArrayVec<Card, MOST_CARDS>) -> Self {
        cards.into_iter().collect()
    }
}

impl From<Cards> for ArrayVec<Card, MOST_CARDS> {
    fn from(held: Cards) -> Self {
        held.cards
    }
}

/// One of a player's hands.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Hand {
    pub seat: SeatNumber,
    pub cards: Cards,
    /// Before any double.
    pub bet: Chips,
    pub from_split: bool,
    /// The move that ended the player's part, if one did.
    pub ending: Option<Ending>,
    pub result: Option<Payout>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Ending {
    Stood,
    Doubled,
    Surrendered,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Payout {
    pub why: Why,
    /// What the hand gained or lost.
    pub net: Chips,
    /// The opening bet stays on the table for a redeal.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub carried: bool,
}

impl Hand {
    #[inline]
    pub(super) fn new(seat: SeatNumber, bet: Chips) -> Self {
        Self { seat, cards: Cards::default(), bet, from_split: false, ending: None, result: None }
    }

    #[inline]
    pub(super) fn stake(&self) -> Chips {
        if self.ending == Some(Ending::Doubled) { self.bet + self.bet } else { self.bet }
    }

    #[inline]
    pub(super) fn is_natural(&self) -> bool {
        self.cards.is_two_card_21() && !self.from_split
    }

    /// Whether the dealer still has to beat it.
    #[inline]
    pub(super) fn is_live(&self) -> bool {
        !self.cards.total().is_bust() && !self.is_natural() && self.ending != Some(Ending::Surrendered)
    }

    /// Whether the player has a choice to make, once the hand has its two cards.
    #[inline]
    pub(super) fn is_open(&self) -> bool {
        let is_split_ace = self.from_split && value(self.cards[0]) == 1;
        self.ending.is_none() && self.cards.total().best() < 21 && !is_split_ace
    }
}
