//! Branch and bound for the strategy that takes the fewest guesses in all to find every possible secret.
//!
//! Each pass looks at more guesses in each position than the last. The work is counted, not timed, so that a
//! position always gets the same answer. That count also bounds the memory.

use rustc_hash::FxHashMap;

use super::shortlist::{Alike, Candidate, estimate, shortlist};
use super::{CLUES, Code, FOUND, Position, Split};

/// How many times more guesses are tried for the move itself than for each that follows it.
const FIRST_MOVE_FACTOR: usize = 6;

/// What dividing a position and looking it up cost, beside the splits that `shortlist` counts.
const WORK_PER_STEP: usize = 40;

/// Guesses, summed over all the secrets of a position.
type Total = u32;

#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// For each pass, how many guesses it tries in a position.
    pub widths: &'static [usize],
    /// In splits of up to 64 secrets.
    pub work: usize,
}

impl Effort {
    /// Keeps a move under 50 ms.
    pub(super) const PLAY: Self = Self { widths: &[1, 4, 16], work: 700_000 };
}

/// Any legal guess will do where no secret fits.
pub(super) fn best_guess(position: &Position, effort: Effort) -> Code {
    let Position { leading_zero, secrets, .. } = position;
    if secrets.len() <= 2 {
        return *secrets.first().unwrap_or(&Code::all(*leading_zero)[0]);
    }
    // A guess that cannot be the secret costs every secret two at least.
    let (own, _) = shortlist(secrets, secrets, 1);
    if least_after(&own[0].split) <= 2 * secrets.len() as Total {
        return own[0].guess;
    }

    let mut search = Search::new(position, effort);
    let widest = effort.widths.last().expect("a search makes a pass");
    let candidates = search.shortlist(secrets, position.tried(), FIRST_MOVE_FACTOR * widest);
    let (mut best, mut bound) = (candidates[0].guess, Total::MAX);
    for &width in effort.widths {
        search.widen(width);
        for Candidate { guess, split, .. } in candidates.iter().take(FIRST_MOVE_FACTOR * width) {
            match search.total_after(secrets, position.tried(), *guess, split, bound) {
                Ok(total) if total < bound => (best, bound) = (*guess, total),
                Ok(_) => {}
                Err(OutOfWork) => return best,
            }
        }
    }
    best
}

/// Whether `guess` does as well as `rival`, by the widest pass that there is work enough to finish.
pub(super) fn is_as_good(position: &Position, guess: Code, rival: Code, effort: Effort) -> bool {
    let (split, rival_split) = (position.split(guess), position.split(rival));
    // This covers every symmetry, even one that the order of a shortlist would hide.
    if split == rival_split {
        return true;
    }
    if split.is_wasted() {
        return false;
    }
    let (secrets, tried) = (&position.secrets, position.tried());
    let mut search = Search::new(position, effort);
    let pass = |&width: &usize| {
        search.widen(width);
        let bound = search.total_after(secrets, tried, rival, &rival_split, Total::MAX).ok()? + 1;
        Some(search.total_after(secrets, tried, guess, &split, bound).ok()? < bound)
    };
    effort.widths.iter().map_while(pass).last().unwrap_or_else(|| estimate(&split) <= estimate(&rival_split))
}

/// No strategy does better: one guess can find one secret, and leave the rest in 13 groups.
fn least(secrets: usize) -> Total {
    [0, 1, 1 + 13, 1 + 13 + 169].iter().map(|&found| secrets.saturating_sub(found) as Total).sum()
}

fn least_after(split: &Split) -> Total {
    let group = |&count: &u16| Total::from(count) + least(count.into());
    split.0[..FOUND].iter().map(group).sum::<Total>() + Total::from(split.0[FOUND])
}

struct OutOfWork;

#[derive(Clone, Copy)]
enum Known {
    Exactly(Total),
    AtLeast(Total),
}

/// Its totals are exact when they are below the `bound` given. Any other says only that the bound was not beaten.
#[derive(Default)]
struct Search {
    leading_zero: bool,
    width: usize,
    work_left: usize,
    /// True only of this width.
    known: FxHashMap<Vec<Code>, Known>,
    guesses: FxHashMap<Alike, Vec<Code>>,
}

impl Search {
    fn new(position: &Position, effort: Effort) -> Self {
        Self { leading_zero: position.leading_zero, width: 1, work_left: effort.work, ..Self::default() }
    }

    fn widen(&mut self, width: usize) {
        self.width = width;
        self.known.clear();
    }

    fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    fn shortlist(&mut self, secrets: &[Code], tried: u16, length: usize) -> Vec<Candidate> {
        let alike = Alike::new(self.leading_zero, secrets, tried);
        let guesses = self.guesses.entry(alike).or_insert_with(|| alike.guesses(self.leading_zero));
        let (list, work) = shortlist(secrets, guesses, length);
        self.spend(work);
        list
    }

    fn total(&mut self, secrets: Vec<Code>, tried: u16, bound: Total) -> Result<Total, OutOfWork> {
        match self.known.get(&secrets) {
            Some(&Known::Exactly(total)) => return Ok(total),
            Some(&Known::AtLeast(total)) if total >= bound => return Ok(total),
            _ => {}
        }
        let mut best = bound;
        // A small group is usually best split by one of its own, which saves looking at thousands of guesses.
        if secrets.len() <= CLUES {
            let (own, work) = shortlist(&secrets, &secrets, self.width);
            self.spend(work);
            best = self.best_of(&secrets, tried, &own, best)?;
        }
        if secrets.len() > CLUES || best > 2 * secrets.len() as Total {
            let candidates = self.shortlist(&secrets, tried, self.width);
            best = self.best_of(&secrets, tried, &candidates, best)?;
        }
        self.known.insert(secrets, if best < bound { Known::Exactly(best) } else { Known::AtLeast(bound) });
        Ok(best)
    }

    fn best_of(
        &mut self,
        secrets: &[Code],
        tried: u16,
        candidates: &[Candidate],
        bound: Total,
    ) -> Result<Total, OutOfWork> {
        candidates.iter().try_fold(bound, |best, Candidate { guess, split, .. }| {
            Ok(best.min(self.total_after(secrets, tried, *guess, split, best)?))
        })
    }

    fn total_after(
        &mut self,
        secrets: &[Code],
        tried: u16,
        guess: Code,
        split: &Split,
        bound: Total,
    ) -> Result<Total, OutOfWork> {
        let mut total = least_after(split);
        // One or two secrets take exactly the least. Small groups go first, as they may break the bound cheaply.
        let mut clues: Vec<_> = (0..FOUND).filter(|&clue| split.0[clue] > 2).collect();
        clues.sort_by_key(|&clue| split.0[clue]);
        for clue in clues {
            if total >= bound {
                break;
            }
            if self.work_left == 0 {
                return Err(OutOfWork);
            }
            self.spend(WORK_PER_STEP);
            let group: Vec<_> =
                secrets.iter().copied().filter(|&secret| guess.clue(secret) == clue).collect();
            let others = total - least(group.len());
            total = others + self.total(group, tried | guess.digit_set(), bound - others)?;
        }
        Ok(total)
    }
}
