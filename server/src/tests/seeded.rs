//! Runs a test on one thread in virtual time, so that its seed decides everything. A panic in any task fails it.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use parking_lot::Mutex;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use tokio_util::sync::CancellationToken;

use crate::random::Random;
use crate::tasks::Process;

thread_local! {
    /// The first panic of this thread's run, and what ends the run. Other threads' tests panic on purpose.
    static RUN: RefCell<Option<(Option<String>, CancellationToken)>> = const { RefCell::new(None) };
}

pub(super) fn random(seed: u64) -> Random {
    let generator = Mutex::new(ChaCha8Rng::seed_from_u64(seed));
    Random::new(move || generator.lock().random())
}

/// The error is the first panic, even one that the server caught.
pub(super) fn run<T>(test: impl Future<Output = T>) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            RUN.with_borrow_mut(|run| match run {
                Some((first, failed)) => {
                    first.get_or_insert_with(|| panic.to_string());
                    failed.cancel();
                }
                None => usual(panic),
            })
        }));
    });
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
    let failed = CancellationToken::new();
    RUN.set(Some((None, failed.clone())));
    let test = failed.run_until_cancelled(Process::default().run(test));
    let output = panic::catch_unwind(AssertUnwindSafe(move || runtime.block_on(test)));
    match RUN.take() {
        Some((Some(cause), _)) => Err(cause),
        _ => Ok(output.ok().flatten().expect("only a panic ends a run early")),
    }
}
