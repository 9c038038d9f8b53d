//! The time and the randomness that the server passes to its games.

use std::time::{SystemTime, UNIX_EPOCH};

use cardroom_games::Moment;
use rand::TryRng;
use rand::rngs::SysRng;
use tokio::time::Instant;

/// Wall-clock time that cannot jump, so that setting the system's clock times nobody out.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    started: Instant,
    started_at: Moment,
}

impl Clock {
    pub(crate) fn start() -> Self {
        Self { started: Instant::now(), started_at: wall_time() }
    }

    pub(crate) fn now(&self) -> Moment {
        self.started_at + self.started.elapsed()
    }

    pub(crate) fn instant(&self, moment: Moment) -> Instant {
        self.started + moment.since(self.started_at)
    }
}

pub(crate) fn wall_time() -> Moment {
    Moment(0) + SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

/// Straight from the operating system's generator.
pub(crate) fn entropy() -> [u8; 32] {
    let mut bytes = [0; 32];
    SysRng.try_fill_bytes(&mut bytes).expect("the operating system gives random bytes");
    bytes
}

/// For a code that people type. It has no 0, O, 1, I or L, which are mistaken for each other.
pub(crate) fn random_letters(length: usize) -> String {
    const LETTERS: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
    (0..length).map(|_| char::from(LETTERS[rand::random_range(..LETTERS.len())])).collect()
}
