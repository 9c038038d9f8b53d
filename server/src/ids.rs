//! What nodes, connections and actors are known by.

use std::fmt;

use cardroom_protocol::TableCode;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::random::Random;

/// One run of one process. It is never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct NodeId(pub i64);

impl NodeId {
    pub(crate) fn new(random: &Random) -> Self {
        Self(random.generator().random_range(1..i64::MAX))
    }
}

impl fmt::Display for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct ConnectionId {
    pub node: NodeId,
    pub number: u64,
}

/// Actors of every kind are journalled and leased under codes from one space.
pub(crate) type ActorId = TableCode;
