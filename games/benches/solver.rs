//! The speed of the Cows & Bulls solver, on one core.

use std::hint::black_box;

use cardroom_games::solver::{easy_guess, review, strong_guess};
use cardroom_protocol::cows_and_bulls::{Digits, Guess};
use criterion::{Criterion, criterion_group, criterion_main};

const SECRET: &str = "5081";

fn parse(text: &str) -> Vec<Digits> {
    text.split(' ').map(|digits| digits.parse().unwrap()).collect()
}

fn clued(secret: Digits, guesses: &[Digits]) -> Vec<Guess> {
    guesses.iter().map(|&digits| Guess { digits, clue: digits.clue(secret) }).collect()
}

/// Every position that an opponent meets against a spread of secrets.
fn positions(opponent: fn(bool, &[Guess], u64) -> Digits) -> Vec<Vec<Guess>> {
    let mut positions = Vec::new();
    for (secret, salt) in Digits::all(true).step_by(101).zip(0..) {
        let mut guesses = Vec::new();
        while guesses.last() != Some(&secret) {
            let known = clued(secret, &guesses);
            guesses.push(opponent(true, &known, salt));
            positions.push(known);
        }
    }
    positions
}

fn guesses(criterion: &mut Criterion) {
    let (own, careless) = (positions(strong_guess), positions(easy_guess));
    // Too many secrets for the search to finish, and in no table.
    let hard = vec![clued(parse(SECRET)[0], &parse("1234 1243"))];
    for (name, positions) in [("own games", &own), ("easy's games", &careless), ("all its work", &hard)] {
        let mut positions = positions.iter().cycle();
        criterion.bench_function(&format!("strong/{name}"), |bencher| {
            bencher.iter(|| strong_guess(true, positions.next().unwrap(), 1))
        });
    }
    let mut positions = careless.iter().cycle();
    criterion
        .bench_function("easy", |bencher| bencher.iter(|| easy_guess(true, positions.next().unwrap(), 1)));
}

fn reviews(criterion: &mut Criterion) {
    let secret = parse(SECRET)[0];
    let counting = Digits::all(true).skip(600).take(100).collect();
    for (name, guesses) in
        [("six guesses", parse("1234 5678 5690 5807 5018 5081")), ("counting up", counting)]
    {
        criterion.bench_function(&format!("review/{name}"), |bencher| {
            bencher.iter(|| review(true, secret, black_box(&guesses)))
        });
    }
}

criterion_group!(benches, guesses, reviews);
criterion_main!(benches);
