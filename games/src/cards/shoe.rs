//! Which cards are left. A shoe has no order: each card is chosen as it is dealt.

use cardroom_protocol::Card;
use serde::{Deserialize, Serialize};

use super::unseen::{Unseen, kind};

/// How many of each of the 52 cards there are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Shoe([u8; Card::COUNT]);

impl Shoe {
    pub(crate) fn whole(decks: u8) -> Self {
        Self([decks; Card::COUNT])
    }

    /// What an empty shoe is refilled with: every card not on the table, or a fresh shoe if there is none.
    pub(crate) fn refill(decks: u8, on_table: impl IntoIterator<Item = Card>) -> Self {
        let mut shoe = Self::whole(decks);
        for card in on_table {
            shoe.remove(card);
        }
        if shoe.len() == 0 { Self::whole(decks) } else { shoe }
    }

    pub(crate) fn len(&self) -> u32 {
        self.0.iter().map(|&count| u32::from(count)).sum()
    }

    pub(crate) fn count(&self, card: Card) -> u8 {
        self.0[card.index()]
    }

    /// In ascending order, with repeats.
    pub(crate) fn cards(&self) -> impl Iterator<Item = Card> {
        Card::all().flat_map(|card| std::iter::repeat_n(card, usize::from(self.0[card.index()])))
    }

    pub(crate) fn by_value(&self) -> Unseen {
        let mut unseen = Unseen::default();
        Card::all().for_each(|card| unseen.0[kind(card)] += u16::from(self.count(card)));
        unseen
    }

    /// The card at this place in ascending order.
    pub(crate) fn nth(&self, index: u32) -> Card {
        let mut passed = 0;
        let found = Card::all().find(|card| {
            passed += u32::from(self.0[card.index()]);
            passed > index
        });
        found.expect("a draw is below the number of cards left")
    }

    /// False if there was no such card.
    pub(crate) fn remove(&mut self, card: Card) -> bool {
        let count = &mut self.0[card.index()];
        let was_there = *count > 0;
        *count = count.saturating_sub(1);
        was_there
    }

    /// One digit a card, as commits and proofs write it.
    pub(crate) fn digits(&self) -> String {
        self.0.iter().map(|count| char::from(b'0' + count)).collect()
    }
}

impl From<Shoe> for String {
    fn from(shoe: Shoe) -> Self {
        shoe.digits()
    }
}

impl TryFrom<String> for Shoe {
    type Error = &'static str;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        let counts: Option<Vec<u8>> = digits.chars().map(|digit| Some(digit.to_digit(10)? as u8)).collect();
        counts.and_then(|counts| counts.try_into().ok()).map(Self).ok_or("a shoe is 52 digits")
    }
}

/// Names a shoe in a commit.
pub(crate) fn card_source(decks: u8, shoe: &str) -> String {
    format!("{decks}:{shoe}")
}
