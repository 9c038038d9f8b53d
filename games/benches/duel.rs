//! The speed of the duel's odds, on one core: a common question, and the longest.

use std::hint::black_box;

use cardroom_games::duel_odds::{Rival, RivalState, odds};
use criterion::{Criterion, criterion_group, criterion_main};

fn questions(criterion: &mut Criterion) {
    for (name, decks, own, up, rivals) in
        [("16 against one", 1, ["Kc", "6c"], "9d", 1), ("two aces against six", 8, ["Ac", "Ad"], "2d", 6)]
    {
        let own = own.map(|card| card.parse().unwrap());
        let rivals = vec![Rival { up: up.parse().unwrap(), cards: 2, state: RivalState::ToPlay }; rivals];
        criterion.bench_function(name, |bencher| bencher.iter(|| odds(decks, black_box(&own), &rivals)));
    }
}

criterion_group!(benches, questions);
criterion_main!(benches);
