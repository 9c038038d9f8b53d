//! Recent answers to costly questions. Whoever asks one that is being worked out waits for that answer.

use std::convert::Infallible;
use std::hash::Hash;

pub(super) struct Cache<Q, A>(quick_cache::sync::Cache<Q, A>);

impl<Q: Clone + Eq + Hash, A: Clone> Cache<Q, A> {
    pub(super) fn new(answers_kept: usize) -> Self {
        Self(quick_cache::sync::Cache::new(answers_kept))
    }

    pub(super) fn answer(&self, question: &Q, work_out: impl FnOnce(&Q) -> A) -> A {
        let Ok(answer) = self.0.get_or_insert_with(question, || Ok::<_, Infallible>(work_out(question)));
        answer
    }

    pub(super) fn has(&self, question: &Q) -> bool {
        self.0.peek(question).is_some()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;

    #[test]
    fn a_question_is_worked_out_once_however_many_ask_at_a_time() {
        let (memo, worked, together) = (Cache::new(16), AtomicU32::new(0), Barrier::new(8));
        let square = |number: &u32| {
            worked.fetch_add(1, Ordering::Relaxed);
            (0..1000).for_each(|_| std::thread::yield_now());
            number * number
        };
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    together.wait();
                    assert_eq!((memo.answer(&3, square), memo.answer(&4, square)), (9, 16));
                });
            }
        });
        assert_eq!(worked.into_inner(), 2);
    }
}
