//! One round of a duel: the hands, and whose turn it is.

use cardroom_protocol::blackjack::Outcome;
use cardroom_protocol::duel::Verdict;
use cardroom_protocol::{Action, Chips, SeatNumber};
use serde::{Deserialize, Serialize};

use crate::cards::Cards;

/// Once it is settled, this is also its stored record.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Round {
    pub stake: Chips,
    /// From the opener on.
    pub hands: Vec<Hand>,
    pub moves: Vec<(SeatNumber, Action)>,
    /// Present once it is settled.
    pub verdict: Option<Verdict>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Hand {
    pub seat: SeatNumber,
    pub cards: Cards,
    pub stood: bool,
    /// How it ended, and what it gained or lost.
    pub result: Option<(Outcome, Chips)>,
}

impl Hand {
    pub(super) fn is_bust(&self) -> bool {
        self.cards.total().is_bust()
    }
}

impl Round {
    pub(super) fn hand(&self, seat: SeatNumber) -> Option<&Hand> {
        self.hands.iter().find(|hand| hand.seat == seat)
    }

    pub(super) fn hand_mut(&mut self, seat: SeatNumber) -> &mut Hand {
        self.hands.iter_mut().find(|hand| hand.seat == seat).expect("everyone in a match has a hand")
    }

    pub(super) fn unbust(&self) -> impl Iterator<Item = &Hand> + Clone {
        self.hands.iter().filter(|hand| !hand.is_bust())
    }

    /// None when all have played, or all but one are bust.
    pub(super) fn turn(&self) -> Option<SeatNumber> {
        self.unbust().nth(1)?;
        self.unbust().find(|hand| !hand.stood).map(|hand| hand.seat)
    }

    pub(super) fn pot(&self) -> Chips {
        self.stake.times(self.hands.len() as i64, 1)
    }
}
