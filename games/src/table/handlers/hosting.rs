//! Who the host is, how much of the role is theirs, what they may set, and what they are shown.

use cardroom_protocol::{Event, Name, Person, PlayerId, You};

use super::{Result, refuse};
use crate::table::{Fact, Game, Step, TableState};

const MOST_LISTED: usize = 20;
/// Of names in one list, so that an update stays under its size whatever script they are in.
const MOST_BYTES_LISTED: usize = 800;

/// For what anyone who acts as host may do.
pub(crate) fn require_host_or_stand_in(table: &TableState, player: PlayerId, purpose: &str) -> Result {
    if table.assignment.is_some() {
        return refuse(format!("A tournament's table has no host, so nobody can {purpose} here."));
    }
    if table.host() == Some(player) { Ok(()) } else { refuse(format!("Only the host can {purpose}.")) }
}

pub(crate) fn require_host(table: &TableState, player: PlayerId, purpose: &str) -> Result {
    require_host_or_stand_in(table, player, purpose)?;
    if is_stand_in(table, player) {
        return refuse(format!(
            "Only the table's creator can {purpose}. While they are away you can start play and seat bots."
        ));
    }
    Ok(())
}

fn is_stand_in(table: &TableState, host: PlayerId) -> bool {
    table.creator.is_some_and(|creator| creator != host)
}

pub(crate) fn lock(step: &mut Step, player: PlayerId, locked: bool) -> Result {
    require_host(step.table(), player, "lock or unlock the table")?;
    set_lock(step, locked);
    Ok(())
}

/// Otherwise the last player to leave a standing table could shut everyone out of it for good.
pub(crate) fn unlock_if_deserted(step: &mut Step) {
    let table = step.table();
    if table.locked && table.creator.is_none() && table.present() == 0 {
        set_lock(step, false);
    }
}

fn set_lock(step: &mut Step, locked: bool) {
    if step.table().locked != locked {
        step.record(Fact::Locked(locked));
        step.tell(Event::Locked { locked });
    }
}

/// Everyone at the table reads its name, so it changes only when the host could have said as much in chat.
pub(crate) fn name_table(step: &mut Step, game: &dyn Game, host: PlayerId, typed: Option<&str>) -> Result {
    let table = step.table();
    if table.is_standing() {
        return refuse("A standing table goes by its code. Create your own to name one.");
    }
    require_host(table, host, "name the table")?;
    let name = typed.map(str::parse).transpose()?;
    if name == table.name {
        return Ok(());
    }
    if table.name.is_some() && !game.table_rules().chat {
        return refuse("Chat is off at this table, so it keeps the name that it has.");
    }
    if let Some(why) = table.seat_kept_for(host).and_then(|seat| game.silence(Some(seat))) {
        return refuse(why);
    }
    step.record(Fact::Named(name.clone()));
    step.tell(Event::TableNamed { name });
    Ok(())
}

pub(crate) fn offer(table: &TableState, game: &dyn Game, player: PlayerId, you: &mut You) {
    you.host = table.host() == Some(player);
    you.stand_in = you.host && is_stand_in(table, player);
    if table.creator == Some(player) {
        let (count, latest) = watchers(table, game);
        (you.watching, you.watchers) = ((count > 0).then_some(count), latest);
        you.kicked = first_few(table.kicked.iter().rev().map(|it| (it.player, &it.name)));
    }
}

/// How many watch besides the creator, and the latest of them. A standing table has nobody to show them to.
pub(crate) fn watchers(table: &TableState, game: &dyn Game) -> (u32, Vec<Person>) {
    let Some(creator) = table.creator else { return Default::default() };
    let all = table.watchers.latest_first();
    let others = all.len() - usize::from(table.watchers.get(creator).is_some());
    // A name could tell a host who is playing what its owner may not say.
    let is_shielded = game.silence(None).is_some()
        && table.seat_of(creator).is_some_and(|seat| game.silence(Some(seat)).is_none());
    let named = if is_shielded { Vec::new() } else { first_few(all.filter(|it| it.0 != creator)) };
    (others as u32, named)
}

fn first_few<'a>(people: impl Iterator<Item = (PlayerId, &'a Name)>) -> Vec<Person> {
    let mut bytes = 0;
    let fits = |(_, name): &(_, &Name)| {
        bytes += name.as_str().len();
        bytes <= MOST_BYTES_LISTED
    };
    let listed = people.take(MOST_LISTED).take_while(fits);
    listed.map(|(player, name)| Person { player, name: name.clone() }).collect()
}
