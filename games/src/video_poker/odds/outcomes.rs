//! How the draw can end for each of a deal's 32 holds, and what that is worth, in whole numbers.

use std::array;
use std::cmp::Ordering;

use cardroom_protocol::video_poker::{Category, Chances, Hold, Paytable};
use cardroom_protocol::{Card, Refusal};

use super::analyser::{Analyser, Counts, Shape, choose};
use super::ranking::category;

/// The unit of values. It is the least number that the draws to every hold divide, so values compare exactly.
pub(super) const PARTS_A_COIN: u64 = 7_669_695;

/// The parts that one draw stands for, by the bits of the hold.
const WEIGHTS: [u64; 32] = {
    let mut weights = [0; 32];
    let mut bits = 0_usize;
    while bits < 32 {
        let draws = choose(47, 5 - bits.count_ones() as usize);
        assert!(PARTS_A_COIN.is_multiple_of(draws));
        weights[bits] = PARTS_A_COIN / draws;
        bits += 1;
    }
    weights
};

/// The draws to each hold of one deal, by what they make.
pub struct Outcomes([Counts; 32]);

impl Analyser {
    /// Refuses a repeated card, and otherwise does not allocate.
    pub fn outcomes(&self, cards: &[Card; 5]) -> Result<Outcomes, Refusal> {
        let mut rising: [_; 5] = array::from_fn(|place| (cards[place], place));
        rising.sort_unstable_by_key(|&(card, _)| card);
        if let Some(pair) = rising.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            let card = pair[0].0.as_str();
            return Err(Refusal::bad_value(format!("{card} is given twice. The deck has one of each card.")));
        }

        // Each card doubles the list of holds, which therefore ends with all five.
        let mut holds = [(Shape::default(), 0_usize); 32];
        for (step, (card, place)) in rising.into_iter().enumerate() {
            for without in 0..1 << step {
                let (shape, bits) = holds[without];
                holds[without | 1 << step] = (shape.and(card), bits | 1 << place);
            }
        }
        let mut counts = [Counts::default(); 32];
        for &(shape, bits) in &holds[..31] {
            counts[bits] = self.containing(shape);
        }
        counts[31][category(cards) as usize] = 1;

        // Inclusion-exclusion, a card at a time: a hand that contains a discard cannot be drawn.
        for place in 0..5 {
            for block in counts.chunks_exact_mut(2 << place) {
                let (discarded, kept) = block.split_at_mut(1 << place);
                for (hands, barred) in discarded.as_flattened_mut().iter_mut().zip(kept.as_flattened()) {
                    *hands -= barred;
                }
            }
        }
        Ok(Outcomes(counts))
    }
}

impl Outcomes {
    /// How many draws end in each category, in the order of [`Category::ALL`].
    pub(super) fn counts(&self, hold: Hold) -> &[u32; 10] {
        &self.0[usize::from(hold.bits())]
    }

    /// What each hold returns for a coin, in `PARTS_A_COIN`, indexed by [`Hold::bits`].
    pub fn values(&self, paytable: Paytable, coins: u32) -> [u64; 32] {
        let pays = Category::ALL.map(|hand| paytable.per_coin(hand, coins));
        array::from_fn(|bits| {
            let paid: u32 = self.0[bits].iter().zip(pays).map(|(draws, pay)| draws * pay).sum();
            u64::from(paid) * WEIGHTS[bits]
        })
    }

    /// The chance of each category, in [`PARTS_A_COIN`].
    pub(super) fn parts(&self, hold: Hold) -> [u64; 10] {
        self.counts(hold).map(|draws| u64::from(draws) * WEIGHTS[usize::from(hold.bits())])
    }

    /// Orders holds of equal value: the likeliest to make the highest category comes first, then the one
    /// that keeps the earliest cards and no more. Only holds with the same chances are told apart by position.
    pub(super) fn break_tie(&self, one: Hold, other: Hold) -> Ordering {
        self.parts(other).cmp(&self.parts(one)).then(one.bits().cmp(&other.bits()))
    }
}

pub(super) fn chances(parts: [u64; 10], whole: u64) -> Chances {
    let possible = Category::ALL.into_iter().zip(parts).filter(|&(_, parts)| parts > 0);
    possible.map(|(hand, parts)| (hand, parts as f64 / whole as f64)).collect()
}
