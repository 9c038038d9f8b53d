//! The slowest calls, which a benchmark's means would hide.

use std::hint::black_box;
use std::time::{Duration, Instant};

use cardroom_protocol::cows_and_bulls::Digits;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::clued;
use crate::cows_and_bulls::solver::code::clue_index;
use crate::cows_and_bulls::solver::position::Position;
use crate::cows_and_bulls::solver::{review, strong_guess};

fn time<T>(call: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(call());
    start.elapsed()
}

#[test]
#[ignore = "a measurement"]
fn time_the_games_of_players_who_learn_as_little_as_they_can() {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let (mut moves, mut reviews) = (Vec::new(), Vec::new());
    for game in 0..240 {
        let (leading_zero, tries) = (game % 2 == 0, [1, 8, 300][game % 3]);
        let all: Vec<_> = Digits::all(leading_zero).collect();
        let secret = *all.choose(&mut random).unwrap();
        let mut guesses = Vec::new();
        loop {
            let known = clued(secret, &guesses);
            let position = Position::after(leading_zero, &known);
            if position.secrets.len() <= 2 || guesses.len() == 100 {
                break;
            }
            moves.push(time(|| strong_guess(leading_zero, &known, 1)));
            let left = |guess: &Digits| position.split((*guess).into()).0[clue_index(guess.clue(secret))];
            // A guess that rules nothing out comes last, as it leads to no new position.
            let slowness = |guess: &Digits| usize::from(left(guess)) % position.secrets.len();
            guesses.extend(
                all.sample(&mut random, tries).copied().filter(|&g| g != secret).max_by_key(slowness),
            );
        }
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
