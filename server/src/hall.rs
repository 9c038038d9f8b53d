//! What every connection and table of one server shares.

use std::sync::Arc;

use crate::cluster::{NodeId, Peers};
use crate::connection::Switchboard;
use crate::pool::Pool;
use crate::store::Store;
use crate::tables::Registry;

pub(crate) struct Hall {
    pub node: NodeId,
    /// Present in a cluster.
    pub peers: Option<Peers>,
    pub store: Arc<dyn Store>,
    pub tables: Registry,
    pub switchboard: Switchboard,
    pub pool: Pool,
    pub settings: Settings,
}

#[derive(Clone, Default)]
pub(crate) struct Settings {
    /// Where invites point, without a trailing slash. Otherwise they use the address that the client came by.
    pub public_url: Option<String>,
    pub rate_limits: bool,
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
        let (tables, switchboard, pool) = (Registry::default(), Switchboard::new(node), Pool::default());
        Arc::new(Self { node, peers, store, tables, switchboard, pool, settings })
    }

    pub(crate) fn peers(&self) -> &Peers {
        self.peers.as_ref().expect("only a cluster has other nodes")
    }
}
