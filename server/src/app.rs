//! Builds the server's parts, hands each only what it uses, and starts and stops them in order.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use crate::actor::{Balancer, Registry, Runtime};
use crate::clock::Clock;
use crate::club::{self, ClubRegistry};
use crate::cluster::{Cluster, Inbound};
use crate::config::{BackupSchedule, Limits, Retention, StandingTables};
use crate::connection::Services;
use crate::http::{self, HttpServer, Operator, Proxies, Sockets};
use crate::ids::NodeId;
use crate::limits::{Limiter, SanctionList};
use crate::metrics::Metrics;
use crate::outbox::ConnectionRegistry;
use crate::random::Random;
use crate::services::admin::{Admin, AdminSecret, LoadedActors, Monitor};
use crate::services::{
    Archive, Backups, ClubDirectory, Eraser, Exporter, Lobby, Password, PeerRouter, PlayerDirectory,
    PlayerTables, SanctionService, SavedPlans, Surveys, Sweeper, TableHistory, TrainingRecords,
    open_standing_tables,
};
use crate::store::{BackupFolder, Store};
use crate::table::{TableActor, TableRegistry};
use crate::tasks;

// With the store's own limit these stay under 5 s, whatever has stalled.
const TIME_FOR_TABLES: Duration = Duration::from_millis(2200);
const TIME_FOR_GOODBYES: Duration = Duration::from_millis(1000);
/// Requests that other nodes sent before they heard of the handover are returned to them.
const TIME_FOR_STRAYS: Duration = Duration::from_millis(200);

/// The four seams, through which all of the outside world but its clients comes in.
pub(crate) struct Environment {
    pub clock: Clock,
    pub random: Random,
    pub store: Arc<dyn Store>,
    /// With the bus behind it. None for a server by itself.
    pub cluster: Option<(Arc<Cluster>, Inbound)>,
}

#[derive(Default)]
pub(crate) struct Settings {
    pub proxies: Proxies,
    /// In lower case, and `*` for any.
    pub allowed_origins: Vec<String>,
    pub admin_secret: Option<AdminSecret>,
    pub password: Option<Password>,
    /// None unless the store is a SQLite file that is served.
    pub backups: Option<(BackupFolder, BackupSchedule)>,
    pub limits: Limits,
    /// Whether the limits on one connection and one address apply.
    pub rate_limits: bool,
    pub retention: Retention,
}

pub(crate) struct App {
    pub http: HttpServer,
    pub limiter: Arc<Limiter>,
    pub runtime: Arc<Runtime>,
    pub tables: TableRegistry,
    pub clubs: ClubRegistry,
    pub sanctions: Arc<SanctionService>,
    lobby: Arc<Lobby>,
    sweeper: Sweeper,
    monitor: Arc<Monitor>,
    backups: Option<Arc<Backups>>,
    eraser: Arc<Eraser>,
    balancer: Arc<Balancer<TableActor>>,
    _routing: Option<AbortOnDropHandle<Infallible>>,
    _forwarding: AbortOnDropHandle<Infallible>,
}

impl App {
    pub(crate) fn new(
        Environment { clock, random, store, cluster }: Environment,
        settings: Settings,
    ) -> Self {
        let Settings {
            proxies,
            allowed_origins,
            admin_secret,
            password,
            backups,
            limits,
            rate_limits,
            retention,
        } = settings;
        let (cluster, inbound) = cluster.unzip();
        let cluster = cluster.unwrap_or_else(|| Cluster::alone(NodeId::new(&random)));
        let (connections, metrics) = (ConnectionRegistry::new(cluster.node), Arc::<Metrics>::default());
        let limiter = Arc::new(Limiter::new(limits, rate_limits, metrics.clone()));
        let runtime = Arc::new(Runtime {
            clock: clock.clone(),
            cluster: cluster.clone(),
            connections: connections.clone(),
            journals: store.clone(),
            health: store.clone(),
            metrics: metrics.clone(),
        });
        let (results, results_to_forward) = mpsc::unbounded_channel();
        let tables = TableActor::registry(runtime.clone(), limiter.clone(), random.clone(), results);
        let resources = club::Resources {
            tables: tables.clone(),
            limiter: limiter.clone(),
            random: random.clone(),
            starter: None,
        };
        let clubs: ClubRegistry = Registry::new(runtime.clone(), move || resources.clone());

        let balancer =
            Arc::new(Balancer::new(tables.clone(), cluster.clone(), store.clone(), random.clone()));
        let lobby = Arc::new(Lobby {
            journals: store.clone(),
            listings: store.clone(),
            clubs: store.clone(),
            tables: tables.clone(),
            cluster: cluster.clone(),
            clock: clock.clone(),
            random: random.clone(),
            most_seats: limiter.limits().connections,
        });
        let history = Arc::new(TableHistory { store: store.clone(), journals: store.clone() });
        let sanctions = Arc::new(SanctionService {
            store: store.clone(),
            list: Arc::new(SanctionList::new(clock.clone())),
            connections: connections.clone(),
            cluster: cluster.clone(),
            reading: Default::default(),
        });
        let loaded = Arc::new(LoadedActors::new(tables.clone(), clubs.clone(), cluster.clone()));
        let (archive, is_private) = (Archive(store.clone()), password.is_some());
        let training = TrainingRecords { store: store.clone(), clock: clock.clone() };
        let plans = || SavedPlans { store: store.clone(), clock: clock.clone() };
        let eraser = Arc::new(Eraser {
            archive: archive.clone(),
            store: store.clone(),
            health: store.clone(),
            tables: tables.clone(),
            clubs: clubs.clone(),
            sanctions: sanctions.clone(),
            turn: Default::default(),
            to_repeat: Default::default(),
        });
        let exporter = Arc::new(Exporter {
            archive,
            visits: store.clone(),
            clubs: store.clone(),
            sanctions: store.clone(),
            history: history.clone(),
            tables: tables.clone(),
            training: training.clone(),
            plans: plans(),
        });
        let services = Arc::new(Services {
            connections,
            tables: tables.clone(),
            clubs: ClubDirectory { store: store.clone(), clubs: clubs.clone(), lobby: lobby.clone() },
            lobby: lobby.clone(),
            history: history.clone(),
            players: PlayerDirectory {
                store: store.clone(),
                clock: clock.clone(),
                random: random.clone(),
                lifetime: retention.unplayed,
                password,
            },
            player_tables: PlayerTables { visits: store.clone(), history, tables: tables.clone() },
            training,
            plans: plans(),
            eraser: eraser.clone(),
            exporter: exporter.clone(),
            surveys: Surveys::default(),
            sanctions: sanctions.list.clone(),
            random,
            metrics,
            clock: clock.clone(),
            web_client_id: http::web_client_id(),
        });
        let monitor = Arc::new(Monitor::new(runtime.clone(), limiter.clone(), tables.clone(), clubs.clone()));
        let backups = backups.map(|(folder, schedule)| Backups::new(folder, schedule, clock.clone()));
        let admin = Admin {
            tables: tables.clone(),
            clubs: clubs.clone(),
            loaded: loaded.clone(),
            lobby: lobby.clone(),
            sanctions: sanctions.clone(),
            monitor: monitor.clone(),
            backups: backups.clone(),
            eraser: eraser.clone(),
            exporter,
        };
        let routes = http::routes(
            Sockets { services, limiter: limiter.clone(), allowed_origins },
            Operator { admin, secret: admin_secret, is_private },
        );
        let router = PeerRouter {
            connections: runtime.connections.clone(),
            tables: tables.clone(),
            clubs: clubs.clone(),
            sanctions: sanctions.clone(),
            balancer: balancer.clone(),
            loaded,
        };
        Self {
            http: HttpServer { routes, proxies: Arc::new(proxies), limiter: limiter.clone() },
            _routing: inbound.map(|it| AbortOnDropHandle::new(tasks::spawn(router.run(it)))),
            _forwarding: AbortOnDropHandle::new(tasks::spawn(club::forward_results(
                results_to_forward,
                clubs.clone(),
            ))),
            monitor,
            backups,
            eraser,
            balancer,
            sweeper: Sweeper {
                retention,
                store,
                tables: tables.clone(),
                clubs: clubs.clone(),
                cluster,
                clock,
            },
            limiter,
            runtime,
            tables,
            clubs,
            sanctions,
            lobby,
        }
    }

    /// Comes before anyone is let in.
    pub(crate) async fn prepare(&self, standing_tables: &StandingTables) -> Result<()> {
        if let Err(why) = self.runtime.cluster.joined().await {
            tracing::error!("{why}");
        }
        open_standing_tables(&self.lobby, standing_tables).await?;
        self.lobby.complete_listings().await.context("cannot read the lobby")?;
        self.sanctions.reload().await.context("cannot read the bans")
    }

    /// The work that no request sets off.
    pub(crate) async fn run_background_work(&self) -> Infallible {
        let follow_wall_clock = async {
            loop {
                self.runtime.clock.next_jump().await;
                tracing::info!("the system's clock has jumped");
                self.tables.notify_clock_jumped();
            }
        };
        let back_up = async {
            match &self.backups {
                Some(backups) => backups.run().await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            biased;
            never = self.balancer.run() => never,
            never = self.sweeper.run() => never,
            never = self.sanctions.follow() => never,
            never = self.monitor.run() => never,
            never = self.eraser.resume() => never,
            never = back_up => never,
            never = follow_wall_clock => never,
        }
    }

    pub(crate) async fn stop(&self) {
        let Runtime { cluster, connections, health, .. } = &*self.runtime;
        cluster.announce_stop();
        // Tables go first: moves in flight get their answers, and nobody is recorded as having walked away.
        let stopped = async { tokio::join!(biased; self.clubs.stop(), self.tables.stop()) };
        if timeout(TIME_FOR_TABLES, stopped).await.is_err() {
            tracing::warn!("some tables or clubs did not stop in time; they resume from the journal");
        }
        health.close().await;
        cluster.leave();
        let lingering = sleep(if cluster.is_alone() { Duration::ZERO } else { TIME_FOR_STRAYS });
        let _ = tokio::join!(timeout(TIME_FOR_GOODBYES, connections.close()), lingering);
    }
}
