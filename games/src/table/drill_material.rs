//! What a drill is made from, beside its kind.

use serde::{Deserialize, Serialize};

use crate::stored::StoredCounting;

#[derive(Default)]
pub struct DrillMaterial {
    /// The situations that the creator has got wrong, most often first.
    pub(crate) mistakes: Vec<String>,
    pub(crate) indices: Option<DrilledIndices>,
}

impl DrillMaterial {
    /// Follows a situation's name where it was met after the first two cards.
    pub const DRAWN: &str = ", drawn";
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct DrilledIndices {
    pub counting: StoredCounting,
    /// Of the game that they were worked out for. A drill itself shuffles after every round.
    pub reshuffle_below: u16,
    /// Situations with their indices, the most valuable first.
    pub situations: Vec<(String, i32)>,
}
