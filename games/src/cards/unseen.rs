//! The cards that a player has not been shown, by value, and the Hi-Lo count that follows from them.

use cardroom_protocol::Card;
use serde::{Deserialize, Serialize};

use super::total::value;

/// How many cards there are of each value: aces, twos, … nines, ten-values.
pub(crate) type Counts = [u16; 10];

/// Where aces and ten-values are in `Counts`.
pub(crate) const ACE: usize = 0;
pub(crate) const TEN: usize = 9;

const HI_LO: [i32; 10] = [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1];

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

    /// The tags of a whole shoe add up to nothing, so those of the unseen cards say what has been shown.
    #[inline]
    pub(crate) fn running_count(&self) -> i32 {
        self.0.iter().zip(HI_LO).map(|(&count, tag)| -i32::from(count) * tag).sum()
    }

    #[inline]
    pub(crate) fn true_count(&self) -> f64 {
        f64::from(self.running_count()) * 52.0 / f64::from(self.cards_left().max(1))
    }

    /// The expected gain from insuring, per unit of opening bet: half of it is staked, at 2:1.
    pub(crate) fn insurance(&self) -> f64 {
        1.5 * f64::from(self.0[TEN]) / f64::from(self.cards_left().max(1)) - 0.5
    }

    /// The sum of the cards, with aces as 1.
    pub(crate) fn pips(&self) -> usize {
        self.0.iter().zip(1..).map(|(&count, value)| usize::from(count) * value).sum()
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
