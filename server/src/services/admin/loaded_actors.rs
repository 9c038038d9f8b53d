//! Finds the tables or the clubs that are loaded, on every node.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout_at};

use crate::club::ClubRegistry;
use crate::cluster::{Cluster, PeerMessage};
use crate::ids::{ActorId, NodeId};
use crate::table::TableRegistry;

const ANSWERS_WITHIN: Duration = Duration::from_secs(2);
const CODES_A_MESSAGE: usize = 10_000;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum ActorKind {
    Table,
    Club,
}

/// The number pairs an answer with its question.
#[derive(Serialize, Deserialize)]
pub(crate) enum LoadedActorsMessage {
    Question(u64, ActorKind),
    /// An empty part is the last.
    Answer(u64, Vec<ActorId>),
}

impl PeerMessage for LoadedActorsMessage {
    const TOPIC: &str = "loaded actors";
}

type Asker = mpsc::UnboundedSender<(NodeId, Vec<ActorId>)>;

pub(crate) struct LoadedActors {
    tables: TableRegistry,
    clubs: ClubRegistry,
    cluster: Arc<Cluster>,
    askers: Mutex<BTreeMap<u64, Asker>>,
}

impl LoadedActors {
    pub(crate) fn new(tables: TableRegistry, clubs: ClubRegistry, cluster: Arc<Cluster>) -> Self {
        Self { tables, clubs, cluster, askers: Mutex::default() }
    }

    fn on_this_node(&self, kind: ActorKind) -> Vec<ActorId> {
        match kind {
            ActorKind::Table => self.tables.loaded(),
            ActorKind::Club => self.clubs.loaded(),
        }
    }

    /// Also returns the nodes that did not answer.
    pub(super) async fn on_all_nodes(&self, kind: ActorKind) -> (BTreeSet<ActorId>, BTreeSet<NodeId>) {
        let (mut found, mut awaited) = (BTreeSet::from_iter(self.on_this_node(kind)), self.cluster.others());
        let (asker, mut parts) = mpsc::unbounded_channel();
        {
            let mut askers = self.askers.lock();
            let number = askers.last_key_value().map_or(0, |(last, _)| last + 1);
            askers.retain(|_, asker| !asker.is_closed());
            askers.insert(number, asker);
            self.cluster.send_to_all(&LoadedActorsMessage::Question(number, kind));
        }
        let give_up_at = Instant::now() + ANSWERS_WITHIN;
        while !awaited.is_empty()
            && let Ok(Some((from, part))) = timeout_at(give_up_at, parts.recv()).await
        {
            awaited.retain(|&node| node != from || !part.is_empty());
            found.extend(part);
        }
        (found, awaited)
    }

    pub(crate) fn receive(&self, from: NodeId, message: LoadedActorsMessage) {
        match message {
            LoadedActorsMessage::Question(number, kind) => {
                for part in self.on_this_node(kind).chunks(CODES_A_MESSAGE).chain([&[][..]]) {
                    self.cluster.send(from, &LoadedActorsMessage::Answer(number, part.to_vec()));
                }
            }
            LoadedActorsMessage::Answer(number, part) => {
                let _ = self.askers.lock().get(&number).map(|asker| asker.send((from, part)));
            }
        }
    }
}
