//! The 134,459 deals that differ by more than a swap of suits.

use arrayvec::ArrayVec;
use cardroom_protocol::Card;

use super::ranking::Ranks;

/// The ways that five cards fall into suits, longest first.
const LENGTHS: [[usize; 4]; 6] =
    [[5, 0, 0, 0], [4, 1, 0, 0], [3, 2, 0, 0], [3, 1, 1, 0], [2, 2, 1, 0], [2, 1, 1, 1]];

/// Visits one deal of each kind, with the number of deals that it stands for.
pub(super) fn for_each(mut visit: impl FnMut(&[Card; 5], u64)) {
    let by_length: [Vec<Ranks>; 6] = std::array::from_fn(|length| {
        (0..1 << 13).filter(|ranks: &Ranks| ranks.count_ones() as usize == length).collect()
    });
    for lengths in LENGTHS {
        // Suits of one length can be swapped, so only their falling order is taken.
        let choices = |suit: usize, before: Ranks| {
            let most = if suit > 0 && lengths[suit] == lengths[suit - 1] { before } else { Ranks::MAX };
            by_length[lengths[suit]].iter().copied().take_while(move |&ranks| ranks <= most)
        };
        for clubs in choices(0, 0) {
            for diamonds in choices(1, clubs) {
                for hearts in choices(2, diamonds) {
                    for spades in choices(3, hearts) {
                        let suits = [clubs, diamonds, hearts, spades];
                        visit(&cards(suits), arrangements(suits));
                    }
                }
            }
        }
    }
}

fn cards(suits: [Ranks; 4]) -> [Card; 5] {
    let mut cards = ArrayVec::new();
    for (suit, mut ranks) in suits.into_iter().enumerate() {
        while ranks != 0 {
            cards.extend(Card::from_index(4 * ranks.trailing_zeros() as usize + suit));
            ranks &= ranks - 1;
        }
    }
    cards.into_inner().expect("the suits' lengths add up to five")
}

/// The 24 orders of the suits, less those that only swap suits with the same ranks. Such suits are adjacent.
fn arrangements(suits: [Ranks; 4]) -> u64 {
    suits.chunk_by(Ranks::eq).fold(24, |orders, alike| orders / (1..=alike.len() as u64).product::<u64>())
}
