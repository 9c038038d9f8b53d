//! The speed of the video poker odds, on one core at 9/6 with five coins.

use std::hint::black_box;

use cardroom_games::holds::{Analyser, hold_odds};
use cardroom_protocol::Card;
use cardroom_protocol::video_poker::Paytable;
use criterion::{Criterion, criterion_group, criterion_main};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

/// Too many deals for a processor to learn their branches.
fn deals() -> Vec<[Card; 5]> {
    let (mut deck, mut generator): (Vec<_>, _) = (Card::all().collect(), Pcg64::seed_from_u64(1));
    let deal = |_| {
        deck.shuffle(&mut generator);
        *deck.first_chunk().unwrap()
    };
    (0..100_000).map(deal).collect()
}

fn hand(criterion: &mut Criterion) {
    let (deals, analyser) = (deals(), Analyser::shared());
    let mut deals = deals.iter().cycle();
    criterion.bench_function("hand/counts and values of 32 holds", |bencher| {
        bencher.iter(|| {
            let outcomes = analyser.outcomes(deals.next().unwrap()).unwrap();
            black_box(&outcomes).values(black_box(Paytable::NineSix), black_box(5))
        })
    });
    criterion.bench_function("hand/ranked and named", |bencher| {
        bencher.iter(|| hold_odds(*deals.next().unwrap(), black_box(Paytable::NineSix), black_box(5)))
    });
}

fn cold(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("cold");
    group.sample_size(20);
    group.bench_function("tallies", |bencher| bencher.iter(Analyser::build));
    group.bench_function("tallies and a paytable", |bencher| {
        bencher.iter(|| Analyser::build().machine(black_box(Paytable::NineSix), black_box(5)))
    });
    group.finish();
}

criterion_group!(benches, hand, cold);
criterion_main!(benches);
