//! How well the two opponents play.

use cardroom_protocol::cows_and_bulls::{Clue, Digits, Guess};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::{clued, digits, play};
use crate::cows_and_bulls::solver::{easy_guess, expected_left, possible, strong_guess};

/// How many secrets are found by the first guess, the second, and so on.
#[derive(Debug, Default, PartialEq)]
struct Found(Vec<usize>);

impl Found {
    fn add(&mut self, guesses: usize) {
        self.0.resize(self.0.len().max(guesses), 0);
        self.0[guesses - 1] += 1;
    }

    fn total(&self) -> usize {
        self.0.iter().zip(1..).map(|(secrets, guesses)| secrets * guesses).sum()
    }

    fn mean(&self) -> f64 {
        self.total() as f64 / self.0.iter().sum::<usize>() as f64
    }
}

/// Plays on from `guesses` against every secret at once, asking for each position's guess one time.
fn walk(leading_zero: bool, guesses: &[Guess], salt: &mut impl FnMut() -> u64) -> Found {
    let fits = |secret: &Digits| guesses.iter().all(|guess| guess.digits.clue(*secret) == guess.clue);
    let mut positions = vec![(guesses.to_vec(), Digits::all(leading_zero).filter(fits).collect::<Vec<_>>())];
    let mut found = Found::default();
    while let Some((guesses, mut secrets)) = positions.pop() {
        let digits = strong_guess(leading_zero, &guesses, salt());
        assert!(guesses.len() < 20 && (leading_zero || digits.values()[0] != 0));
        secrets.sort_by_cached_key(|&secret| digits.clue(secret));
        for group in secrets.chunk_by(|&one, &other| digits.clue(one) == digits.clue(other)) {
            match digits.clue(group[0]) {
                Clue::FOUND => found.add(guesses.len() + 1),
                clue => positions.push(([&guesses[..], &[Guess { digits, clue }]].concat(), group.to_vec())),
            }
        }
    }
    found
}

#[test]
fn with_any_salts_the_strong_solver_needs_7_guesses_at_most_and_under_5_25_on_average() {
    for leading_zero in [true, false] {
        let found = walk(leading_zero, &[], &mut || 7);
        println!("{found:?}: {} in all, mean {:.4}", found.total(), found.mean());
        assert!(found.0.len() <= 7 && found.mean() <= 5.25);

        let mut salts = 1000..;
        assert_eq!(walk(leading_zero, &[], &mut || salts.next().unwrap()), found);
    }
}

#[test]
fn a_guess_that_cannot_be_the_secret_is_made_when_it_saves_guesses() {
    let guesses = clued(digits("0129"), &["0123", "0124", "0125"].map(digits));
    // The last digit is 6 to 9. Trying each takes 10 guesses in all, while 3467 leaves at worst a pair: 4 + 1 + 1 + 3.
    assert_eq!(possible(true, &guesses), 4);
    assert!(walk(true, &guesses, &mut || 0).total() <= 3 * 4 + 9);
}

#[test]
fn both_opponents_finish_whatever_was_guessed_before() {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    for (salt, leading_zero) in (0..12).zip([true, false].into_iter().cycle()) {
        let all: Vec<_> = Digits::all(leading_zero).collect();
        let drawn: Vec<_> = all.sample(&mut random, 5).copied().collect();
        let (secret, pool) = (drawn[0], &drawn[1..=1 + salt as usize % 4]);
        let start = clued(secret, &pool.iter().copied().cycle().take(80).collect::<Vec<_>>());
        for opponent in [strong_guess, easy_guess] {
            let guesses = play(secret, |own| opponent(leading_zero, &[&start, own].concat(), salt));
            assert!(
                guesses.len() <= 7
                    && guesses.iter().all(|guess| all.contains(guess) && !pool.contains(guess))
            );
        }
    }
}

#[test]
fn the_salt_alone_decides_which_guess_is_made() {
    let guesses = clued(digits("5081"), &[digits("1234")]);
    for opponent in [strong_guess, easy_guess] {
        for known in [&[], &guesses[..]] {
            let choices = || (0..50).map(|salt| opponent(true, known, salt)).collect::<Vec<_>>();
            let mut different = choices();
            assert_eq!(different, choices());
            different.sort();
            different.dedup();
            assert!(different.len() > 25, "{different:?}");
        }
    }
}

#[test]
fn the_easy_opponent_takes_about_7_guesses_and_never_repeats_one() {
    for leading_zero in [true, false] {
        let mut found = Found::default();
        // A release build has time for every secret.
        let step = if cfg!(debug_assertions) { 10 } else { 1 };
        for (secret, salt) in Digits::all(leading_zero).zip(0..).step_by(step) {
            let guesses = play(secret, |guesses| easy_guess(leading_zero, guesses, salt));
            assert!((1..guesses.len()).all(|turn| !guesses[..turn].contains(&guesses[turn])));
            assert!(leading_zero || guesses.iter().all(|guess| guess.values()[0] != 0));
            found.add(guesses.len());
        }
        println!("{found:?}: mean {:.3}", found.mean());
        assert!((6.6..7.4).contains(&found.mean()));
        let over_12: usize = found.0.iter().skip(12).sum();
        assert!(
            over_12 * 200 <= found.0.iter().sum(),
            "over one game in 200 outlasts the default turn limit"
        );
    }
}

#[test]
fn what_is_left_is_counted_over_the_secrets_that_fit() {
    assert_eq!([true, false].map(|leading_zero| possible(leading_zero, &[])), [5040, 4536]);
    // Four of the other six digits, in any order.
    assert_eq!(possible(true, &clued(digits("4567"), &[digits("0123")])), 6 * 5 * 4 * 3);
    // Two of the four digits are swapped. Naming one swap finds 1, leaves 1 with no bulls, and 4 with one.
    let swapped = clued(digits("1023"), &[digits("0123")]);
    assert_eq!(expected_left(true, &swapped, digits("0132")), (1.0 + 1.0 + 16.0) / 6.0);
    assert_eq!(expected_left(true, &swapped, digits("4567")), 6.0);
}

#[test]
fn clues_that_no_secret_fits_still_get_a_guess() {
    let guesses =
        ["1234", "5678"].map(|text| Guess { digits: digits(text), clue: Clue { bulls: 3, cows: 0 } });
    assert_eq!((possible(false, &guesses), expected_left(false, &guesses, digits("1234"))), (0, 0.0));
    for opponent in [strong_guess, easy_guess] {
        assert_ne!(opponent(false, &guesses, 0).values()[0], 0);
    }
}
