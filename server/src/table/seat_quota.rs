//! Keeps one address from having a public table to itself.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use cardroom_games::{Account, Table};
use cardroom_protocol::{Code, Command, PlayerId, Refusal};
use sha2::{Digest, Sha256};

use super::{Viewer, Viewers};
use crate::limits::{Limiter, network_of};

/// So that two people on one network can always play each other.
const SEATS_FOR_ANY_ADDRESS: usize = 2;

/// Where each player sat down from. It outlasts their connections, as their seats do. Only `origin_of` it is stored.
pub(super) struct SeatQuota {
    addresses: HashMap<PlayerId, IpAddr>,
    limiter: Arc<Limiter>,
}

impl SeatQuota {
    pub(super) fn new(limiter: Arc<Limiter>) -> Self {
        Self { addresses: HashMap::new(), limiter }
    }

    pub(super) fn knows_anyone(&self) -> bool {
        !self.addresses.is_empty()
    }

    pub(super) fn address_of(&self, player: PlayerId) -> Option<IpAddr> {
        self.addresses.get(&player).copied()
    }

    /// Notes the address of a player who is about to sit, unless it has its share of the seats.
    pub(super) fn admit(
        &mut self,
        table: &Table,
        viewers: &Viewers,
        &Viewer { player, address, .. }: &Viewer,
    ) -> Result<(), Refusal> {
        let listing = table.listing();
        // A match starts when it is full, so its creator's class must be able to fill it.
        let is_own_match = listing.stage.is_some() && !table.is_standing();
        if !self.limiter.is_per_client() || table.is_private() || is_own_match {
            return Ok(());
        }
        let seats = listing.seats as usize;
        let share =
            seats.saturating_sub(self.limiter.limits().seats_left_for_others).max(SEATS_FOR_ANY_ADDRESS);
        if self.addresses.len() > 2 * table.size() {
            self.addresses.retain(|&player, _| table.seat_of(player).is_some());
        }
        let address_of =
            |player| self.address_of(player).or_else(|| Some(viewers.of_player(player)?.address));
        // A seat that an older version stored has no origin.
        let origin = |seat: &Account| seat.origin().or_else(|| origin_of(table, address_of(seat.player())?));
        let held = || {
            let own = origin_of(table, address);
            table.accounts().filter(|seat| seat.player() != player && origin(seat) == own).count()
        };
        if share < seats && table.size() >= share && table.seat_of(player).is_none() && held() >= share {
            let (code, others) =
                (table.code(), "and the rest are kept for others. A private table has no such limit");
            let why = format!(
                "Your address has {share} of the {seats} seats here, {others}. You can still watch {code}."
            );
            return Err(Refusal::new(Code::TableFull, why));
        }
        self.addresses.insert(player, address);
        Ok(())
    }

    pub(super) fn refuse_lock(&self, table: &Table, command: &Command) -> Result<(), Refusal> {
        let is_shared = table.is_standing()
            && self.limiter.is_per_client()
            && self.limiter.limits().seats_left_for_others > 0;
        if is_shared && matches!(command, Command::Lock { locked: true }) {
            return Err(Refusal::not_allowed(
                "A standing table is open to all. Create your own to lock one.",
            ));
        }
        Ok(())
    }
}

/// Tells networks apart at one public table. It is too short to give an address away.
pub(super) fn origin_of(table: &Table, address: IpAddr) -> Option<u16> {
    (!table.is_private()).then(|| {
        let hash = Sha256::digest(format!("{} {}", table.code(), network_of(address)));
        u16::from_be_bytes([hash[0], hash[1]])
    })
}
