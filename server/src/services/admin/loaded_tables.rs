//! Finds the tables that are loaded, on every node.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::TableCode;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout_at};

use crate::cluster::{Cluster, PeerMessage};
use crate::ids::NodeId;
use crate::table::TableRegistry;

const ANSWERS_WITHIN: Duration = Duration::from_secs(2);
const TABLES_A_MESSAGE: usize = 10_000;

/// The number pairs an answer with its question.
#[derive(Serialize, Deserialize)]
pub(crate) enum LoadedTablesMessage {
    Question(u64),
    /// An empty part is the last.
    Answer(u64, Vec<TableCode>),
}

impl PeerMessage for LoadedTablesMessage {
    const TOPIC: &str = "loaded tables";
}

type Asker = mpsc::UnboundedSender<(NodeId, Vec<TableCode>)>;

pub(crate) struct LoadedTables {
    tables: TableRegistry,
    cluster: Arc<Cluster>,
    askers: Mutex<BTreeMap<u64, Asker>>,
}

impl LoadedTables {
    pub(crate) fn new(tables: TableRegistry, cluster: Arc<Cluster>) -> Self {
        Self { tables, cluster, askers: Mutex::default() }
    }

    /// Also returns the nodes that did not answer.
    pub(super) async fn on_all_nodes(&self) -> (BTreeSet<TableCode>, BTreeSet<NodeId>) {
        let (mut tables, mut awaited) = (BTreeSet::from_iter(self.tables.loaded()), self.cluster.others());
        let (asker, mut parts) = mpsc::unbounded_channel();
        {
            let mut askers = self.askers.lock();
            let number = askers.last_key_value().map_or(0, |(last, _)| last + 1);
            askers.retain(|_, asker| !asker.is_closed());
            askers.insert(number, asker);
            self.cluster.send_to_all(&LoadedTablesMessage::Question(number));
        }
        let give_up_at = Instant::now() + ANSWERS_WITHIN;
        while !awaited.is_empty()
            && let Ok(Some((from, part))) = timeout_at(give_up_at, parts.recv()).await
        {
            awaited.retain(|&node| node != from || !part.is_empty());
            tables.extend(part);
        }
        (tables, awaited)
    }

    pub(crate) fn receive(&self, from: NodeId, message: LoadedTablesMessage) {
        match message {
            LoadedTablesMessage::Question(number) => {
                for part in self.tables.loaded().chunks(TABLES_A_MESSAGE).chain([&[][..]]) {
                    self.cluster.send(from, &LoadedTablesMessage::Answer(number, part.to_vec()));
                }
            }
            LoadedTablesMessage::Answer(number, part) => {
                let _ = self.askers.lock().get(&number).map(|asker| asker.send((from, part)));
            }
        }
    }
}
