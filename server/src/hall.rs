//! What every connection and table of one server shares.

use std::sync::Arc;

use ipnet::IpNet;

use crate::admin::{Census, Secret};
use crate::clock::Clock;
use crate::cluster::{Message, Peers};
use crate::config::{Limits, Retention};
use crate::connection::Switchboard;
use crate::door::Door;
use crate::ids::NodeId;
use crate::metrics::Metrics;
use crate::pool::Pool;
use crate::store::Store;
use crate::tables::Registry;

pub(crate) struct Hall {
    pub node: NodeId,
    pub clock: Clock,
    /// Present in a cluster.
    pub peers: Option<Peers>,
    pub store: Arc<dyn Store>,
    pub tables: Registry,
    pub switchboard: Switchboard,
    pub pool: Pool,
    pub door: Door,
    pub census: Census,
    pub metrics: Arc<Metrics>,
    pub settings: Settings,
}

#[derive(Default)]
pub(crate) struct Settings {
    /// Where invites point, without a trailing slash. Otherwise they use the address that the client came by.
    pub public_url: Option<String>,
    pub trusted_proxies: Vec<IpNet>,
    /// In lower case, and `*` for any.
    pub allowed_origins: Vec<String>,
    pub admin_secret: Option<Secret>,
    pub limits: Limits,
    /// Whether the limits on one connection and one address apply.
    pub rate_limits: bool,
    pub retention: Retention,
}

impl Hall {
    /// A server by itself.
    pub(crate) fn new(store: Arc<dyn Store>, settings: Settings) -> Arc<Self> {
        Self::of_node(NodeId::random(), None, store, settings)
    }

    pub(crate) fn of_node(
        node: NodeId,
        peers: Option<Peers>,
        store: Arc<dyn Store>,
        settings: Settings,
    ) -> Arc<Self> {
        let metrics = Arc::new(Metrics::default());
        Arc::new(Self {
            node,
            clock: Clock::start(),
            peers,
            store,
            tables: Registry::default(),
            switchboard: Switchboard::new(node),
            pool: Pool::default(),
            door: Door::new(settings.limits.clone(), settings.rate_limits, metrics.clone()),
            census: Census::default(),
            metrics,
            settings,
        })
    }

    pub(crate) fn peers(&self) -> &Peers {
        self.peers.as_ref().expect("only a cluster has other nodes")
    }

    /// It never waits, and any of them may miss it.
    pub(crate) fn tell_other_nodes(&self, message: &Message) {
        self.peers.iter().for_each(|peers| peers.send_to_all(message));
    }
}
