//! One of a player's hands: its cards, its stake and how it ended.

use cardroom_protocol::blackjack::Why;
use cardroom_protocol::{Chips, SeatNumber};
use serde::{Deserialize, Serialize};

use crate::cards::{Cards, value};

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

/// A hand that the dealer still has to beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LiveHand {
    pub total: u8,
    pub stake: Chips,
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

    pub(super) fn as_live(&self) -> Option<LiveHand> {
        self.is_live().then(|| LiveHand { total: self.cards.total().best(), stake: self.stake() })
    }

    #[inline]
    pub(super) fn is_split_ace(&self) -> bool {
        self.from_split && value(self.cards[0]) == 1
    }

    /// Whether neither a move nor its total has ended it.
    #[inline]
    pub(super) fn is_open(&self) -> bool {
        self.ending.is_none() && self.cards.total().best() < 21
    }
}
