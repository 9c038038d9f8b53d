//! A connection's latest betting plan, and the task that goes on simulating it.

use std::sync::Arc;
use std::time::Duration;

use cardroom_games::planning::PlanTerms;
use cardroom_protocol::{Frame, PlanRequest, Ramp};
use parking_lot::Mutex;
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

use crate::compute::Queue;
use crate::limits::RateLimiter;
use crate::outbox::{Delivery, Outbox};
use crate::services::SharedSurvey;
use crate::tasks;

/// Under a tenth of a second's work.
const BLOCKS_A_SLICE: u64 = 64;
/// When the compute pool has no room.
const RETRY_AFTER: Duration = Duration::from_secs(2);

/// Its task ends when it is dropped.
pub(in crate::connection) struct Planner {
    /// Tells its frames from those of an earlier plan that are still queued.
    pub number: u32,
    request: PlanRequest,
    /// Of the latest frame.
    ramp: Arc<Mutex<Ramp>>,
    _task: Option<AbortOnDropHandle<()>>,
}

/// A survey that has only been begun.
pub(in crate::connection) struct Unfinished {
    pub terms: PlanTerms,
    pub survey: Arc<SharedSurvey>,
}

impl Planner {
    pub(super) fn start(
        number: u32,
        request: PlanRequest,
        ramp: Ramp,
        work: Option<Unfinished>,
        payer: Arc<RateLimiter>,
        outbox: Arc<Outbox>,
    ) -> Self {
        let ramp = Arc::new(Mutex::new(ramp));
        let latest_ramp = ramp.clone();
        let firm_up = async move |work: Arc<Unfinished>| loop {
            payer.wait_for_spare_cpu().await;
            let work = work.clone();
            let slice = move || {
                let Unfinished { terms, survey } = &*work;
                terms.price(
                    &survey.extend(terms, terms.blocks().min(survey.latest().blocks() + BLOCKS_A_SLICE)),
                )
            };
            let Ok(plan) = payer.compute(Queue::LongAdvice, slice).await else {
                sleep(RETRY_AFTER).await;
                continue;
            };
            let is_final = plan.progress == 1.0;
            *latest_ramp.lock() = plan.ramp.clone();
            outbox.push(Delivery::Plan(number, Box::new(Frame::Plan(Box::new(plan)))));
            if is_final {
                return;
            }
        };
        let task = work
            .map(|work| AbortOnDropHandle::new(tasks::spawn(async move { firm_up(Arc::new(work)).await })));
        Self { number, request, ramp, _task: task }
    }

    /// With the ramp that the plan has now.
    pub(in crate::connection) fn request(&self) -> PlanRequest {
        PlanRequest { ramp: Some(self.ramp.lock().clone()), ..self.request.clone() }
    }
}
