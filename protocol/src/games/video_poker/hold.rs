//! Which of five cards are kept.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Card, Refusal};

/// The positions to keep, from 1 to 5.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(into = "Vec<i64>", try_from = "Vec<i64>")]
pub struct Hold(u8);

impl Hold {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b11111);

    /// The lowest bit is the first card. Bits past the fifth are dropped.
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & Self::ALL.0)
    }

    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// `index` counts from 0.
    #[inline]
    pub fn keeps(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    /// In order, from 1.
    pub fn positions(self) -> impl Iterator<Item = usize> {
        (1..=5).filter(move |position| self.keeps(position - 1))
    }

    pub fn cards(self, hand: &[Card]) -> impl Iterator<Item = Card> {
        self.positions().map(|position| hand[position - 1])
    }
}

impl From<Hold> for Vec<i64> {
    fn from(hold: Hold) -> Self {
        hold.positions().map(|position| position as i64).collect()
    }
}

impl TryFrom<Vec<i64>> for Hold {
    type Error = Refusal;

    fn try_from(positions: Vec<i64>) -> Result<Self, Refusal> {
        positions.into_iter().try_fold(Self::NONE, |hold, position| match position {
            1..=5 if hold.keeps(position as usize - 1) => {
                Err(Refusal::bad_value(format!("Card {position} is given twice. Give each position once.")))
            }
            1..=5 => Ok(Self(hold.0 | 1 << (position - 1))),
            _ => Err(Refusal::bad_value(format!("There is no card {position}. The positions are 1 to 5."))),
        })
    }
}
