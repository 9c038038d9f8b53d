//! What is left to do, away from the table, to answer a game's query.

use std::ops::Range;

use cardroom_protocol::{Frame, PastRound, Refusal};

pub enum LookupStep {
    Done(Box<Frame>),
    /// It takes too long for an async thread.
    Compute(Box<dyn FnOnce() -> Frame + Send>),
    /// Goes on with the newest of the history's rounds in this range, whole, if there is one.
    ReadHistory(Range<u64>, WithRound),
}

type WithRound = Box<dyn FnOnce(Option<&PastRound>) -> Result<LookupStep, Refusal> + Send>;
