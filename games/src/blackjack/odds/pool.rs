//! The cards that a calculation draws from.

use crate::cards::Unseen;

/// How many there are of each value. Fractions stand for the average of many shoes.
#[derive(Clone, Copy)]
pub(in crate::blackjack) struct Pool {
    pub(super) cards: [f64; 10],
    pub(super) size: f64,
}

impl Pool {
    pub(in crate::blackjack) fn new(cards: [f64; 10]) -> Self {
        Self { cards, size: cards.iter().sum() }
    }

    pub(super) fn without(mut self, kind: usize) -> Self {
        self.cards[kind] -= 1.0;
        self.size -= 1.0;
        self
    }

    /// The sum of the cards, with aces as 1.
    pub(super) fn pips(&self) -> f64 {
        self.cards.iter().zip(1..).map(|(count, value)| count * f64::from(value)).sum()
    }
}

impl From<Unseen> for Pool {
    fn from(unseen: Unseen) -> Self {
        Self::new(unseen.0.map(f64::from))
    }
}
