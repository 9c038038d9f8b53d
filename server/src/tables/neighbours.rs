//! Keeps one address from having a public table to itself.

use std::collections::HashMap;
use std::net::IpAddr;

use cardroom_games::Table;
use cardroom_protocol::{Code, Command, PlayerId, Refusal};

use super::audience::{Audience, Member};
use crate::door::{Door, network_of};

/// So that two people on one network can always play each other.
const SEATS_FOR_ANY_ADDRESS: usize = 2;

/// Where each player sat down from. It outlasts their connections, as their seats do, but is never stored.
#[derive(Default)]
pub(super) struct Neighbours(HashMap<PlayerId, IpAddr>);

impl Neighbours {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn address_of(&self, player: PlayerId) -> Option<IpAddr> {
        self.0.get(&player).copied()
    }

    /// Notes the address of a player who is about to sit, unless it has its share of the seats.
    pub(super) fn admit(
        &mut self,
        door: &Door,
        table: &Table,
        audience: &Audience,
        &Member { player, address, .. }: &Member,
    ) -> Result<(), Refusal> {
        let listing = table.listing();
        // A match starts when it is full, so its creator's class must be able to fill it.
        let is_own_match = listing.stage.is_some() && !table.is_standing();
        if !door.is_per_client() || table.is_private() || is_own_match {
            return Ok(());
        }
        let seats = listing.seats as usize;
        let share = seats.saturating_sub(door.limits().seats_left_for_others).max(SEATS_FOR_ANY_ADDRESS);
        if self.0.len() > 2 * table.size() {
            self.0.retain(|&player, _| table.seat_of(player).is_some());
        }
        // A roll call after a change of owner brings players who never sat down on this node.
        let address_of = |player| self.address_of(player).or_else(|| audience.address_of(player));
        let is_neighbour = |player| address_of(player).map(network_of) == Some(network_of(address));
        let held =
            || table.accounts().filter(|it| it.player() != player && is_neighbour(it.player())).count();
        if share < seats && table.size() >= share && table.seat_of(player).is_none() && held() >= share {
            let (code, others) =
                (table.code(), "and the rest are kept for others. A private table has no such limit");
            let why = format!(
                "Your address has {share} of the {seats} seats here, {others}. You can still watch {code}."
            );
            return Err(Refusal::new(Code::TableFull, why));
        }
        self.0.insert(player, address);
        Ok(())
    }
}

pub(super) fn refuse_lock(door: &Door, table: &Table, command: &Command) -> Result<(), Refusal> {
    let is_shared = table.is_standing() && door.is_per_client() && door.limits().seats_left_for_others > 0;
    if is_shared && matches!(command, Command::Lock { locked: true }) {
        return Err(Refusal::not_allowed("A standing table is open to all. Create your own to lock one."));
    }
    Ok(())
}
