//! The faults that strike nodes and links. Those of single packets, statements and players are drawn where they happen.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use super::node::{Deployment, Node};
use super::world::ActiveFaults;
use crate::config::{MAIN, StandingTable};
use crate::ids::NodeId;

#[derive(Clone, Copy)]
enum Fault {
    Kill,
    Terminate,
    Freeze,
    SkewClock,
    JumpDatabaseClock,
    CutOneWay,
    OffBus,
    BusDown,
    Disconnect,
    Unanswered,
    DatabaseDown,
}

const FAULTS: [(Fault, &str); 11] = [
    (Fault::Kill, "nodes killed"),
    (Fault::Terminate, "nodes restarted"),
    (Fault::Freeze, "nodes frozen"),
    (Fault::SkewClock, "nodes' clocks skewed"),
    (Fault::JumpDatabaseClock, "jumps of the database's clock"),
    (Fault::CutOneWay, "links cut one way"),
    (Fault::OffBus, "nodes cut from the bus"),
    (Fault::BusDown, "outages of the bus"),
    (Fault::Disconnect, "nodes disconnected from the database"),
    (Fault::Unanswered, "nodes cut silently from the database"),
    (Fault::DatabaseDown, "outages of the database"),
];

/// Each run has its own kinds and rates of faults, since one kind can hide another. Returns when all are mended.
pub(super) async fn inflict(deployment: &Arc<Deployment>, time: Duration) {
    let (world, until, mut lasting) = (&deployment.world, Instant::now() + time, JoinSet::new());
    let kinds: Vec<_> = FAULTS.into_iter().filter(|_| world.below(2) == 0).collect();
    let rate = |rates: &[usize]| *world.dice().pick(rates);
    let longest_calm_ms = rate(&[2000, 5000, 12_000]) as u64;
    world.active_faults().packet_faults = rate(&[0, 10, 50, 150]);
    world.active_faults().statement_faults = rate(&[0, 2, 10, 30]);
    world.active_faults().player_faults = rate(&[0, 10, 40]);
    while Instant::now() < until {
        sleep(world.millis(1..longest_calm_ms)).await;
        if let Some(node) = deployment.any_node().filter(|_| !kinds.is_empty()) {
            let ((fault, name), time) = (kinds[world.below(kinds.len())], world.millis(50..10_000));
            world.count_fault(name, format_args!("node {} for {time:?}", node.id));
            lasting.spawn(strike(deployment.clone(), fault, node, time));
        }
    }
    {
        let ActiveFaults { packet_faults, statement_faults, player_faults, .. } = &mut *world.active_faults();
        (*packet_faults, *statement_faults, *player_faults) = (0, 0, 0);
    }
    lasting.join_all().await;
}

/// Nodes that start may bring other rules for it.
pub(super) fn choose_standing_table(deployment: &Deployment) {
    let preset = *deployment.world.dice().pick(&["casino", "casino", "vegas"]);
    deployment.standing_tables.lock().insert(MAIN.parse().unwrap(), StandingTable::of(preset));
}

async fn strike(deployment: Arc<Deployment>, fault: Fault, node: Arc<Node>, time: Duration) {
    let (world, everyone) = (&deployment.world, deployment.nodes());
    let (set, nodes): (fn(&mut ActiveFaults) -> &mut BTreeSet<NodeId>, _) = match fault {
        Fault::Kill | Fault::Terminate => {
            match fault {
                Fault::Kill => deployment.kill(&node),
                _ => deployment.terminate(&node).await,
            }
            sleep(time / 2).await;
            choose_standing_table(&deployment);
            return drop(deployment.start_node().await);
        }
        Fault::Freeze => return node.freeze_for(time).await,
        Fault::SkewClock => {
            return node
                .skew_ms
                .store(*world.dice().pick(&[-3_600_000, -4000, 0, 4000, 3_600_000]), Ordering::Relaxed);
        }
        Fault::JumpDatabaseClock => return deployment.database.shorten_leases(time, None),
        Fault::CutOneWay => {
            let link = (node.id, deployment.any_node().map_or(node.id, |other| other.id));
            world.active_faults().cuts.insert(link);
            sleep(time).await;
            world.active_faults().cuts.remove(&link);
            return;
        }
        Fault::OffBus => (|it| &mut it.off_bus, vec![node]),
        Fault::BusDown => (|it| &mut it.off_bus, everyone),
        Fault::Disconnect => (|it| &mut it.disconnected, vec![node]),
        Fault::Unanswered => (|it| &mut it.unanswered, vec![node]),
        Fault::DatabaseDown => (|it| &mut it.disconnected, everyone),
    };
    set(&mut world.active_faults()).extend(nodes.iter().map(|node| node.id));
    sleep(time).await;
    for node in nodes.iter().filter(|node| !node.process.killed.is_cancelled()) {
        set(&mut world.active_faults()).remove(&node.id);
    }
}
