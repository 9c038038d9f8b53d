//! Evens out how many loaded actors each node owns. A node with more than its share hands some over.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep};

use super::{Actor, Registry};
use crate::cluster::{Cluster, PeerMessage};
use crate::ids::NodeId;
use crate::random::Random;
use crate::store::Health;

const REPORT_EVERY: Duration = Duration::from_secs(1);
/// So that the reports show one round's handovers before the next round.
const REPORTS_A_ROUND: usize = 3;
/// Nothing moves for a difference of less than this share of the mean.
const TOLERANCE: f64 = 0.1;
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Each costs a snapshot and a load, which moves at other tables wait behind.
const HANDOVERS_A_ROUND: usize = 200;

/// From a node that can store moves.
#[derive(Serialize, Deserialize)]
pub(crate) struct LoadReport {
    /// How many loaded actors it owns.
    load: usize,
    /// Actors move only between equals, since another version may not be able to load one.
    version: String,
}

impl PeerMessage for LoadReport {
    const TOPIC: &str = "load";
}

pub(crate) struct Balancer<A: Actor> {
    registry: Arc<Registry<A>>,
    cluster: Arc<Cluster>,
    health: Arc<dyn Health>,
    random: Random,
    reports: Mutex<BTreeMap<NodeId, (usize, Instant)>>,
}

impl<A: Actor> Balancer<A> {
    pub(crate) fn new(
        registry: Arc<Registry<A>>,
        cluster: Arc<Cluster>,
        health: Arc<dyn Health>,
        random: Random,
    ) -> Self {
        Self { registry, cluster, health, random, reports: Mutex::default() }
    }

    pub(crate) fn receive(&self, from: NodeId, LoadReport { load, version }: LoadReport) {
        if version == VERSION {
            self.reports.lock().insert(from, (load, Instant::now()));
        }
    }

    pub(crate) async fn run(&self) -> Infallible {
        while !self.cluster.is_alone() {
            for _ in 0..REPORTS_A_ROUND {
                if self.health.check().await.is_ok() {
                    let load = self.registry.owned.lock().len();
                    self.cluster.send_to_all(&LoadReport { load, version: VERSION.into() });
                }
                sleep(REPORT_EVERY).await;
            }
            self.even_out();
        }
        std::future::pending().await
    }

    fn even_out(&self) {
        let (mut owned, reports) = (self.registry.owned(), &mut *self.reports.lock());
        reports.retain(|_, (_, at)| at.elapsed() < REPORT_EVERY * 3 / 2);
        let load_of = |node| Some((node, reports.get(&node)?.0));
        let mut loads: BTreeMap<_, _> = self.cluster.available().into_iter().filter_map(load_of).collect();
        loads.insert(self.cluster.node, owned.len());
        owned.shuffle(&mut self.random.generator());
        for (to, id) in successors(self.cluster.node, loads).into_iter().zip(owned).take(HANDOVERS_A_ROUND) {
            self.registry.hand_over(id, to);
        }
    }
}

/// Where `own` is to send actors, one for each entry. Every node plans the moves of all, and makes its own.
fn successors(own: NodeId, mut loads: BTreeMap<NodeId, usize>) -> Vec<NodeId> {
    let mean = loads.values().sum::<usize>() as f64 / loads.len() as f64;
    let (mut least_gap, mut successors) = (2.max((mean * TOLERANCE) as usize), Vec::new());
    loop {
        let by_load = || loads.iter().map(|(&node, &load)| (load, node));
        let Some(((most, from), (least, to))) = by_load().max().zip(by_load().min()) else {
            return successors;
        };
        if most - least < least_gap {
            return successors;
        }
        loads.extend([(from, most - 1), (to, least + 1)]);
        successors.extend((from == own).then_some(to));
        // Once it is worth moving any, go all the way.
        least_gap = 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_a_round<const N: usize>(loads: [usize; N]) -> [usize; N] {
        let (known, mut after): (BTreeMap<_, _>, _) = ((0..).map(NodeId).zip(loads).collect(), loads);
        for &from in known.keys() {
            for to in successors(from, known.clone()) {
                after[from.0 as usize] -= 1;
                after[to.0 as usize] += 1;
            }
        }
        after
    }

    #[test]
    fn nodes_that_each_act_alone_end_even_and_leave_small_differences() {
        assert_eq!(after_a_round([0, 37, 53]), [30, 30, 30]);
        assert_eq!(after_a_round([0, 0, 100, 100]), [50; 4]);
        assert_eq!(after_a_round([2, 0]), [1, 1]);
        assert_eq!(after_a_round([1, 0, 0]), [1, 0, 0]);
        assert_eq!(after_a_round([96, 100, 104]), [96, 100, 104]);
    }
}
