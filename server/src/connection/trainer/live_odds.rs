//! Pushes the odds whenever they change. A state that is overtaken before its turn comes is skipped.

use std::sync::Arc;

use cardroom_games::Observation;
use cardroom_protocol::{Frame, Topic};
use tokio::sync::watch;

use crate::compute::Queue;
use crate::limits::RateLimiter;
use crate::outbox::{Delivery, Outbox};
use crate::tasks;

/// Its task ends when it is dropped.
pub(super) struct LiveOdds(watch::Sender<Option<Arc<Observation>>>);

impl LiveOdds {
    /// A hand's odds take far less time than the next round's, so `with_edge` sends those in a second frame.
    pub(super) fn start(payer: Arc<RateLimiter>, outbox: Arc<Outbox>, with_edge: bool) -> Self {
        let topics: &[Topic] = if with_edge { &[Topic::Odds, Topic::Count] } else { &[Topic::Odds] };
        let (latest, mut states) = watch::channel(None::<Arc<Observation>>);
        tasks::spawn(async move {
            while states.changed().await.is_ok() {
                let mut sent = None;
                for &topic in topics {
                    let Some(now) = states.borrow_and_update().clone() else { break };
                    let Ok(advice) = payer.compute(Queue::Advice, move || now.advise(topic)).await else {
                        break;
                    };
                    if states.has_changed().unwrap_or(true) {
                        break;
                    }
                    if sent.replace(advice.game.clone()).as_ref() != Some(&advice.game) {
                        outbox.push(Delivery::Training(Box::new(Frame::Advice(Box::new(advice)))));
                    }
                }
            }
        });
        Self(latest)
    }

    pub(super) fn show(&self, now: &Arc<Observation>) {
        self.0.send_if_modified(|shown| shown.replace(now.clone()).is_none_or(|old| !old.is_like(now)));
    }
}
