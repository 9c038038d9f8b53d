//! Everything outside the nodes: chance, the state of the network and the database, and the record of the run.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};
use sha2::{Digest, Sha256};
use tokio::time::Instant;

use super::oracle::Oracle;
use crate::ids::NodeId;
use crate::store::{Commit, Conditions, PlantedBug, StatementOutcome};
use crate::tests::fuzz::dice::Dice;

static IS_TRACED: LazyLock<bool> = LazyLock::new(|| std::env::var_os("SIMULATE_TRACE").is_some());

pub(super) struct World {
    pub oracle: Mutex<Oracle>,
    pub bug: Option<PlantedBug>,
    active_faults: Mutex<ActiveFaults>,
    dice: Mutex<Dice>,
    began: Instant,
    digest: Mutex<Sha256>,
    faults: Mutex<BTreeMap<&'static str, u64>>,
}

/// What is broken just now. The default is nothing.
#[derive(Default)]
pub(super) struct ActiveFaults {
    /// Of each kind of fault, in a thousand packets, statements or players' turns.
    pub packet_faults: usize,
    pub statement_faults: usize,
    pub player_faults: usize,
    /// Packets from the first to the second are dropped.
    pub cuts: BTreeSet<(NodeId, NodeId)>,
    pub off_bus: BTreeSet<NodeId>,
    /// Their connections to the database have closed.
    pub disconnected: BTreeSet<NodeId>,
    /// Their connections to the database stay open, and pass nothing.
    pub unanswered: BTreeSet<NodeId>,
}

impl World {
    pub(super) fn new(seed: u64, bug: Option<PlantedBug>) -> Arc<Self> {
        let (oracle, active_faults, digest, faults) = Default::default();
        Arc::new(Self {
            oracle,
            bug,
            active_faults,
            dice: Mutex::new(Dice::new(seed)),
            began: Instant::now(),
            digest,
            faults,
        })
    }

    pub(super) fn dice(&self) -> MutexGuard<'_, Dice> {
        self.dice.lock()
    }

    pub(super) fn active_faults(&self) -> MutexGuard<'_, ActiveFaults> {
        self.active_faults.lock()
    }

    pub(super) fn millis(&self, range: std::ops::Range<u64>) -> Duration {
        self.dice().millis(range)
    }

    pub(super) fn below(&self, limit: usize) -> usize {
        self.dice().below(limit)
    }

    /// Whether a fault that has this chance in a thousand happens now.
    pub(super) fn strikes(&self, chance: usize, kind: &'static str, place: impl Display) -> bool {
        let strikes = chance > 0 && self.below(1000) < chance;
        if strikes {
            self.count_fault(kind, place);
        }
        strikes
    }

    pub(super) fn count_fault(&self, kind: &'static str, place: impl Display) {
        *self.faults.lock().entry(kind).or_default() += 1;
        self.trace(format_args!("FAULT {kind}: {place}"));
    }

    pub(super) fn note_seen(&self, client: &str, text: &str) {
        let digest = &mut *self.digest.lock();
        digest.update(format!("{:?} {client} ", self.began.elapsed()));
        digest.update(text);
        self.trace(format_args!("{client} < {text}"));
    }

    pub(super) fn trace(&self, line: impl Display) {
        if *IS_TRACED {
            eprintln!("{:8.3} {line}", self.began.elapsed().as_secs_f64());
        }
    }

    /// Of all that the clients saw, and when.
    pub(super) fn digest(&self) -> String {
        hex::encode(&self.digest.lock().clone().finalize()[..16])
    }

    pub(super) fn faults(&self) -> BTreeMap<&'static str, u64> {
        self.faults.lock().clone()
    }
}

impl Conditions for World {
    fn outcome_for(&self, node: NodeId) -> StatementOutcome {
        let ActiveFaults { statement_faults, disconnected, unanswered, .. } = &*self.active_faults();
        let (strikes, usual) = (|kind| self.strikes(*statement_faults, kind, node), || self.millis(1..4));
        match () {
            () if disconnected.contains(&node) || strikes("statements refused") => StatementOutcome::Refused,
            () if unanswered.contains(&node) || strikes("statements lost") => StatementOutcome::Lost,
            () if strikes("statements stalled") => StatementOutcome::Runs(self.millis(100..8000), usual()),
            () if strikes("statements answered late or never") => {
                StatementOutcome::Runs(usual(), self.millis(500..4000))
            }
            () => StatementOutcome::Runs(usual(), usual()),
        }
    }

    fn is_connected(&self, node: NodeId) -> bool {
        !self.active_faults().disconnected.contains(&node)
    }

    fn stored(&self, commit: &Commit, by: NodeId, owner: NodeId) {
        self.trace(format_args!(
            "node {by} stores {} at epoch {}: {:?}",
            commit.table, commit.epoch, commit.steps
        ));
        self.oracle.lock().stored(commit, by, owner);
    }

    fn planted_bug(&self) -> Option<PlantedBug> {
        self.bug
    }
}
