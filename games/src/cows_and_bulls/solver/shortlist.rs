//! The guesses that look best one step ahead.

use std::sync::LazyLock;

use super::{Code, FOUND, Split, Splitter};

/// With more secrets than this, guesses that split them into the same numbers are nearly always mirror images of
/// each other, so only one is listed. With fewer it is often chance.
const MIRRORS_ABOVE: usize = 24;

/// For each number of secrets, about how many guesses it takes to find them all in turn, in 256ths. The curve is a
/// rough fit to what the search achieves.
static ESTIMATES: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let mean = |secrets: f64| if secrets < 3.0 { (secrets + 1.0) / 2.0 } else { 1.2 + 0.45 * secrets.ln() };
    (0..=5040).map(f64::from).map(|secrets| (256.0 * secrets * mean(secrets)).round() as u32).collect()
});

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub guess: Code,
    pub split: Split,
    estimate: u32,
}

/// Lower is better. It compares only guesses in one position.
pub(super) fn estimate(split: &Split) -> u32 {
    estimate_from(&ESTIMATES, split)
}

#[inline(always)]
fn estimate_from(estimates: &[u32], split: &Split) -> u32 {
    let (mut sum, mut clue) = (0, 0);
    // At the tests' level of optimisation, an iterator here makes the whole search several times slower.
    while clue < FOUND {
        sum += estimates[split.0[clue] as usize];
        clue += 1;
    }
    sum
}

/// The best `length` of `guesses`, best first, and the work it took: splits of up to 64 secrets.
pub(super) fn shortlist(secrets: &[Code], guesses: &[Code], length: usize) -> (Vec<Candidate>, usize) {
    let (splitter, estimates) = (Splitter::new(secrets), ESTIMATES.as_slice());
    let mut list = Vec::with_capacity(length + 1);
    // Only a wasted guess leaves as much to do as there is now.
    let mut to_beat = estimates[secrets.len()];
    // Counting bits takes one instruction on most processors, but a portable build has to ask.
    pulp::Arch::new().dispatch(
        #[inline(always)]
        || {
            for &guess in guesses {
                let split = splitter.split(guess);
                let estimate = estimate_from(estimates, &split);
                if estimate < to_beat {
                    insert(&mut list, Candidate { guess, split, estimate }, secrets.len() > MIRRORS_ABOVE);
                    list.truncate(length);
                    to_beat = list.get(length - 1).map_or(to_beat, |last| last.estimate);
                }
            }
        },
    );
    (list, guesses.len() * splitter.blocks())
}

fn insert(list: &mut Vec<Candidate>, new: Candidate, drop_mirrors: bool) {
    let place = list.partition_point(|old| old.estimate <= new.estimate);
    let mut equals = list[..place].iter().rev().take_while(|old| old.estimate == new.estimate);
    if !(drop_mirrors && equals.any(|old| old.split == new.split)) {
        list.insert(place, new);
    }
}

/// Digits that can stand in for each other in a guess, a bit each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Alike {
    /// In none of the secrets.
    absent: u16,
    /// In none of the guesses so far.
    untried: u16,
}

impl Alike {
    pub(super) fn new(leading_zero: bool, secrets: &[Code], tried: u16) -> Self {
        let present = secrets.iter().fold(0, |present, secret| present | secret.digit_set());
        // A 0 that cannot lead is like no other digit.
        let digits = 0x3FF & !u16::from(!leading_zero);
        Self { absent: digits & !present, untried: digits & present & !tried }
    }

    /// Every legal guess that takes digits which are alike in ascending order.
    pub(super) fn guesses(self, leading_zero: bool) -> Vec<Code> {
        let mut guesses = Vec::new();
        for a in self.choices(0).filter(|&a| leading_zero || a != 0) {
            for b in self.choices(1 << a) {
                for c in self.choices(1 << a | 1 << b) {
                    guesses.extend(self.choices(1 << a | 1 << b | 1 << c).map(|d| Code([a, b, c, d])));
                }
            }
        }
        guesses
    }

    fn choices(self, taken: u16) -> impl Iterator<Item = u8> {
        let all_but_lowest = |digits: u16| digits & digits.wrapping_sub(1);
        let barred = taken | all_but_lowest(self.absent & !taken) | all_but_lowest(self.untried & !taken);
        (0..10).filter(move |digit| barred >> digit & 1 == 0)
    }
}
