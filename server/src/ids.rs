//! Ids that only the server uses.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One run of one process. It is never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct NodeId(pub i64);

impl NodeId {
    pub(crate) fn random() -> Self {
        Self(rand::random_range(1..i64::MAX))
    }
}

impl fmt::Display for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
