//! The cards of each round since the shuffle, from which the shoe's past can be charted.

use cardroom_protocol::Card;
use serde::{Deserialize, Serialize};

use crate::cards::{Unseen, kind};

/// A digit for each card, by its place in `Counts`, and a space after each round.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Discards(String);

impl Discards {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn add_round(&mut self, cards: &[Card]) {
        self.0.extend(cards.iter().map(|&card| char::from(b'0' + kind(card) as u8)).chain([' ']));
    }

    /// The shoe as each of these rounds began, and last the `latest`, which is what they left.
    pub(super) fn shoes(&self, latest: Unseen) -> Vec<Unseen> {
        let mut shoes = vec![latest];
        for round in self.0.split_whitespace().rev() {
            let kinds = round.bytes().map(|digit| usize::from(digit - b'0'));
            shoes.push(kinds.fold(shoes[shoes.len() - 1], Unseen::with));
        }
        shoes.reverse();
        shoes
    }
}
