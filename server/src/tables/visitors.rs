//! The owner's dealings with the other nodes: learning who is at the table there, and keeping them up to date.

use std::time::Duration;

use cardroom_games::Input;
use cardroom_protocol::Departure;
use tokio::time::{Instant, timeout_at};

use super::actor::Actor;
use super::audience::{Member, Recipient, Visitor};
use super::letters::Desk;
use super::mail::{Mail, Note, Upset};
use crate::cluster::Message;
use crate::connection::{ConnectionId, Delivery};
use crate::ids::NodeId;

/// Whoever is named later is away until then.
const ROLL_CALL_WITHIN: Duration = Duration::from_millis(400);

impl Actor {
    pub(super) fn note(&self, to: NodeId, note: Note) {
        self.hall.peers().send(to, &Message::Table(self.code, note));
    }

    /// For while the table is not loaded. Its first step will mark them as present.
    pub(super) fn keep_visitors(&mut self, visitors: Vec<(ConnectionId, Visitor)>) {
        self.shown_seq = None;
        for (connection, visitor) in visitors {
            self.audience.keep(connection, Member::of(visitor, Recipient::Far(connection)));
        }
    }

    /// Comes before the first step of a table that was taken over, so that nobody who stayed is marked as away.
    pub(super) async fn gather_audience(&mut self) {
        let Some(peers) = &self.hall.peers else { return };
        let (mut awaited, give_up_at) = (peers.reachable(), Instant::now() + ROLL_CALL_WITHIN);
        peers.send_to_all(&Message::Table(self.code, Note::Claimed));
        while !awaited.is_empty()
            && let Ok(Some(mail)) = timeout_at(give_up_at, self.mailbox.recv()).await
        {
            match mail {
                Mail::Note(from, note) if matches!(*note, Note::Rollcall { .. }) => {
                    let Note::Rollcall { visitors, is_last } = *note else {
                        unreachable!("it has just matched")
                    };
                    self.keep_visitors(visitors);
                    awaited.retain(|&node| node != from || !is_last);
                }
                Mail::Upset(Upset::Gone(node)) => {
                    awaited.remove(&node);
                    self.audience.forget_node(node);
                }
                mail => self.backlog.push_back(mail),
            }
        }
    }
}

impl Desk<'_> {
    pub(super) async fn take_roll_call(&mut self, visitors: Vec<(ConnectionId, Visitor)>) {
        let connections: Vec<_> = visitors.iter().map(|&(connection, _)| connection).collect();
        for (connection, visitor) in visitors {
            if self.audience.get(connection).is_some() {
                continue;
            }
            let (player, name) = (visitor.player, visitor.name.clone());
            let member = Member::of(visitor, Recipient::Far(connection));
            // First, since their node does not ask again if the store fails.
            self.audience.keep(connection, member.clone());
            self.meter.note_arrival(&self.hall.door, member.address);
            // They are here already, so a read that fails is no reason to send them away.
            let account = self.stored_account(player).await.unwrap_or_default();
            match self.decide(Input::Watch { player, name, account }) {
                Ok(change) => {
                    self.chat_log.admit(player, self.table);
                    change.and_then(|change| self.publish(change, None));
                }
                Err(_) => {
                    let why =
                        if self.table.closure().is_some() { Departure::Closed } else { Departure::Kicked };
                    self.audience.dismiss(connection);
                    self.batch.hold(&member.recipient, Delivery::Removed(self.table.code(), why));
                }
            }
        }
        self.refresh(&connections);
    }

    pub(super) fn weather(&mut self, upset: Upset) {
        let (Upset::Gap(node) | Upset::Silent(node) | Upset::Gone(node)) = upset else { return };
        let connections = self.audience.connections_on(node);
        match upset {
            _ if connections.is_empty() => {}
            Upset::Gap(_) => self.refresh(&connections),
            // It is no fault of those players, so they get as long as after a restart.
            Upset::Silent(_) => {
                self.table.grant_grace(self.now);
                self.show_clocks();
            }
            _ => {
                self.table.grant_grace(self.now);
                connections.into_iter().for_each(|connection| self.detach(connection));
            }
        }
    }
}
