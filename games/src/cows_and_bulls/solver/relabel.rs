//! Renaming digits and reordering places, which changes no clue.

use std::array;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::{Code, Position};

/// Where a guess cannot start with 0, that digit keeps its name and the first place stays first.
#[derive(Clone, Copy)]
pub(super) struct Relabelling {
    /// The old place of each new one.
    places: [u8; 4],
    /// The new name of each old digit.
    names: [u8; 10],
}

impl Relabelling {
    /// One that makes the guesses read as the lowest numbers they can. Positions that differ only by a
    /// relabelling thus get one form, and `salt` picks evenly among the ways to reach it.
    pub(super) fn to_standard(position: &Position, salt: u64) -> Self {
        let fixed = usize::from(!position.leading_zero);
        let mut random = Pcg64Mcg::seed_from_u64(salt);
        let mut orders: Vec<_> = place_orders().filter(|order| fixed == 0 || order[0] == 0).collect();
        let mut digits = array::from_fn(|digit| digit as u8);
        shuffle(&mut orders, &mut random);
        shuffle(&mut digits[fixed..], &mut random);

        let guesses = || position.clues.iter().map(|&(guess, _)| guess);
        let relabellings = orders.into_iter().map(|places| Self::by_first_use(position, places, digits));
        relabellings
            .min_by(|one, other| guesses().map(|g| one.apply(g)).cmp(guesses().map(|g| other.apply(g))))
            .expect("the places have an order")
    }

    /// Names the digits in the order that they were guessed, and the rest in the order of `digits`.
    fn by_first_use(position: &Position, places: [u8; 4], digits: [u8; 10]) -> Self {
        let zero = (!position.leading_zero).then_some(0);
        let guessed =
            position.clues.iter().flat_map(|(guess, _)| places.map(|place| guess.0[usize::from(place)]));
        let (mut names, mut named) = ([u8::MAX; 10], 0);
        for digit in zero.into_iter().chain(guessed).chain(digits) {
            let name = &mut names[usize::from(digit)];
            if *name == u8::MAX {
                *name = named;
                named += 1;
            }
        }
        Self { places, names }
    }

    pub(super) fn position(self, position: &Position) -> Position {
        let clues = position.clues.iter().map(|&(guess, clue)| (self.apply(guess), clue)).collect();
        let mut secrets: Vec<_> = position.secrets.iter().map(|&secret| self.apply(secret)).collect();
        secrets.sort_unstable();
        Position { leading_zero: position.leading_zero, clues, secrets }
    }

    fn apply(self, code: Code) -> Code {
        Code(self.places.map(|place| self.names[usize::from(code.0[usize::from(place)])]))
    }

    pub(super) fn undo(self, code: Code) -> Code {
        Self { places: inverse(self.places), names: inverse(self.names) }.apply(code)
    }
}

/// All 24.
fn place_orders() -> impl Iterator<Item = [u8; 4]> {
    (0..24).map(|number| {
        let mut order = [0, 1, 2, 3];
        order.swap(3, number % 4);
        order.swap(2, number / 4 % 3);
        order.swap(1, number / 12);
        order
    })
}

fn inverse<const N: usize>(permutation: [u8; N]) -> [u8; N] {
    let mut inverse = [0; N];
    (0..).zip(permutation).for_each(|(from, to)| inverse[usize::from(to)] = from);
    inverse
}

fn shuffle<T>(items: &mut [T], random: &mut Pcg64Mcg) {
    for last in (1..items.len()).rev() {
        items.swap(last, (random.next_u64() % (last as u64 + 1)) as usize);
    }
}
