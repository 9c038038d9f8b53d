//! Who is connected without a seat, each under a name that nobody else here has. None of it is stored.

use std::collections::BTreeMap;

use cardroom_protocol::{Name, Person, PlayerId};

use super::{NameIndex, SeatIndex, first_free_name};

#[derive(Default)]
pub(super) struct Watchers {
    /// Everyone who is connected, with the name that they go by, since anyone may lose their seat.
    connected: BTreeMap<PlayerId, Name>,
    by_arrival: BTreeMap<u32, Person>,
    arrival_of: BTreeMap<PlayerId, u32>,
    names: NameIndex,
    /// The highest number given to a watcher. The next search starts there, and not at the first of thousands of namesakes.
    highest_number: usize,
}

impl Watchers {
    /// This player is connected under this name, or with None, is not.
    pub(super) fn note_connection(&mut self, index: &SeatIndex, player: PlayerId, name: Option<Name>) {
        let before = match name.clone() {
            Some(name) => self.connected.insert(player, name),
            None => self.connected.remove(&player),
        };
        if before != name {
            self.relist(index, player);
        }
    }

    /// This player has a seat under this name, which a watcher who had it gives up.
    pub(super) fn make_way_for(&mut self, index: &SeatIndex, player: PlayerId, name: &Name) {
        self.unlist(player);
        if self.by_arrival.is_empty() {
            return;
        }
        let namesakes: Vec<_> = self.names.namesakes(name).map(|at| self.by_arrival[&at].player).collect();
        namesakes.into_iter().for_each(|namesake| self.relist(index, namesake));
    }

    /// Lists this player if they are connected and have no seat.
    pub(super) fn relist(&mut self, index: &SeatIndex, player: PlayerId) {
        self.unlist(player);
        let Some(wanted) = self.connected.get(&player).filter(|_| index.seat_of(player).is_none()) else {
            return;
        };
        let is_free =
            |name: &Name| index.names.namesakes(name).chain(self.names.namesakes(name)).next().is_none();
        let (name, number) = first_free_name(wanted, self.highest_number, is_free);
        self.highest_number = self.highest_number.max(number);
        let arrival = self.by_arrival.last_key_value().map_or(0, |(latest, _)| latest + 1);
        self.arrival_of.insert(player, arrival);
        self.names.insert(&name, arrival);
        self.by_arrival.insert(arrival, Person { player, name });
    }

    fn unlist(&mut self, player: PlayerId) {
        if let Some(arrival) = self.arrival_of.remove(&player)
            && let Some(gone) = self.by_arrival.remove(&arrival)
        {
            self.names.remove(&gone.name, arrival);
        }
    }

    pub(super) fn get(&self, player: PlayerId) -> Option<&Person> {
        self.by_arrival.get(self.arrival_of.get(&player)?)
    }

    pub(super) fn latest_first(&self) -> impl ExactSizeIterator<Item = (PlayerId, &Name)> + Clone {
        self.by_arrival.values().rev().map(|person| (person.player, &person.name))
    }

    pub(super) fn is_connected(&self, player: PlayerId) -> bool {
        self.connected.contains_key(&player)
    }

    pub(super) fn everyone_connected(&self) -> Vec<PlayerId> {
        self.connected.keys().copied().collect()
    }
}
