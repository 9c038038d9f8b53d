//! What a hand makes.

use cardroom_protocol::video_poker::Category;
use cardroom_protocol::{Card, Rank};

/// How many of the 2,598,960 deals fall in each category, in the order of [`Category::ALL`].
pub(in crate::video_poker) const DEALS: [u32; 10] =
    [4, 36, 624, 3_744, 5_108, 10_200, 54_912, 123_552, 337_920, 2_062_860];

/// A set of ranks, with twos in the lowest bit.
pub(super) type Ranks = u16;

pub(super) const HIGH: Ranks = 0b1111 << Rank::Jack as u8;
pub(super) const ROYAL: Ranks = 0b11111 << Rank::Ten as u8;
const WHEEL: Ranks = 1 << Rank::Ace as u8 | 0b1111;

/// All that the rules ask about five cards or fewer.
#[derive(Default)]
pub(super) struct Pattern {
    pub ranks: Ranks,
    /// The ranks that come at least twice.
    pub pairs: Ranks,
    /// At least three times.
    pub threes: Ranks,
    pub fours: Ranks,
    suits: u8,
}

impl Pattern {
    #[inline]
    pub(super) fn of(cards: impl IntoIterator<Item = Card>) -> Self {
        let mut pattern = Self::default();
        for card in cards {
            let rank = 1 << card.rank() as u8;
            pattern.fours |= pattern.threes & rank;
            pattern.threes |= pattern.pairs & rank;
            pattern.pairs |= pattern.ranks & rank;
            pattern.ranks |= rank;
            pattern.suits |= 1 << card.suit() as u8;
        }
        pattern
    }

    pub(super) fn is_suited(&self) -> bool {
        self.suits.is_power_of_two()
    }

    pub(super) fn is_within(&self, ranks: Ranks) -> bool {
        self.ranks & !ranks == 0
    }

    /// How many of the ten straights have all of these ranks.
    pub(super) fn straights(&self) -> usize {
        (0..9).map(|down| ROYAL >> down).chain([WHEEL]).filter(|&straight| self.is_within(straight)).count()
    }
}

/// The best that the cards make, in whatever order they lie.
pub(in crate::video_poker) fn category(cards: &[Card; 5]) -> Category {
    let hand = Pattern::of(*cards);
    if hand.pairs == 0 {
        let straight = hand.ranks >> hand.ranks.trailing_zeros() == 0b11111 || hand.ranks == WHEEL;
        return match (straight, hand.is_suited()) {
            (true, true) if hand.ranks == ROYAL => Category::RoyalFlush,
            (true, true) => Category::StraightFlush,
            (false, true) => Category::Flush,
            (true, false) => Category::Straight,
            (false, false) => Category::Nothing,
        };
    }
    match (hand.threes != 0, hand.pairs.is_power_of_two()) {
        _ if hand.fours != 0 => Category::FourOfAKind,
        (true, false) => Category::FullHouse,
        (true, true) => Category::ThreeOfAKind,
        (false, false) => Category::TwoPair,
        (false, true) if hand.pairs & HIGH != 0 => Category::JacksOrBetter,
        (false, true) => Category::Nothing,
    }
}

/// Exactly one pair, which is below jacks.
pub(in crate::video_poker) fn is_low_pair(cards: &[Card; 5]) -> bool {
    let hand = Pattern::of(*cards);
    hand.pairs.is_power_of_two() && hand.pairs & HIGH == 0 && hand.threes == 0
}
