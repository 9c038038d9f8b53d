//! Recent answers of the odds engine. Whoever asks a question that is being worked out waits for that answer.

use std::convert::Infallible;
use std::hash::Hash;
use std::sync::LazyLock;

use cardroom_protocol::blackjack::{HandOdds, ShoeOdds};
use quick_cache::sync::Cache;

use crate::blackjack::odds::{HandQuestion, ShoeQuestion, hand_odds, shoe_odds};

/// Of each kind. An answer takes under 500 bytes.
const ANSWERS_KEPT: usize = 4096;

pub(super) fn shoe(question: &ShoeQuestion) -> ShoeOdds {
    static ANSWERS: LazyLock<Cache<ShoeQuestion, ShoeOdds>> = LazyLock::new(|| Cache::new(ANSWERS_KEPT));
    answer(&ANSWERS, question, shoe_odds)
}

pub(super) fn hand(question: &HandQuestion) -> HandOdds {
    static ANSWERS: LazyLock<Cache<HandQuestion, HandOdds>> = LazyLock::new(|| Cache::new(ANSWERS_KEPT));
    answer(&ANSWERS, question, |question| hand_odds(question).expect("a hand in play has odds"))
}

fn answer<Q: Clone + Eq + Hash, A: Clone>(memo: &Cache<Q, A>, question: &Q, work_out: impl Fn(&Q) -> A) -> A {
    let Ok(answer) = memo.get_or_insert_with(question, || Ok::<_, Infallible>(work_out(question)));
    answer
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;

    #[test]
    fn a_question_is_worked_out_once_however_many_ask_at_a_time() {
        let (memo, worked, together) = (Cache::new(ANSWERS_KEPT), AtomicU32::new(0), Barrier::new(8));
        let square = |number: &u32| {
            worked.fetch_add(1, Ordering::Relaxed);
            (0..1000).for_each(|_| std::thread::yield_now());
            number * number
        };
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    together.wait();
                    assert_eq!((answer(&memo, &3, square), answer(&memo, &4, square)), (9, 16));
                });
            }
        });
        assert_eq!(worked.into_inner(), 2);
    }
}
