//! A table's cards: the shoe, any stack that comes out first, and what this round has drawn.

use std::collections::VecDeque;

use cardroom_protocol::{Card, Drawn, Refusal};
use serde::{Deserialize, Serialize};

use super::shoe::{Shoe, card_source};

#[derive(Serialize, Deserialize)]
pub(crate) struct Stock {
    decks: u8,
    /// Includes the stacked cards still to come, so that it gives nothing away.
    shoe: Shoe,
    stack: VecDeque<Card>,
    /// The shoe as the round began.
    before: Shoe,
    drawn: Vec<Card>,
}

impl Stock {
    pub(crate) fn new(decks: u8, stack: &[String]) -> Result<Self, Refusal> {
        let stack: VecDeque<Card> = stack.iter().map(|card| card.parse()).collect::<Result<_, _>>()?;
        let mut spare = Shoe::whole(decks);
        if let Some(card) = stack.iter().find(|&&card| !spare.remove(card)) {
            return Err(Refusal::bad_value(format!(
                "The stack does not fit the shoe: it has {card} more often than the shoe's {decks}."
            )));
        }
        Ok(Self { decks, shoe: Shoe::whole(decks), stack, before: Shoe::whole(decks), drawn: Vec::new() })
    }

    pub(crate) fn shoe(&self) -> &Shoe {
        &self.shoe
    }

    /// The shoe as the round in play began, or between rounds as it is.
    pub(crate) fn before(&self) -> &Shoe {
        &self.before
    }

    /// What this round has drawn.
    pub(crate) fn on_table(&self) -> &[Card] {
        &self.drawn
    }

    /// What the shoe will be refilled with, should this round empty it.
    pub(crate) fn reserve(&self) -> Shoe {
        Shoe::refill(self.decks, self.drawn.iter().copied().chain(self.shoe.cards()))
    }

    /// Stacks cards that this very step will deal. That is why no fact need record it.
    pub(crate) fn put_next(&mut self, cards: impl IntoIterator<Item = Card>) {
        self.stack.extend(cards);
    }

    /// The card that comes next, where `pick` chooses one of `0..count`. The shoe must not be empty.
    pub(crate) fn choose(&self, pick: impl FnOnce(u32) -> u32) -> Card {
        self.stack.front().copied().unwrap_or_else(|| self.shoe.nth(pick(self.shoe.len())))
    }

    pub(crate) fn take(&mut self, card: Card) {
        self.stack.pop_front();
        self.shoe.remove(card);
        self.drawn.push(card);
    }

    pub(crate) fn refill(&mut self, shoe: Shoe) {
        self.shoe = shoe;
    }

    /// Whether this round took all the cards that it began with.
    pub(crate) fn ran_out(&self) -> bool {
        self.drawn.len() as u32 >= self.before.len()
    }

    /// Clears the table for the next round, and makes the shoe whole if `shuffle`.
    pub(crate) fn gather(&mut self, shuffle: bool) {
        if shuffle {
            self.shoe = Shoe::whole(self.decks);
        }
        self.before = self.shoe.clone();
        self.drawn.clear();
    }

    pub(crate) fn source(&self) -> String {
        card_source(self.decks, &self.before.digits())
    }

    pub(crate) fn drawn(&self) -> Drawn {
        Drawn::Cards { decks: self.decks, shoe: self.before.digits(), cards: self.drawn.clone() }
    }
}
