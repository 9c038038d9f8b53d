//! The kinds of hand, and what each pays.

use crate::derives::*;

/// A coin is one chip.
pub const MOST_COINS: u32 = 5;

/// Best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    RoyalFlush,
    StraightFlush,
    FourOfAKind,
    FullHouse,
    Flush,
    Straight,
    ThreeOfAKind,
    TwoPair,
    JacksOrBetter,
    Nothing,
}

impl Category {
    pub const ALL: [Self; 10] = [
        Self::RoyalFlush,
        Self::StraightFlush,
        Self::FourOfAKind,
        Self::FullHouse,
        Self::Flush,
        Self::Straight,
        Self::ThreeOfAKind,
        Self::TwoPair,
        Self::JacksOrBetter,
        Self::Nothing,
    ];

    /// As people say it: `full house`.
    pub fn name(self) -> &'static str {
        match self {
            Self::RoyalFlush => "royal flush",
            Self::StraightFlush => "straight flush",
            Self::FourOfAKind => "four of a kind",
            Self::FullHouse => "full house",
            Self::Flush => "flush",
            Self::Straight => "straight",
            Self::ThreeOfAKind => "three of a kind",
            Self::TwoPair => "two pair",
            Self::JacksOrBetter => "jacks or better",
            Self::Nothing => "nothing",
        }
    }
}

/// Named by what a full house and a flush pay for each coin.
#[derive(Clone, Copy, Debug, Default, Display, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[display("{}/{}", self.per_coin(Category::FullHouse, 1), self.per_coin(Category::Flush, 1))]
pub enum Paytable {
    #[default]
    #[serde(rename = "9/6")]
    NineSix,
    #[serde(rename = "9/5")]
    NineFive,
    #[serde(rename = "8/6")]
    EightSix,
    #[serde(rename = "8/5")]
    EightFive,
    #[serde(rename = "7/5")]
    SevenFive,
    #[serde(rename = "6/5")]
    SixFive,
}

impl Paytable {
    pub const ALL: [Self; 6] =
        [Self::NineSix, Self::NineFive, Self::EightSix, Self::EightFive, Self::SevenFive, Self::SixFive];

    /// The chips that each coin returns when this many are played. The stake is not returned as well.
    pub fn per_coin(self, hand: Category, coins: u32) -> u32 {
        let (full_house, flush) = match self {
            Self::NineSix => (9, 6),
            Self::NineFive => (9, 5),
            Self::EightSix => (8, 6),
            Self::EightFive => (8, 5),
            Self::SevenFive => (7, 5),
            Self::SixFive => (6, 5),
        };
        let royal = if coins == MOST_COINS { 800 } else { 250 };
        [royal, 50, 25, full_house, flush, 4, 3, 2, 1, 0][hand as usize]
    }
}
