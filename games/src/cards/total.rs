//! Cards held together, and what they total, in blackjack and the duel.

use arrayvec::ArrayVec;
use cardroom_protocol::Card;
use derive_more::{Deref, Into};
use serde::{Deserialize, Serialize};

/// Twenty-one aces and one card more: nobody draws on 21.
const MOST_CARDS: usize = 22;

/// From 1 for an ace to 10.
#[inline]
pub(crate) fn value(card: Card) -> u8 {
    // A hex digit for each rank, from the two on the right to the ace. A simulation feels the cost of a lookup.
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
    pub(crate) fn of(cards: &[Card]) -> Self {
        cards.iter().map(|&card| value(card)).fold(Self::default(), Self::with)
    }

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

#[derive(Clone, Debug, Default, Deref, Into, Serialize, Deserialize)]
#[serde(from = "ArrayVec<Card, MOST_CARDS>", into = "ArrayVec<Card, MOST_CARDS>")]
pub(crate) struct Cards {
    #[deref(forward)]
    #[into]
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
