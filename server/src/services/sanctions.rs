//! Changes the bans and mutes, and keeps this node's copy of them in step with the store's.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::PlayerId;
use serde::{Deserialize, Serialize};
use tokio::sync::Mutex;
use tokio::time::sleep;

use crate::cluster::{Cluster, PeerMessage};
use crate::limits::SanctionList;
use crate::outbox::ConnectionRegistry;
use crate::store::{Result, Sanctions};

/// Word of a change can be lost between nodes.
const READ_EVERY: Duration = Duration::from_secs(15);

#[derive(Serialize, Deserialize)]
pub(crate) struct SanctionsChanged;

impl PeerMessage for SanctionsChanged {
    const TOPIC: &str = "sanctions";
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PlayerForgotten(pub PlayerId);

impl PeerMessage for PlayerForgotten {
    const TOPIC: &str = "forgotten";
}

pub(crate) struct SanctionService {
    pub store: Arc<dyn Sanctions>,
    pub list: Arc<SanctionList>,
    pub connections: Arc<ConnectionRegistry>,
    pub cluster: Arc<Cluster>,
    /// Reads take turns, so that an older one cannot overwrite a newer.
    pub reading: Mutex<()>,
}

impl SanctionService {
    /// Whoever is newly banned is disconnected.
    pub(crate) async fn reload(&self) -> Result<()> {
        let _turn = self.reading.lock().await;
        if self.list.replace(self.store.sanctions().await?) {
            self.connections.sanctions_changed();
        }
        Ok(())
    }

    pub(super) async fn reload_everywhere(&self) -> Result<()> {
        self.cluster.send_to_all(&SanctionsChanged);
        self.reload().await
    }

    pub(super) fn disconnect_here(&self, PlayerForgotten(player): PlayerForgotten) {
        self.list.add_forgotten(player);
        self.connections.sanctions_changed();
    }

    pub(super) fn disconnect_everywhere(&self, forgotten: PlayerForgotten) {
        self.cluster.send_to_all(&forgotten);
        self.disconnect_here(forgotten);
    }

    pub(crate) async fn follow(&self) -> Infallible {
        loop {
            sleep(READ_EVERY).await;
            // The store logs its own faults, and the copy stands meanwhile.
            let _ = self.reload().await;
        }
    }
}
