//! What a table tells the server's operator about who is there.

use std::collections::BTreeMap;
use std::net::IpAddr;

use cardroom_games::Table;
use cardroom_protocol::{Listing, Name, PlayerId, SeatNumber, TableCode};
use serde::{Deserialize, Serialize};

use super::Context;
use crate::limits::Target;

/// Keeps an answer small enough to cross between nodes.
pub(crate) const MOST_PEOPLE_LISTED: usize = 200;

/// Whom an inspection lists.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum PeopleFilter {
    Nobody,
    Everyone,
    Named(String),
    Target(Target),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Inspection {
    #[serde(flatten)]
    pub listing: Listing,
    pub private: bool,
    pub closed: bool,
    pub connections: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub people: Vec<Person>,
    /// How many more match the filter.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub unlisted: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Person {
    pub table: TableCode,
    pub player: PlayerId,
    pub name: Name,
    /// None for a watcher.
    pub seat: Option<SeatNumber>,
    pub connected: bool,
    pub address: Option<IpAddr>,
}

impl PeopleFilter {
    pub(crate) fn includes(&self, player: PlayerId, name: &Name, address: Option<IpAddr>) -> bool {
        match self {
            Self::Nobody => false,
            Self::Everyone => true,
            Self::Named(typed) => cardroom_protocol::same_name(typed, name.as_str()),
            Self::Target(target) => target.covers(Some(player), address),
        }
    }
}

pub(super) fn inspect(table: &Table, cx: &Context, filter: &PeopleFilter) -> Inspection {
    let connected = cx.subscribers.values().map(|viewer| {
        let seat = table.seat_of(viewer.player);
        let (seat, name) = seat.map_or((None, viewer.name.clone()), |seat| (Some(seat.seat), seat.name));
        Person {
            table: cx.id,
            player: viewer.player,
            name,
            seat,
            connected: true,
            address: Some(viewer.address),
        }
    });
    let seats = table.accounts().filter_map(|account| table.seat_of(account.player()));
    let away = seats.filter(|seat| seat.away).map(|seat| {
        let (player, address) = (seat.player, cx.resources.seat_quota.address_of(seat.player));
        Person { table: cx.id, player, name: seat.name, seat: Some(seat.seat), connected: false, address }
    });
    let in_order = |it: Person| ((it.seat.is_none(), it.seat, it.player, it.address), it);
    let found: BTreeMap<_, _> = connected
        .chain(away)
        .filter(|it| filter.includes(it.player, &it.name, it.address))
        .map(in_order)
        .collect();
    Inspection {
        listing: table.listing(),
        private: table.is_private(),
        closed: table.closure().is_some(),
        connections: cx.subscribers.iter().len(),
        unlisted: found.len().saturating_sub(MOST_PEOPLE_LISTED),
        people: found.into_values().take(MOST_PEOPLE_LISTED).collect(),
    }
}
