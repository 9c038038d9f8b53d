//! Hands what comes from other nodes to the part that it concerns. It never waits for one.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::sync::Arc;

use super::admin::{LoadedActors, LoadedActorsMessage};
use super::sanctions::{PlayerForgotten, SanctionService, SanctionsChanged};
use crate::actor::{Actor, Balancer, LoadReport};
use crate::club::{ClubActor, ClubRegistry};
use crate::cluster::{ClusterEvent, Inbound, PeerMessage, Received};
use crate::ids::NodeId;
use crate::outbox::{ConnectionRegistry, Reconnect};
use crate::table::{LobbyChanged, TableActor, TableRegistry};
use crate::tasks;

pub(crate) struct PeerRouter {
    pub connections: Arc<ConnectionRegistry>,
    pub tables: TableRegistry,
    pub clubs: ClubRegistry,
    pub sanctions: Arc<SanctionService>,
    pub balancer: Arc<Balancer<TableActor>>,
    pub loaded: Arc<LoadedActors>,
}

impl PeerRouter {
    pub(crate) async fn run(self, mut inbound: Inbound) -> Infallible {
        let mut newer_nodes = BTreeSet::new();
        loop {
            match inbound.next().await {
                Received::Event(event) => self.follow(event),
                Received::Message { from, topic, json } => {
                    if self.deliver(from, &topic, json.get()).is_none() && newer_nodes.insert(from) {
                        tracing::warn!(%from, "another node sends what this version cannot read, which is skipped");
                    }
                }
            }
        }
    }

    fn follow(&self, event: ClusterEvent) {
        match event {
            ClusterEvent::CutOff(is_cut_off) => {
                return self.connections.set_closing(is_cut_off.then_some(Reconnect::CutOff));
            }
            ClusterEvent::Gap(_) | ClusterEvent::Gone(_) => self.connections.lobby_changed(),
            ClusterEvent::Lapsed | ClusterEvent::Silent(_) => {}
        }
        self.tables.notify(event);
        self.clubs.notify(event);
    }

    /// None if it cannot be read.
    fn deliver(&self, from: NodeId, topic: &str, json: &str) -> Option<()> {
        match topic {
            TableActor::NAME => self.tables.receive(from, json).ok()?,
            ClubActor::NAME => self.clubs.receive(from, json).ok()?,
            LoadReport::TOPIC => self.balancer.receive(from, serde_json::from_str(json).ok()?),
            LoadedActorsMessage::TOPIC => self.loaded.receive(from, serde_json::from_str(json).ok()?),
            LobbyChanged::TOPIC => self.connections.lobby_changed(),
            PlayerForgotten::TOPIC => self.sanctions.disconnect_here(serde_json::from_str(json).ok()?),
            SanctionsChanged::TOPIC => {
                let sanctions = self.sanctions.clone();
                tasks::spawn(async move { sanctions.reload().await });
            }
            _ => return None,
        }
        Some(())
    }
}
