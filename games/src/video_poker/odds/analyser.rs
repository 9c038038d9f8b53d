//! For any four cards or fewer, how many five-card hands of each category contain them.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use cardroom_protocol::Card;

use super::ranking::category;

/// Hands by category, best first.
pub(super) type Counts = [u32; 10];

/// The ways to have up to four ranks, with repeats: 1 + 13 + 91 + 455 + 1,820.
const RANK_SETS: usize = 2_380;

/// What a rank adds to the number of a set of `size` ranks, none of them higher. Sets are numbered by size,
/// and within a size by the combinatorial number system.
const STEPS: [[u16; 13]; 5] = {
    let mut steps = [[0; 13]; 5];
    let mut at = 0;
    while at < 5 * 13 {
        let (size, rank) = (at / 13, at % 13);
        steps[size][rank] = (choose(12 + size, size) + choose(rank + size, size + 1)) as u16;
        at += 1;
    }
    steps
};

pub(super) const fn choose(from: usize, take: usize) -> u64 {
    if take == 0 { 1 } else { choose(from, take - 1) * from.saturating_sub(take - 1) as u64 / take as u64 }
}

/// The ranks of some cards, and whether they share a suit. Nothing else bears on the hands that contain
/// them, so the 294,204 sets of up to four cards need only a few thousand tallies.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    ranks: u16,
    size: u8,
    suits: u8,
}

impl Shape {
    /// Cards must be added from the lowest rank up.
    #[inline]
    pub(super) fn and(self, card: Card) -> Self {
        Self {
            ranks: self.ranks + STEPS[usize::from(self.size)][card.rank() as usize],
            size: self.size + 1,
            suits: self.suits | 1 << card.suit() as u8,
        }
    }

    #[inline]
    fn slot(self) -> usize {
        2 * usize::from(self.ranks) + usize::from(self.suits.is_power_of_two())
    }
}

/// The tallies that all the odds come from. They take 190 kB and hold for every paytable.
pub struct Analyser {
    tallies: Box<[Counts]>,
}

impl Analyser {
    /// Built on first use.
    pub fn shared() -> &'static Self {
        static SHARED: LazyLock<Analyser> = LazyLock::new(Analyser::build);
        &SHARED
    }

    /// Tallies afresh. Only a measurement of that has reason not to use [`Self::shared`].
    pub fn build() -> Self {
        let mut analyser = Self { tallies: vec![Counts::default(); 2 * RANK_SETS].into() };
        analyser.tally(&ArrayVec::new());
        analyser
    }

    /// `shape` has four cards at most.
    #[inline]
    pub(super) fn containing(&self, shape: Shape) -> Counts {
        self.tallies[shape.slot()]
    }

    /// `cards` are sorted, and four at most.
    fn tally(&mut self, cards: &ArrayVec<Card, 5>) -> Counts {
        let slot = cards.iter().copied().fold(Shape::default(), Shape::and).slot();
        if self.tallies[slot] == Counts::default() {
            let mut sum = Counts::default();
            for card in Card::all() {
                let Err(place) = cards.binary_search(&card) else { continue };
                let mut more = cards.clone();
                more.insert(place, card);
                match more.into_inner() {
                    Ok(hand) => sum[category(&hand) as usize] += 1,
                    Err(more) => sum.iter_mut().zip(self.tally(&more)).for_each(|(sum, hands)| *sum += hands),
                }
            }
            // A hand has been reached once through each of its other cards.
            self.tallies[slot] = sum.map(|hands| hands / cards.remaining_capacity() as u32);
        }
        self.tallies[slot]
    }
}
