//! How a guess divides the secrets by the clue that each would give.

use super::{CLUES, Code, FOUND};

/// How many secrets give each clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Split(pub [u16; CLUES]);

impl Split {
    /// Whether the guess could be the secret.
    pub(super) fn fits(&self) -> bool {
        self.0[FOUND] > 0
    }

    /// Whether the guess is sure to be wrong, and its clue is known beforehand.
    pub(super) fn is_wasted(&self) -> bool {
        !self.fits() && self.0.iter().filter(|&&count| count > 0).count() <= 1
    }

    pub(super) fn expected_left(&self) -> f64 {
        let counts = self.0.map(u32::from);
        let squares: u32 = counts.iter().map(|count| count * count).sum();
        f64::from(squares) / f64::from(counts.iter().sum::<u32>().max(1))
    }
}

/// Up to 64 secrets, a bit each, so that a guess meets them all at once.
#[derive(Default)]
struct Block {
    all: u64,
    /// By place, then digit.
    at: [[u64; 10]; 4],
    /// By digit.
    anywhere: [u64; 10],
}

/// Secrets laid out for splitting by thousands of guesses.
pub(super) struct Splitter(Vec<Block>);

impl Splitter {
    pub(super) fn new(secrets: &[Code]) -> Self {
        let block = |secrets: &[Code]| {
            let mut block = Block::default();
            for (bit, secret) in secrets.iter().enumerate() {
                block.all |= 1 << bit;
                for (at, digit) in block.at.iter_mut().zip(secret.0) {
                    at[usize::from(digit)] |= 1 << bit;
                    block.anywhere[usize::from(digit)] |= 1 << bit;
                }
            }
            block
        };
        Self(secrets.chunks(64).map(block).collect())
    }

    /// What one split costs.
    pub(super) fn blocks(&self) -> usize {
        self.0.len()
    }

    /// Always inlined, so that it counts bits with whatever instruction its caller may use.
    #[inline(always)]
    pub(super) fn split(&self, guess: Code) -> Split {
        let [a, b, c, d] = guess.0;
        let (a, b, c, d) = (a as usize, b as usize, c as usize, d as usize);
        let mut counts = [0; CLUES];
        for Block { all, at, anywhere } in &self.0 {
            let bulls = tally(*all, at[0][a], at[1][b], at[2][c], at[3][d]);
            let shared = tally(*all, anywhere[a], anywhere[b], anywhere[c], anywhere[d]);
            macro_rules! count {
                ($($clue:literal: $bulls:literal $cows:literal),*) => {
                    $(counts[$clue] += (bulls[$bulls] & shared[$bulls + $cows]).count_ones() as u16;)*
                };
            }
            count!(0: 0 0, 1: 0 1, 2: 0 2, 3: 0 3, 4: 0 4, 5: 1 0, 6: 1 1, 7: 1 2, 8: 1 3);
            count!(9: 2 0, 10: 2 1, 11: 2 2, 12: 3 0, 13: 4 0);
        }
        Split(counts)
    }
}

/// The bits of `all` that are set in none of the four, in exactly one, and so on.
#[inline(always)]
fn tally(all: u64, a: u64, b: u64, c: u64, d: u64) -> [u64; 5] {
    let odd = a ^ b ^ c ^ d;
    let two_or_three = (a & b) ^ (c & d) ^ ((a ^ b) & (c ^ d));
    [all & !(a | b | c | d), odd & !two_or_three, !odd & two_or_three, odd & two_or_three, a & b & c & d]
}
