//! Waiting for what another process does, when it sends no word of it.

use std::time::{Duration, Instant};

/// Only so that a test that would hang fails instead.
pub(crate) fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < Duration::from_secs(40), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
