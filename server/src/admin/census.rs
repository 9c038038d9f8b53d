//! Finds the tables that are in use, on every node.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use cardroom_protocol::TableCode;
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout_at};

use crate::cluster::Message;
use crate::hall::Hall;
use crate::ids::NodeId;

const ANSWERS_WITHIN: Duration = Duration::from_secs(2);
const TABLES_A_MESSAGE: usize = 10_000;

type Part = (NodeId, Vec<TableCode>, bool);

/// The questions that this node has put to the others.
#[derive(Default)]
pub(crate) struct Census(Mutex<HashMap<u64, mpsc::UnboundedSender<Part>>>);

impl Census {
    pub(crate) fn note(&self, asked: u64, from: NodeId, tables: Vec<TableCode>, is_last: bool) {
        if let Some(asker) = self.0.lock().get(&asked) {
            let _ = asker.send((from, tables, is_last));
        }
    }
}

/// Also returns the nodes that did not answer.
pub(super) async fn tables_in_use(hall: &Hall) -> (BTreeSet<TableCode>, BTreeSet<NodeId>) {
    let mut tables = BTreeSet::from_iter(hall.tables.loaded());
    let mut awaited = hall.peers.as_ref().map(|peers| peers.all()).unwrap_or_default();
    let (asked, (asker, mut parts)) = (rand::random(), mpsc::unbounded_channel());
    {
        let mut open = hall.census.0.lock();
        open.retain(|_, asker| !asker.is_closed());
        open.insert(asked, asker);
    }
    hall.tell_other_nodes(&Message::WhichTables(asked));
    let give_up_at = Instant::now() + ANSWERS_WITHIN;
    while !awaited.is_empty()
        && let Ok(Some((from, part, is_last))) = timeout_at(give_up_at, parts.recv()).await
    {
        tables.extend(part);
        awaited.retain(|&node| node != from || !is_last);
    }
    (tables, awaited)
}

pub(crate) fn answer_census(hall: &Hall, to: NodeId, asked: u64) {
    for part in hall.tables.loaded().chunks(TABLES_A_MESSAGE) {
        hall.peers().send(to, &Message::Tables { asked, tables: part.to_vec(), is_last: false });
    }
    hall.peers().send(to, &Message::Tables { asked, tables: Vec::new(), is_last: true });
}
