//! The answer to a game's own command that changes nothing.

use cardroom_protocol::Frame;
use serde::{Deserialize, Serialize};

use crate::cows_and_bulls::{Hindsight, PastReview};

/// As much of the answer as is cheap to make. The rest is done away from the table.
#[derive(Debug, Serialize, Deserialize)]
pub struct Lookup(pub(crate) Found);

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Found {
    Ready(Box<Frame>),
    Review(Hindsight),
    InHistory(PastReview),
}

/// What is left to do for a [`Lookup`].
pub enum LookupStep {
    Done(Box<Frame>),
    /// It takes too long for an async thread.
    Compute(Box<dyn FnOnce() -> Frame + Send>),
    ReadHistory(PastReview),
}

impl Lookup {
    pub fn next_step(self) -> LookupStep {
        match self.0 {
            Found::Ready(frame) => LookupStep::Done(frame),
            Found::Review(hindsight) => LookupStep::Compute(Box::new(move || hindsight.review())),
            Found::InHistory(review) => LookupStep::ReadHistory(review),
        }
    }
}
