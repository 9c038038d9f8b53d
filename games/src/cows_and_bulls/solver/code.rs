//! Secrets, guesses and clues in the form that the solver compares quickly.

use std::sync::LazyLock;

use cardroom_protocol::cows_and_bulls::{Clue, Digits};

/// A clue as a number below `CLUES`.
pub(super) type ClueIndex = usize;

pub(super) const CLUES: usize = 14;
pub(super) const FOUND: ClueIndex = 13;

/// Where the clues with each number of bulls start. Three bulls never come with a cow.
const FIRST_WITH_BULLS: [ClueIndex; 5] = [0, 5, 9, 12, FOUND];

pub(super) fn clue_index(clue: Clue) -> ClueIndex {
    FIRST_WITH_BULLS[usize::from(clue.bulls.min(4))] + usize::from(clue.cows)
}

/// Four different digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Code(pub [u8; 4]);

impl Code {
    /// In ascending order.
    pub(super) fn all(leading_zero: bool) -> &'static [Self] {
        static ALL: LazyLock<Vec<Code>> = LazyLock::new(|| Digits::all(true).map(Code::from).collect());
        &ALL[if leading_zero { 0 } else { 9 * 8 * 7 }..]
    }

    pub(super) fn digits(self) -> Digits {
        Digits::new(self.0).expect("a code has four different digits")
    }

    /// A bit for each of its digits.
    #[inline(always)]
    pub(super) fn digit_set(self) -> u16 {
        let [a, b, c, d] = self.0;
        1 << a | 1 << b | 1 << c | 1 << d
    }

    #[inline(always)]
    pub(super) fn clue(self, other: Self) -> ClueIndex {
        let (one, two) = (self.0, other.0);
        let bulls = (one[0] == two[0]) as usize
            + (one[1] == two[1]) as usize
            + (one[2] == two[2]) as usize
            + (one[3] == two[3]) as usize;
        FIRST_WITH_BULLS[bulls] + (self.digit_set() & other.digit_set()).count_ones() as usize - bulls
    }
}

impl From<Digits> for Code {
    fn from(digits: Digits) -> Self {
        Self(digits.values())
    }
}
