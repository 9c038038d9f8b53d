//! Who is let in, and how much they may then do.

mod bucket;
mod network;
mod players;
mod rate_limiter;
mod sanctions;

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use bucket::Bucket;
use cardroom_protocol::{Code, Refusal};
use ipnet::IpNet;
pub(crate) use network::{network_of, parse_network};
use parking_lot::Mutex;
use players::PlayerBuckets;
pub(crate) use rate_limiter::{ConnectionLimiter, RateLimiter};
pub(crate) use sanctions::{Penalty, Sanction, SanctionList, Target};
use tokio::time::Instant;

use crate::compute::ComputePool;
use crate::config::{Limits, Rate};
use crate::metrics::Metrics;

/// For the store, the logs and the other nodes.
const FILES_KEPT_BACK: usize = 48;
/// WebSockets leave some files free, so that a full server still answers `/healthz` and its operator.
const MOST_FILES_FOR_PAGES: usize = 512;
/// How many it opens at once to fetch a page.
const SOCKETS_A_BROWSER: usize = 6;
/// Nobody knows when someone else will hang up.
const RETRY_WHEN_FULL: Duration = Duration::from_secs(10);
/// So that a flood cannot fill the log.
const LOGGED: Rate = Rate { burst: 20, per_second: 1.0 };

/// The limits of one node.
pub(crate) struct Limiter {
    policy: Arc<Policy>,
    limiters: Mutex<RateLimiters>,
    /// By `SocketKind`.
    open: Arc<[AtomicUsize; 2]>,
    most_sockets: usize,
    pub most_websockets: usize,
}

/// What every rate limiter is measured by.
struct Policy {
    limits: Limits,
    /// Whether the limits on one connection and one address apply.
    is_per_client: bool,
    metrics: Arc<Metrics>,
    pool: ComputePool,
    logged: Mutex<Bucket>,
    players: Mutex<PlayerBuckets>,
}

#[derive(Default)]
struct RateLimiters {
    by_network: HashMap<IpNet, Arc<RateLimiter>>,
    tidy_at_size: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SocketKind {
    /// A socket until its handshake ends, or one that only fetches pages.
    Http,
    WebSocket,
}

/// One socket's place, given up when dropped.
pub(crate) struct Permit {
    open: Arc<[AtomicUsize; 2]>,
    limiter: Option<Arc<RateLimiter>>,
    kind: SocketKind,
}

impl Limiter {
    pub(crate) fn new(limits: Limits, is_per_client: bool, metrics: Arc<Metrics>) -> Self {
        let files = open_file_limit();
        let files = files - FILES_KEPT_BACK.min(files / 2);
        let most_websockets = limits.connections.min(files - MOST_FILES_FOR_PAGES.min(files / 8));
        Self {
            most_sockets: files.min(most_websockets + most_websockets.max(MOST_FILES_FOR_PAGES)),
            most_websockets,
            policy: Arc::new(Policy {
                limits,
                is_per_client,
                metrics,
                pool: ComputePool::default(),
                logged: Mutex::new(Bucket::full()),
                players: Mutex::default(),
            }),
            limiters: Mutex::default(),
            open: Arc::default(),
        }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.policy.limits
    }

    pub(crate) fn is_per_client(&self) -> bool {
        self.policy.is_per_client
    }

    pub(crate) fn count(&self, kind: SocketKind) -> usize {
        self.open[kind as usize].load(Relaxed)
    }

    pub(crate) fn for_address(&self, address: IpAddr) -> Arc<RateLimiter> {
        let RateLimiters { by_network, tidy_at_size } = &mut *self.limiters.lock();
        if by_network.len() >= *tidy_at_size {
            by_network.retain(|_, limiter| Arc::strong_count(limiter) > 1 || !limiter.is_unspent());
            *tidy_at_size = 2 * by_network.len() + 64;
        }
        let network = network_of(address);
        let new = || Arc::new(RateLimiter::new(network, self.policy.clone()));
        by_network.entry(network).or_insert_with(new).clone()
    }

    /// A trusted proxy's sockets come with no limiter: whose they are is not known until a request says.
    pub(crate) fn admit(&self, kind: SocketKind, own: Option<Arc<RateLimiter>>) -> Result<Permit, Refusal> {
        let of_kind = self.open[kind as usize].fetch_add(1, Relaxed);
        let of_address = own.as_ref().map_or(0, |own| own.open[kind as usize].fetch_add(1, Relaxed));
        let permit = Permit { open: self.open.clone(), limiter: own, kind };
        let network = permit.limiter.as_ref().map(|own| own.network);
        let most = self.limits().connections_per_address;
        let most = if kind == SocketKind::Http { SOCKETS_A_BROWSER * most } else { most };
        let is_full = match kind {
            SocketKind::Http => of_kind + self.count(SocketKind::WebSocket) >= self.most_sockets,
            SocketKind::WebSocket => of_kind >= self.most_websockets,
        };
        if self.is_per_client() && of_address >= most {
            let why = format!("Too many connections from your address, which may have {most}");
            Err(self.policy.refuse("connections_per_address", &why, RETRY_WHEN_FULL, network))
        } else if is_full {
            let why = "The server has as many connections as it takes";
            Err(self.policy.refuse("connections", why, RETRY_WHEN_FULL, network))
        } else {
            Ok(permit)
        }
    }
}

impl Policy {
    fn refuse(&self, limit: &'static str, why: &str, wait: Duration, network: Option<IpNet>) -> Refusal {
        self.metrics.limited(limit);
        if self.logged.lock().take(LOGGED, Instant::now()).is_ok() {
            tracing::info!(limit, address = network.map(tracing::field::display), "a client reached a limit");
        }
        let wait_ms = u32::try_from(wait.as_millis() + 1).unwrap_or(u32::MAX);
        let seconds = wait.as_secs_f64().ceil().max(1.0);
        let mut refusal = Refusal::new(Code::RateLimited, format!("{why}. Try again in {seconds} s."));
        (refusal.limit, refusal.retry_after_ms) = (Some(limit.into()), Some(wait_ms));
        refusal
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.open[self.kind as usize].fetch_sub(1, Relaxed);
        if let Some(limiter) = &self.limiter {
            limiter.open[self.kind as usize].fetch_sub(1, Relaxed);
        }
    }
}

fn open_file_limit() -> usize {
    #[cfg(unix)]
    if let Ok((soft, _)) = rlimit::Resource::NOFILE.get() {
        return soft.try_into().unwrap_or(usize::MAX);
    }
    usize::MAX
}
