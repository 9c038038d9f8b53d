//! The running count, and the true count that follows from it.

use std::ops::RangeInclusive;

use cardroom_protocol::{CountSystem, FURTHEST_COUNT};

use super::Unseen;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    pub running: i32,
    pub is_balanced: bool,
    /// In the whole shoe.
    pub decks: u8,
    pub(crate) cards_unseen: u16,
}

impl Count {
    pub(crate) fn of(system: CountSystem, decks: u8, unseen: &Unseen) -> Self {
        Self {
            running: unseen.running_count(system),
            is_balanced: system.is_balanced(),
            decks,
            cards_unseen: unseen.cards_left(),
        }
    }

    /// The true count before it is rounded. The running count stands in for it in a system that does not balance.
    pub fn per_deck(self) -> f64 {
        let running = f64::from(self.running);
        if self.is_balanced { running * 52.0 / f64::from(self.cards_unseen.max(1)) } else { running }
    }

    /// The count that ramps and indices go by.
    #[inline]
    pub(crate) fn whole(self) -> i32 {
        self.with_unseen(self.cards_unseen)
    }

    #[inline]
    fn with_unseen(self, cards: u16) -> i32 {
        let count =
            if self.is_balanced { (self.running * 52).div_euclid(cards.max(1).into()) } else { self.running };
        count.clamp(-FURTHEST_COUNT, FURTHEST_COUNT)
    }

    /// What a person may make `whole`, who judges the cards unseen to the nearest half deck.
    pub fn estimates(self) -> RangeInclusive<i32> {
        // Just between two half decks, either is the nearest.
        let nearest = |bias: u16| self.with_unseen(26 * ((self.cards_unseen + bias) / 26).max(1));
        let (exact, lower, upper) = (self.whole(), nearest(12), nearest(13));
        exact.min(lower).min(upper)..=exact.max(lower).max(upper)
    }

    pub fn decks_left(self) -> f64 {
        f64::from(self.cards_unseen) / 52.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(running: i32, cards_unseen: u16) -> Count {
        Count { running, is_balanced: true, decks: 6, cards_unseen }
    }

    #[test]
    fn a_true_count_rounds_towards_minus_infinity() {
        assert_eq!(
            [count(7, 104), count(-1, 309), count(-4, 104), count(0, 1)].map(Count::whole),
            [3, -1, -2, 0]
        );
    }

    #[test]
    fn a_person_may_divide_by_the_nearest_half_deck() {
        // 9 over 3.17 decks is 2.8, and over 3 it is 3.
        assert_eq!(count(9, 165).estimates(), 2..=3);
        assert_eq!(count(8, 165).estimates(), 2..=2);
        // A quarter deck is taken for a half, and three quarters for a half or a whole.
        assert_eq!((count(2, 10).estimates(), count(3, 39).estimates()), (4..=10, 3..=6));
    }

    #[test]
    fn ko_goes_by_its_running_count() {
        let fresh = Count::of("ko".parse().unwrap(), 6, &Unseen::whole(6));
        assert_eq!((fresh.running, fresh.per_deck(), fresh.estimates()), (-20, -20.0, -20..=-20));
    }
}
