//! The speed of the odds engine and the simulator, on one core with six decks.

use std::hint::black_box;

use cardroom_games::counting::CountedGame;
use cardroom_games::odds::{self, HandQuestion, ShoeQuestion, Unseen, hand_odds, shoe_odds};
use cardroom_games::planning::PlanTerms;
use cardroom_games::simulation::Simulation;
use cardroom_protocol::blackjack::BlackjackRules;
use cardroom_protocol::{Card, Counting, IndexSet, PlanRequest, Style};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use serde_json::json;

/// `s17`, with doubles after a split, and any two ten-values a pair.
fn rules(max_hands: u8) -> BlackjackRules {
    let overrides = json!({"max_hands": max_hands, "split_by": "value"});
    odds::rules(&cardroom_games::preset("casino").unwrap(), overrides.as_object().unwrap()).unwrap()
}

fn edge(criterion: &mut Criterion) {
    for (name, max_hands) in [("edge/no resplit", 2), ("edge/resplit to four", 4)] {
        let question = ShoeQuestion { rules: (&rules(max_hands)).into(), unseen: Unseen::whole(6) };
        criterion.bench_function(name, |bencher| bencher.iter(|| shoe_odds(black_box(&question))));
    }
}

/// Each of the 13³ deals by rank in turn, so that a hand counts about as often as it is dealt.
fn advice(criterion: &mut Criterion) {
    let ranks: Vec<_> = Card::all().step_by(4).collect();
    let ask = |deal: usize| {
        let cards = [deal % 13, deal / 13 % 13, deal / 169].map(|rank| ranks[rank]);
        let mut unseen = Unseen::whole(6);
        assert!(cards.iter().all(|&card| unseen.remove(card)));
        HandQuestion::alone(&rules(4), unseen, &cards[..2], cards[2]).unwrap()
    };
    // A stride that shares no factor with 13³ visits every deal, in no order that a processor could learn.
    let questions: Vec<_> = (0..2197).map(|deal| ask(deal * 1000 % 2197)).collect();
    let mut questions = questions.iter().cycle();
    criterion.bench_function("advice/mean of all deals", |bencher| {
        bencher.iter(|| hand_odds(questions.next().unwrap()))
    });
}

fn indices(criterion: &mut Criterion) {
    let game = CountedGame::new(&rules(4), &Counting { indices: IndexSet::All, ..Counting::default() });
    criterion.bench_function("indices/all", |bencher| bencher.iter(|| black_box(&game).work_out()));
}

fn rounds(criterion: &mut Criterion) {
    const ROUNDS: u64 = 1 << 19;
    let mut group = criterion.benchmark_group("rounds");
    group.throughput(Throughput::Elements(ROUNDS));
    for (name, style) in [("basic strategy", Style::Basic), ("counted, with indices", Style::Counter)] {
        let simulation =
            Simulation { rules: rules(4), style, counting: Counting::default(), rounds: ROUNDS, seed: 1 };
        group.bench_function(name, |bencher| {
            bencher.iter(|| black_box(&simulation).play(0..simulation.blocks(), |_| ()))
        });
    }
    let request = PlanRequest { rounds: Some(ROUNDS), ..PlanRequest::default() };
    let terms = PlanTerms::new(&cardroom_games::preset("trainer").unwrap(), &request).unwrap();
    group.bench_function("for a plan", |bencher| {
        bencher.iter(|| black_box(&terms).survey(1, 0..terms.blocks()))
    });
    group.finish();
}

criterion_group!(benches, edge, advice, indices, rounds);
criterion_main!(benches);
