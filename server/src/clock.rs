//! The time, which is one of the server's four seams.
//!
//! Steady time is tokio's, which a test can pause and advance. The wall clock is whatever a `Clock` is given.

use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use cardroom_games::Moment;
use tokio::time::{Instant, sleep};

const COMPARE_EVERY: Duration = Duration::from_millis(250);
const SMALLEST_JUMP: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub(crate) struct Clock {
    started: Instant,
    started_at: Moment,
    wall: Arc<dyn Fn() -> Moment + Send + Sync>,
}

impl Clock {
    pub(crate) fn new(wall: impl Fn() -> Moment + Send + Sync + 'static) -> Self {
        Self { started: Instant::now(), started_at: wall(), wall: Arc::new(wall) }
    }

    /// For deadlines. It starts at the wall clock's time and never jumps, so that setting the system's clock, or a
    /// laptop's sleep, times nobody out.
    pub(crate) fn now(&self) -> Moment {
        self.started_at + self.started.elapsed()
    }

    /// For whatever is shown as a date, or expires in the store.
    pub(crate) fn wall_time(&self) -> Moment {
        (self.wall)()
    }

    pub(crate) fn instant(&self, moment: Moment) -> Instant {
        self.started + moment.since(self.started_at)
    }

    pub(crate) fn skip_to(&mut self, moment: Moment) {
        self.started_at = self.started_at + moment.since(self.now());
    }

    /// Returns when the wall clock has jumped, forward or back.
    pub(crate) async fn next_jump(&self) {
        loop {
            let (began, began_at) = (Instant::now(), self.wall_time());
            sleep(COMPARE_EVERY).await;
            let expected = began_at + began.elapsed();
            if Duration::from_millis(self.wall_time().0.abs_diff(expected.0)) >= SMALLEST_JUMP {
                return;
            }
        }
    }
}

#[expect(clippy::disallowed_methods, reason = "this is the seam")]
pub(crate) fn system_time() -> Moment {
    Moment(0) + SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}
