//! The cards that a player has not been shown, by value, and the counts that follow from them.

use cardroom_protocol::{Card, CountSystem};
use serde::{Deserialize, Serialize};

use super::total::value;

/// How many cards there are of each value: aces, twos, … nines, ten-values.
pub(crate) type Counts = [u16; 10];

/// Where aces and ten-values are in `Counts`.
pub(crate) const ACE: usize = 0;
pub(crate) const TEN: usize = 9;

/// Where this card is in `Counts`.
#[inline]
pub(crate) fn kind(card: Card) -> usize {
    usize::from(value(card)) - 1
}

/// The hole card that would give the dealer a natural.
#[inline]
pub(crate) fn completes_natural(up: usize) -> Option<usize> {
    match up {
        ACE => Some(TEN),
        TEN => Some(ACE),
        _ => None,
    }
}

/// How many aces, twos, … nines and ten-values a player cannot see: the shoe, and the hole card until it is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Unseen(pub(crate) Counts);

impl Unseen {
    pub fn whole(decks: u8) -> Self {
        Self(std::array::from_fn(|kind| u16::from(decks) * if kind == TEN { 16 } else { 4 }))
    }

    /// Aces first, ten-values last.
    pub fn from_counts(counts: [u8; 10]) -> Self {
        Self(counts.map(u16::from))
    }

    /// Takes out a card that has been shown. False if none of its value was left.
    #[inline]
    pub fn remove(&mut self, card: Card) -> bool {
        let count = &mut self.0[kind(card)];
        let was_there = *count > 0;
        *count = count.saturating_sub(1);
        was_there
    }

    #[inline]
    pub(crate) fn cards_left(&self) -> u16 {
        self.0.iter().sum()
    }

    /// A shoe of any size ends on the sum of one deck's tags, so the unseen cards say what the count is now.
    pub(crate) fn running_count(&self, system: CountSystem) -> i32 {
        let unseen: i32 =
            self.0.iter().zip(system.tags()).map(|(&count, tag)| i32::from(count) * i32::from(tag)).sum();
        system.imbalance() - unseen
    }

    pub(crate) fn with(mut self, kind: usize) -> Self {
        self.0[kind] += 1;
        self
    }

    pub(crate) fn without(mut self, kind: usize) -> Self {
        self.0[kind] -= 1;
        self
    }
}

impl FromIterator<Card> for Unseen {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().map(kind).fold(Self::default(), Self::with)
    }
}
