//! What every connection and table of one server shares.

use std::sync::Arc;

use crate::connection::Switchboard;
use crate::pool::Pool;
use crate::store::Store;
use crate::tables::Registry;

pub(crate) struct Hall {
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
    pub(crate) fn new(store: Arc<dyn Store>, settings: Settings) -> Arc<Self> {
        Arc::new(Self {
            store,
            tables: Registry::default(),
            switchboard: Switchboard::default(),
            pool: Pool::default(),
            settings,
        })
    }
}
