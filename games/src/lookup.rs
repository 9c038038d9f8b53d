//! The answer to a game's own command that changes nothing.

use cardroom_protocol::Frame;
use serde::{Deserialize, Serialize};

use crate::arena::Hindsight;

/// It is cheap to make. One that [`Lookup::is_slow`] should be turned into its frame away from the table.
#[derive(Debug, Serialize, Deserialize)]
pub struct Lookup(pub(crate) Found);

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Found {
    Ready(Box<Frame>),
    Review(Hindsight),
}

impl Lookup {
    pub fn is_slow(&self) -> bool {
        !matches!(self.0, Found::Ready(_))
    }

    pub fn into_frame(self) -> Frame {
        match self.0 {
            Found::Ready(frame) => *frame,
            Found::Review(hindsight) => Frame::Review(hindsight.review()),
        }
    }
}
