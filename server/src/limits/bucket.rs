//! A token bucket that can be asked without being drawn on, and overdrawn by work whose cost is known only afterwards.

use std::time::Duration;

use tokio::time::Instant;

use crate::config::Rate;

#[derive(Clone, Copy)]
pub(super) struct Bucket {
    pub full_at: Instant,
}

impl Bucket {
    pub(super) fn full() -> Self {
        Self { full_at: Instant::now() }
    }

    pub(super) fn is_full(self, now: Instant) -> bool {
        self.full_at <= now
    }

    /// The error is how long it will be until the bucket holds this much.
    pub(super) fn holds(self, amount: f64, rate: Rate, now: Instant) -> Result<(), Duration> {
        let spare = Duration::from_secs_f64((rate.burst as f64 - amount) / rate.per_second);
        // Rounding must not cost a burst its last token.
        let wait = self.full_at.saturating_duration_since(now).saturating_sub(spare);
        if wait.as_nanos() <= rate.burst as u128 { Ok(()) } else { Err(wait) }
    }

    pub(super) fn draw(&mut self, amount: f64, rate: Rate, now: Instant) {
        self.full_at = self.full_at.max(now) + Duration::from_secs_f64(amount / rate.per_second);
    }

    pub(super) fn take(&mut self, rate: Rate, now: Instant) -> Result<(), Duration> {
        self.holds(1.0, rate, now).map(|()| self.draw(1.0, rate, now))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_burst_is_whole_at_any_rate_and_does_not_grow_with_rest() {
        for per_second in [0.0001, 0.3, 7.0, 1000.0] {
            let (rate, mut bucket) = (Rate { burst: 50, per_second }, Bucket::full());
            for now in [Instant::now(), Instant::now() + 10_000_000 * SECOND] {
                assert_eq!((0..99).filter(|_| bucket.take(rate, now).is_ok()).count(), 50, "{per_second}");
            }
        }
    }

    #[test]
    fn an_overdraft_is_waited_off() {
        let (rate, mut bucket, now) = (Rate { burst: 2, per_second: 0.25 }, Bucket::full(), Instant::now());
        bucket.draw(3.0, rate, now);
        assert_eq!(bucket.holds(0.0, rate, now), Err(4 * SECOND));
        assert_eq!(bucket.take(rate, now + 5 * SECOND), Err(3 * SECOND));
        assert_eq!(bucket.take(rate, now + 8 * SECOND), Ok(()));
    }
}
