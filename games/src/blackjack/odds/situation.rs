//! The rows of a chart.

use std::fmt;

use cardroom_protocol::Card;

use super::Moves;
use crate::cards::{Total, value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Situation {
    Hard(u8),
    Soft(u8),
    /// By the value of each card, from 1 for aces.
    Pair(u8),
}

pub(in crate::blackjack) const ROWS: usize = 43;

/// `A`, `2` … `9` or `T`, by its place in `Counts`.
pub(in crate::blackjack) fn rank_name(kind: usize) -> &'static str {
    &"A23456789T"[kind..=kind]
}

impl Situation {
    /// Those that have a choice to make.
    pub(in crate::blackjack) fn all() -> impl Iterator<Item = Self> {
        (4..=20).map(Self::Hard).chain((12..=20).map(Self::Soft)).chain((1..=10).map(Self::Pair))
    }

    /// A pair that cannot be split counts by its total. The cards must not be bust.
    pub(in crate::blackjack) fn of(cards: &[Card], moves: Moves) -> Self {
        match cards {
            &[first, _] if moves.split => Self::Pair(value(first)),
            _ => Self::by_total(Total::of(cards)),
        }
    }

    #[inline]
    pub(in crate::blackjack) fn by_total(total: Total) -> Self {
        if total.is_soft() { Self::Soft(total.best()) } else { Self::Hard(total.best()) }
    }

    /// The row that it goes by when it is not split.
    pub(in crate::blackjack) fn unsplit(self) -> Self {
        match self {
            Self::Pair(value) => Self::by_total(Total::default().with(value).with(value)),
            total => total,
        }
    }

    pub(in crate::blackjack) fn total(self) -> u8 {
        let (Self::Hard(total) | Self::Soft(total) | Self::Pair(total)) = self.unsplit();
        total
    }

    /// Below `ROWS`.
    #[inline]
    pub(in crate::blackjack) fn row(self) -> usize {
        usize::from(match self {
            Self::Hard(total) => total.min(21),
            Self::Soft(total) => total.clamp(11, 21) + 11,
            Self::Pair(value) => value.clamp(1, 10) + 32,
        })
    }
}

impl fmt::Display for Situation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hard(total) => write!(f, "hard {total}"),
            Self::Soft(total) => write!(f, "soft {total}"),
            Self::Pair(1) => f.write_str("a pair of aces"),
            Self::Pair(value) => write!(f, "a pair of {value}s"),
        }
    }
}
