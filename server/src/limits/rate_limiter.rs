//! What one address, and one connection, has used of its limits.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

use cardroom_protocol::{PlayerId, Refusal};
use ipnet::IpNet;
use parking_lot::Mutex;
use tokio::time::{Instant, sleep};

use super::{Bucket, Policy};
use crate::compute::{QUEUES, Queue};
use crate::config::{Limited, Limits, Rate};

/// Even a refusal costs something, so a client that sends this many times its limit is cut off.
const FLOOD: usize = 10;
/// About what it takes to hand a job over, and to store and send what comes of it.
const COST_BESIDE_THE_WORK: Duration = Duration::from_micros(300);

/// For one address.
pub(crate) struct RateLimiter {
    pub(super) network: IpNet,
    /// Sockets, by `SocketKind`.
    pub(super) open: [AtomicUsize; 2],
    policy: Arc<Policy>,
    buckets: Mutex<[Bucket; Limited::ALL.len() - Limited::FOR_A_CONNECTION]>,
    /// By `Queue`.
    turns: [tokio::sync::Mutex<()>; QUEUES],
}

impl RateLimiter {
    pub(super) fn new(network: IpNet, policy: Arc<Policy>) -> Self {
        let buckets = Mutex::new([Bucket::full(); _]);
        Self { network, open: Default::default(), policy, buckets, turns: Default::default() }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.policy.limits
    }

    /// If so, forgetting it changes nothing.
    pub(super) fn is_unspent(&self) -> bool {
        let now = Instant::now();
        self.buckets.lock().iter().all(|bucket| bucket.is_full(now))
    }

    fn with_bucket(
        &self,
        limited: Limited,
        apply: impl FnOnce(&mut Bucket, Rate, Instant) -> Result<(), Duration>,
    ) -> Result<(), Duration> {
        if !self.policy.is_per_client {
            return Ok(());
        }
        let bucket = &mut self.buckets.lock()[limited as usize - Limited::FOR_A_CONNECTION];
        apply(bucket, self.policy.limits.rate(limited), Instant::now())
    }

    fn refusal(&self, limited: Limited, wait: Duration) -> Refusal {
        self.policy.refuse(limited.key(), &format!("Too many {}", limited.noun()), wait, Some(self.network))
    }

    pub(crate) fn take(&self, limited: Limited) -> Result<(), Refusal> {
        self.with_bucket(limited, Bucket::take).map_err(|wait| self.refusal(limited, wait))
    }

    /// Refuses as `take` would, but takes nothing.
    pub(crate) fn check(&self, limited: Limited) -> Result<(), Refusal> {
        self.wait_for(limited).map_or(Ok(()), |wait| Err(self.refusal(limited, wait)))
    }

    /// How long `check` will go on refusing, if it would.
    pub(crate) fn wait_for(&self, limited: Limited) -> Option<Duration> {
        let least = if matches!(limited, Limited::CpuSeconds) { 0.0 } else { 1.0 };
        self.with_bucket(limited, |bucket, rate, now| bucket.holds(least, rate, now)).err()
    }

    /// For work that nobody asked for just now, which is slowed and not refused.
    pub(crate) async fn wait_to_take(&self, limited: Limited) {
        while let Err(wait) = self.with_bucket(limited, Bucket::take) {
            sleep(wait).await;
        }
    }

    /// For work in the background, which must leave some CPU time for what the address asks next.
    pub(crate) async fn wait_for_spare_cpu(&self) {
        let has_spare =
            |bucket: &mut Bucket, rate: Rate, now| bucket.holds(rate.burst as f64 / 4.0, rate, now);
        while let Err(wait) = self.with_bucket(Limited::CpuSeconds, has_spare) {
            sleep(wait).await;
        }
    }

    /// Waits until the address has CPU time left, runs the work on the pool, and charges for it. An address has one
    /// job at a time in a queue, which bounds both its overdraft and its place there.
    pub(crate) async fn compute<T: Send + 'static>(
        self: &Arc<Self>,
        queue: Queue,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let _turn =
            if self.policy.is_per_client { Some(self.turns[queue as usize].lock().await) } else { None };
        while let Some(wait) = self.wait_for(Limited::CpuSeconds) {
            sleep(wait).await;
        }
        let payer = self.clone();
        self.policy.pool.run(queue, work, move |took| payer.spend_cpu(took + COST_BESIDE_THE_WORK)).await
    }

    pub(crate) fn spend_cpu(&self, time: Duration) {
        self.spend(Limited::CpuSeconds, time.as_secs_f64());
    }

    pub(crate) fn spend_storage(&self, bytes: usize) {
        self.spend(Limited::StoredKilobytes, bytes as f64 / 1000.0);
    }

    /// For what is already done, so it may overdraw.
    fn spend(&self, limited: Limited, amount: f64) {
        let _ = self.with_bucket(limited, |bucket, rate, now| {
            bucket.draw(amount, rate, now);
            Ok(())
        });
    }
}

pub(crate) struct ConnectionLimiter {
    pub of_address: Arc<RateLimiter>,
    buckets: [Bucket; Limited::FOR_A_CONNECTION],
    flood: Bucket,
}

impl ConnectionLimiter {
    pub(crate) fn new(of_address: Arc<RateLimiter>) -> Self {
        Self { of_address, buckets: [Bucket::full(); _], flood: Bucket::full() }
    }

    pub(crate) fn take(&mut self, limited: Limited) -> Result<(), Refusal> {
        let policy = &self.of_address.policy;
        match self.buckets.get_mut(limited as usize) {
            _ if !policy.is_per_client => Ok(()),
            Some(own) => own
                .take(policy.limits.rate(limited), Instant::now())
                .map_err(|wait| self.of_address.refusal(limited, wait)),
            None => self.of_address.take(limited),
        }
    }

    /// Takes from this connection, from its player on every connection, and from its address, or else from none.
    pub(crate) fn take_as(&mut self, player: Option<PlayerId>, limited: Limited) -> Result<(), Refusal> {
        let (address, now) = (self.of_address.clone(), Instant::now());
        if !address.policy.is_per_client {
            return Ok(());
        }
        let (rate, of_address) = (address.policy.limits.rate(limited), limited.for_an_address());
        let refusal = |wait| address.refusal(limited, wait);
        let own = &mut self.buckets[limited as usize];
        own.holds(1.0, rate, now).map_err(refusal)?;
        of_address.map_or(Ok(()), |limited| address.check(limited))?;
        if let Some(player) = player {
            address.policy.players.lock().take(player, limited, rate, now).map_err(refusal)?;
        }
        own.draw(1.0, rate, now);
        of_address.into_iter().for_each(|limited| address.spend(limited, 1.0));
        Ok(())
    }

    /// Counts one more message of any kind, or line of one.
    pub(crate) fn is_flooding(&mut self) -> bool {
        let policy = &self.of_address.policy;
        let Rate { burst, per_second } = policy.limits.rate(Limited::Commands);
        let rate = Rate { burst: FLOOD * burst, per_second: FLOOD as f64 * per_second };
        policy.is_per_client && self.flood.take(rate, Instant::now()).is_err()
    }
}
