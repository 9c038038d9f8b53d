//! What each player has used of the limits on one connection, so that connecting again refills nothing.

use std::collections::HashMap;
use std::time::Duration;

use cardroom_protocol::PlayerId;
use tokio::time::Instant;

use super::Bucket;
use crate::config::{Limited, Rate};

#[derive(Default)]
pub(super) struct PlayerBuckets {
    /// A full bucket is as good as none, so those are dropped now and then.
    buckets: HashMap<(PlayerId, usize), Bucket>,
    tidy_at_size: usize,
}

impl PlayerBuckets {
    pub(super) fn take(
        &mut self,
        player: PlayerId,
        limited: Limited,
        rate: Rate,
        now: Instant,
    ) -> Result<(), Duration> {
        if self.buckets.len() >= self.tidy_at_size {
            self.buckets.retain(|_, bucket| !bucket.is_full(now));
            self.tidy_at_size = 2 * self.buckets.len() + 64;
        }
        self.buckets.entry((player, limited as usize)).or_insert(Bucket { full_at: now }).take(rate, now)
    }
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;

    #[test]
    fn a_player_is_remembered_only_until_their_bucket_is_full_again() {
        let (mut players, began) = (PlayerBuckets::default(), Instant::now());
        let rate = Rate { burst: 1, per_second: 0.01 };
        let mut take = |player, second| {
            players.take(
                PlayerId(Uuid::from_u128(player)),
                Limited::Chat,
                rate,
                began + Duration::from_secs(second),
            )
        };
        for second in 50..5000 {
            assert_eq!(take(second.into(), second), Ok(()));
            assert!(second < 100 || take(u128::from(second) - 50, second).is_err());
        }
        assert!(players.buckets.len() < 300);
    }
}
