//! Simulated nodes: each is the real server, started as `cardroom serve` starts it, in a process that can be killed.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use cardroom_games::Moment;
use cardroom_protocol::TableCode;
use parking_lot::Mutex;
use tokio::io::DuplexStream;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use super::bus::Network;
use super::world::World;
use crate::app::{App, Environment, Settings};
use crate::clock::Clock;
use crate::cluster::Cluster;
use crate::config::StandingTables;
use crate::ids::NodeId;
use crate::store::{Database, SimulatedStore};
use crate::tasks::Process;
use crate::tests::{OPENED_AT, seeded};

/// The nodes, and what they share.
pub(super) struct Deployment {
    pub world: Arc<World>,
    pub database: Arc<Database>,
    /// None for a node by itself.
    pub network: Option<Arc<Network>>,
    /// For the nodes that start from now on.
    pub standing_tables: Mutex<StandingTables>,
    /// Those that are starting or running, as a proxy would list them.
    nodes: Mutex<Vec<Arc<Node>>>,
    started: AtomicI64,
    began: Instant,
}

pub(super) struct Node {
    pub id: NodeId,
    pub process: Process,
    /// How far its wall clock is ahead.
    pub skew_ms: Arc<AtomicI64>,
    /// When the latest freeze ends or ended.
    pub thaws_at: Mutex<Option<Instant>>,
    /// Set while it takes connections.
    app: Mutex<Option<Arc<App>>>,
    terminate: CancellationToken,
}

impl Deployment {
    pub(super) fn new(world: Arc<World>, has_bus: bool) -> Arc<Self> {
        let (database, network) =
            (Database::new(world.clone()), has_bus.then(|| Network::new(world.clone())));
        let (standing_tables, nodes, started) = Default::default();
        Arc::new(Self { world, database, network, standing_tables, nodes, started, began: Instant::now() })
    }

    pub(super) fn nodes(&self) -> Vec<Arc<Node>> {
        self.nodes.lock().clone()
    }

    pub(super) fn any_node(&self) -> Option<Arc<Node>> {
        let nodes = self.nodes.lock();
        (!nodes.is_empty()).then(|| nodes[self.world.below(nodes.len())].clone())
    }

    pub(super) fn owner_of(&self, table: TableCode) -> Arc<Node> {
        self.nodes()
            .into_iter()
            .find(|node| node.id == self.database.owner_of(table))
            .expect("its owner runs")
    }

    /// Like a service manager, it tries until a node is up.
    pub(super) async fn start_node(self: &Arc<Self>) -> Arc<Node> {
        loop {
            let id = NodeId(1 + self.started.fetch_add(1, Ordering::Relaxed));
            let (process, skew_ms, thaws_at, app, terminate) = Default::default();
            let node = Arc::new(Node { id, process, skew_ms, thaws_at, app, terminate });
            let (this, serving) = (self.clone(), node.clone());
            tokio::spawn(node.process.clone().run(async move {
                let outcome = this.serve(&serving).await;
                this.world.trace(format_args!("node {id} exits: {outcome:?}"));
                this.kill(&serving);
            }));
            while node.app().is_none() && !node.process.killed.is_cancelled() {
                sleep(Duration::from_millis(50)).await;
            }
            if node.app().is_some() {
                self.world.trace(format_args!("node {id} is up"));
                self.nodes.lock().push(node.clone());
                return node;
            }
        }
    }

    async fn serve(&self, node: &Node) -> anyhow::Result<()> {
        let (began, skew_ms) = (self.began, node.skew_ms.clone());
        let wall =
            move || (OPENED_AT + began.elapsed()).0.saturating_add_signed(skew_ms.load(Ordering::Relaxed));
        let (clock, random) =
            (Clock::new(move || Moment(wall())), seeded::random(self.world.below(1 << 30) as u64));
        let store =
            Arc::new(SimulatedStore::open(self.database.clone(), node.id, self.network.is_some()).await?);
        let cluster = self.network.as_ref().map(|it| Cluster::join(store.lease.clone(), it.connect(node.id)));
        let app = Arc::new(App::new(Environment { clock, random, store, cluster }, Settings::default()));
        let standing_tables = self.standing_tables.lock().clone();
        let outcome = app.prepare(&standing_tables).await;
        if outcome.is_ok() {
            *node.app.lock() = Some(app.clone());
            node.terminate.run_until_cancelled(app.run_background_work()).await;
        }
        app.stop().await;
        outcome
    }

    /// SIGKILL.
    pub(super) fn kill(&self, node: &Node) {
        self.nodes.lock().retain(|it| it.id != node.id);
        self.world.active_faults().disconnected.insert(node.id);
        node.app.lock().take();
        node.process.killed.cancel();
    }

    /// SIGTERM. Returns once it has exited.
    pub(super) async fn terminate(&self, node: &Node) {
        self.nodes.lock().retain(|it| it.id != node.id);
        node.app.lock().take();
        node.terminate.cancel();
        node.process.killed.cancelled().await;
    }
}

impl Node {
    pub(super) fn app(&self) -> Option<Arc<App>> {
        self.app.lock().clone()
    }

    /// It waits while the node is frozen.
    pub(super) async fn connect(&self) -> Option<DuplexStream> {
        let app = self.app()?;
        let connect = async move { app.http.connect_in_process([127, 0, 0, 1].into()) };
        self.process.killed.run_until_cancelled(self.process.clone().run(connect)).await
    }

    pub(super) async fn freeze_for(&self, time: Duration) {
        let until = Instant::now() + time;
        if self.thaws_at.lock().is_none_or(|at| at < Instant::now()) {
            *self.thaws_at.lock() = Some(until);
            self.process.freeze();
            sleep(time).await;
            self.process.thaw();
        }
    }
}
