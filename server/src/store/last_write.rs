//! How the latest write went. A fault is logged when it starts and when it ends, not for each refused move.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::store::{Result, StoreError};

/// However often `/healthz` is asked, it costs at most one write in this time.
const TRUSTED_FOR: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct LastWrite(Mutex<Option<(Instant, bool)>>);

impl LastWrite {
    pub(super) fn record(&self, outcome: std::result::Result<(), &StoreError>) {
        let was_ok = self.0.lock().replace((Instant::now(), outcome.is_ok())).is_none_or(|(_, ok)| ok);
        match outcome {
            Err(error) if was_ok => tracing::error!(%error, "storage is failing, so moves are refused"),
            Ok(()) if !was_ok => tracing::info!("storage is working again"),
            _ => {}
        }
    }

    /// Runs the probe unless a write has just gone through.
    pub(super) async fn check(&self, probe: impl Future<Output = Result<()>>) -> Result<()> {
        let is_known_ok = self.0.lock().is_some_and(|(at, ok)| ok && at.elapsed() < TRUSTED_FOR);
        if is_known_ok { Ok(()) } else { probe.await }
    }
}
