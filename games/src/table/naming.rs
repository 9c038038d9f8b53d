//! Keeps the names at a table from being taken for each other.

use std::collections::BTreeSet;

use cardroom_protocol::{
    Event, Name, Person, PlayerId, Refusal, SeatNumber, did_you_mean, quoted, same_name,
};

use super::facts::Fact;
use super::{Game, Step, TableState};

const NAMESAKES_COUNTED: usize = 10;

/// Numbered places, such as seats, by what their names look like. Stored names may look alike, since that depends on Unicode's version.
#[derive(Debug, Default, PartialEq)]
pub(super) struct NameIndex(BTreeSet<(String, u32)>);

impl NameIndex {
    pub(super) fn insert(&mut self, name: &Name, place: u32) {
        self.0.extend(name.likenesses().map(|key| (key, place)));
    }

    pub(super) fn remove(&mut self, name: &Name, place: u32) {
        for key in name.likenesses() {
            self.0.remove(&(key, place));
        }
    }

    /// A place may come twice.
    pub(super) fn namesakes(&self, name: &Name) -> impl Iterator<Item = u32> {
        let under = |key: String| self.0.range((key.clone(), u32::MIN)..=(key, u32::MAX));
        name.likenesses().into_iter().flat_map(under).map(|&(_, place)| place)
    }
}

pub(super) fn rename(
    step: &mut Step,
    game: &dyn Game,
    player: PlayerId,
    wanted: &Name,
) -> Result<(), Refusal> {
    if let Some(seat) = step.table().seat_of(player) {
        rename_seat(step, game, seat, wanted)?;
    }
    step.note_connection(player, Some(wanted.clone()));
    Ok(())
}

fn rename_seat(step: &mut Step, game: &dyn Game, seat: SeatNumber, wanted: &Name) -> Result<(), Refusal> {
    let from = step.table().seat(seat).account.name.clone();
    let name = if from == *wanted { from.clone() } else { unique_name(step.table(), seat, wanted) };
    if name == from {
        return Ok(());
    }
    // A name could say what its owner may not.
    if let Some(why) = game.silence(Some(seat)) {
        return Err(Refusal::not_allowed(why));
    }
    if !may_change(game, &from, wanted) {
        return Err(Refusal::not_allowed(format!("Chat is off at this table, so here you stay {from}.")));
    }
    step.record(Fact::Renamed(seat, name.clone()));
    step.tell(Event::Renamed { seat, from, name });
    Ok(())
}

/// Where chat is off, new names would be a way round it. A guest can still take a first one.
pub(super) fn may_change(game: &dyn Game, from: &Name, to: &Name) -> bool {
    game.table_rules().chat || (from.is_guest() && !to.is_guest())
}

/// The wanted name, numbered if it looks like the name in another seat.
pub(super) fn unique_name(table: &TableState, own: SeatNumber, wanted: &Name) -> Name {
    numbered_from(wanted, own as usize)
        .find(|name| table.index.namesakes(name).all(|seat| seat == own))
        .expect("numbers do not run out")
}

/// The wanted name, and then the same with numbers. Thousands may share one, so past the first few they skip to `place`.
pub(super) fn numbered_from(wanted: &Name, place: usize) -> impl Iterator<Item = Name> {
    let numbers = (2..NAMESAKES_COUNTED).chain(NAMESAKES_COUNTED.max(place + 1)..);
    std::iter::once(wanted.clone()).chain(numbers.map(|number| wanted.numbered(number)))
}

/// The one of these people that was typed, by id or by name. `nobody` begins the refusal.
pub(crate) fn find<'a>(
    people: impl Iterator<Item = (PlayerId, &'a Name)> + Clone,
    typed: &str,
    nobody: &str,
) -> Result<Person, Refusal> {
    let wanted = typed.trim().to_lowercase();
    let by_id = people.clone().find(|(player, _)| player.to_string() == wanted);
    let by_name = || people.clone().find(|(_, name)| same_name(name.as_str(), typed));
    let (player, name) = by_id.or_else(by_name).ok_or_else(|| {
        let suggestion = did_you_mean(typed, people.clone().map(|(_, name)| name.as_str()));
        Refusal::bad_value(format!("{nobody} is {}.{suggestion}", quoted(typed)))
    })?;
    Ok(Person { player, name: name.clone() })
}
