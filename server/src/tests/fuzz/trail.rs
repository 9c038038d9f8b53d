//! Runs each seed by itself, and reports the inputs that led to a failure.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::tests::seeded;

const INPUTS_REPORTED: usize = 20;
const CHARACTERS_REPORTED: usize = 600;
const FAILURES_REPORTED: usize = 10;

#[derive(Clone, Default)]
pub(super) struct Trail(Arc<Mutex<Marks>>);

#[derive(Default)]
struct Marks {
    inputs: Vec<String>,
    counts: BTreeMap<&'static str, u64>,
}

impl Trail {
    pub(super) fn note(&self, input: String) {
        self.0.lock().inputs.push(input);
    }

    pub(super) fn count(&self, what: &'static str) {
        *self.0.lock().counts.entry(what).or_default() += 1;
    }

    fn report(&self, seed: u64, cause: &str) -> String {
        let inputs = &self.0.lock().inputs;
        let shown =
            inputs.iter().enumerate().filter(|(at, _)| *at == 0 || at + INPUTS_REPORTED >= inputs.len());
        let lines: String =
            shown.map(|(at, input)| format!("{at:>6} {input:.CHARACTERS_REPORTED$}\n")).collect();
        format!("FUZZ_SEEDS={seed}..{} {cause}\nThe first input, and the last:\n{lines}", seed + 1)
    }
}

/// Returns the inputs of the last seed.
pub(super) fn follow_each(seeds: Range<u64>, run: impl AsyncFn(u64, Trail)) -> Vec<String> {
    let (mut failures, mut totals, mut trail) = (0, BTreeMap::<_, u64>::new(), Trail::default());
    for seed in seeds.clone() {
        trail = Trail::default();
        if let Err(cause) = seeded::run(run(seed, trail.clone())) {
            println!("{}", trail.report(seed, &cause));
            failures += 1;
        }
        trail.0.lock().counts.iter().for_each(|(&what, count)| *totals.entry(what).or_default() += count);
        assert!(failures < FAILURES_REPORTED, "gave up at seed {seed}");
    }
    println!("seeds {seeds:?}: {totals:?}");
    assert_eq!(failures, 0, "some seeds failed, as reported above");
    std::mem::take(&mut trail.0.lock().inputs)
}
