//! The Cows & Bulls solver's slowest calls, which means would hide, in the games of players who learn little.

use std::hint::black_box;
use std::time::{Duration, Instant};

use cardroom_games::solver::{review, strong_guess};
use cardroom_protocol::cows_and_bulls::{Digits, Guess};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

#[expect(clippy::disallowed_methods, reason = "it measures real time")]
fn time<T>(call: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(call());
    start.elapsed()
}

fn main() {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let (mut moves, mut reviews) = (Vec::new(), Vec::new());
    for game in 0..240 {
        let (leading_zero, tries) = (game % 2 == 0, [1, 8, 300][game % 3]);
        let all: Vec<_> = Digits::all(leading_zero).collect();
        let secret = *all.choose(&mut random).unwrap();
        let (mut known, mut possible) = (Vec::new(), all.clone());
        while possible.len() > 2 && known.len() < 100 {
            moves.push(time(|| strong_guess(leading_zero, &known, 1)));
            let fits = |guess: Digits, other: Digits| guess.clue(other) == guess.clue(secret);
            // A guess that rules nothing out comes last, as it leads to no new position.
            let slowness =
                |guess: &Digits| possible.iter().filter(|&&it| fits(*guess, it)).count() % possible.len();
            let tried = all.sample(&mut random, tries).copied().filter(|&guess| guess != secret);
            if let Some(digits) = tried.max_by_key(slowness) {
                known.push(Guess { digits, clue: digits.clue(secret) });
                possible.retain(|&other| fits(digits, other));
            }
        }
        let guesses: Vec<_> = known.iter().map(|guess| guess.digits).collect();
        reviews.push(time(|| review(leading_zero, secret, &guesses)));
    }
    for (name, mut times) in [("moves", moves), ("reviews", reviews)] {
        times.sort();
        println!(
            "{} {name}: median {:?}, most {:?}",
            times.len(),
            times[times.len() / 2],
            times[times.len() - 1]
        );
    }
}
