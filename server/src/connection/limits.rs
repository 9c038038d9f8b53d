//! How often one connection may do the things that cost others.

use std::num::NonZeroU32;
use std::time::Duration;

use cardroom_protocol::{Code, Refusal};
use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};

#[derive(Clone, Copy)]
pub(super) enum Limited {
    Chat,
    NewTable,
    NewBot,
    Advice,
    Link,
    Qr,
}

impl Limited {
    /// What it is called, how many may come at once, and how long each further one takes to earn.
    fn terms(self) -> (&'static str, u32, Duration) {
        match self {
            Self::Chat => ("chat lines", 10, Duration::from_secs(1)),
            Self::NewTable => ("new tables", 20, Duration::from_secs(6)),
            Self::NewBot => ("new bots", 30, Duration::from_secs(2)),
            Self::Advice => ("requests for advice", 200, Duration::from_millis(50)),
            Self::Link => ("codes for other devices", 5, Duration::from_secs(10)),
            Self::Qr => ("QR codes", 20, Duration::from_secs(1)),
        }
    }
}

pub(super) struct Limits {
    enforced: bool,
    /// Made on first use: most connections need none.
    limiters: [Option<Box<DefaultDirectRateLimiter>>; 6],
}

impl Limits {
    pub(super) fn new(enforced: bool) -> Self {
        Self { enforced, limiters: Default::default() }
    }

    pub(super) fn admit(&mut self, deed: Limited) -> Result<(), Refusal> {
        if !self.enforced {
            return Ok(());
        }
        let (name, burst, period) = deed.terms();
        let limiter = self.limiters[deed as usize].get_or_insert_with(|| {
            let quota = Quota::with_period(period)
                .zip(NonZeroU32::new(burst))
                .map(|(quota, burst)| quota.allow_burst(burst));
            Box::new(RateLimiter::direct(quota.expect("a limit is above zero")))
        });
        limiter.check().map_err(|until| {
            let seconds = until.wait_time_from(limiter.clock().now()).as_secs() + 1;
            Refusal::new(Code::RateLimited, format!("Too many {name}. Try again in {seconds} s."))
        })
    }
}
