//! Counting down a deck against the clock.

use cardroom_protocol::{Card, CountSystem, Countdown, CountdownResult};
use rand::RngExt;
use rand::seq::SliceRandom;
use tokio::time::Instant;

use crate::random::Random;

/// Enough that guessing 0 is seldom right.
const MOST_HELD_BACK: usize = 6;

pub(in crate::connection) struct DealtDeck {
    running_count: i32,
    held_back: Vec<Card>,
    dealt_at: Instant,
}

impl DealtDeck {
    pub(in crate::connection) fn deal(system: CountSystem, random: &Random) -> (Self, Countdown) {
        let (mut cards, mut generator) = (Vec::from_iter(Card::all()), random.generator());
        cards.shuffle(&mut generator);
        let held_back =
            cards.split_off(Card::COUNT - generator.random_range(MOST_HELD_BACK / 2..=MOST_HELD_BACK));
        let running_count = cards.iter().map(|&card| system.tag(card)).sum();
        (Self { running_count, held_back, dealt_at: Instant::now() }, Countdown { system, cards })
    }

    pub(in crate::connection) fn check(self, said: i32) -> CountdownResult {
        let Self { running_count, held_back, dealt_at } = self;
        let seconds = dealt_at.elapsed().as_millis() as f64 / 1000.0;
        CountdownResult { said, correct: said == running_count, running_count, seconds, held_back }
    }
}
