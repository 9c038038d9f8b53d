//! Runs each seed by itself, notices the panics that the server catches, and reports what led to a failure.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Once};

use parking_lot::Mutex;

const INPUTS_REPORTED: usize = 20;
const CHARACTERS_REPORTED: usize = 600;
const FAILURES_REPORTED: usize = 10;

thread_local! {
    /// The hook is the whole process's, and other tests panic on purpose.
    static TRAIL: RefCell<Option<Trail>> = const { RefCell::new(None) };
}

#[derive(Clone, Default)]
pub(super) struct Trail(Arc<Mutex<Marks>>);

#[derive(Default)]
struct Marks {
    inputs: Vec<String>,
    panics: Vec<String>,
    counts: BTreeMap<&'static str, u64>,
}

impl Trail {
    pub(super) fn note(&self, input: String) {
        self.0.lock().inputs.push(input);
    }

    pub(super) fn count(&self, what: &'static str) {
        *self.0.lock().counts.entry(what).or_default() += 1;
    }

    /// A bot's move that panics is given up in silence, so no frame need show it.
    pub(super) fn check_for_panics(&self) {
        let is_calm = self.0.lock().panics.is_empty();
        assert!(is_calm, "the server panicked");
    }

    fn report(&self, seed: u64) -> Option<String> {
        let Marks { inputs, panics, .. } = &*self.0.lock();
        let cause = panics.first()?;
        let shown =
            inputs.iter().enumerate().filter(|(at, _)| *at == 0 || at + INPUTS_REPORTED >= inputs.len());
        let lines: String =
            shown.map(|(at, input)| format!("{at:>6} {input:.CHARACTERS_REPORTED$}\n")).collect();
        Some(format!("FUZZ_SEEDS={seed}..{} {cause}\nThe first input, and the last:\n{lines}", seed + 1))
    }

    fn follow(&self, run: impl Future<Output = ()>) {
        let trail = self.clone();
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_time()
            .start_paused(true)
            .on_thread_start(move || TRAIL.set(Some(trail.clone())))
            .build()
            .unwrap();
        TRAIL.set(Some(self.clone()));
        // The hook has the cause.
        let _ = panic::catch_unwind(AssertUnwindSafe(move || runtime.block_on(run)));
        TRAIL.set(None);
    }
}

pub(super) fn follow_each(seeds: Range<u64>, run: impl AsyncFn(u64, Trail)) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if let Ok(Some(trail)) = TRAIL.try_with(|trail| trail.borrow().clone()) {
                trail.0.lock().panics.push(panic.to_string());
            }
            usual(panic);
        }));
    });
    let (mut failures, mut totals) = (0, BTreeMap::<_, u64>::new());
    for seed in seeds.clone() {
        let trail = Trail::default();
        trail.follow(run(seed, trail.clone()));
        if let Some(report) = trail.report(seed) {
            println!("{report}");
            failures += 1;
        }
        trail.0.lock().counts.iter().for_each(|(&what, count)| *totals.entry(what).or_default() += count);
        assert!(failures < FAILURES_REPORTED, "gave up at seed {seed}");
    }
    println!("seeds {seeds:?}: {totals:?}");
    assert_eq!(failures, 0, "some seeds failed, as reported above");
}
