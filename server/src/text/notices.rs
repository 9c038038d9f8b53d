//! What an update tells its reader with no event: who is watching, and that the server went back to a backup.

use std::collections::BTreeSet;

use cardroom_protocol::{Chips, Person, PlayerId, Update, Voided};

use super::listed;

/// What the reader has been told.
#[derive(Default)]
pub(super) struct Notices {
    watchers: Vec<Person>,
    kicked: BTreeSet<PlayerId>,
    voided: Option<Voided>,
}

impl Notices {
    pub(super) fn news(&mut self, update: &Update) -> Vec<String> {
        let (you, mut unlisted) = (&update.you, 0);
        let mut lines = Vec::from_iter(you.voided.filter(|_| you.voided != self.voided).map(voided));
        // An arrival or a look tells it all.
        if update.about.is_some() {
            *self = Self::default();
            unlisted = (you.watching.unwrap_or(0) as usize).saturating_sub(you.watchers.len());
        }
        lines.extend(self.new_watchers(you.watchers.clone(), unlisted));
        for Person { name, .. } in you.kicked.iter().filter(|it| !self.kicked.contains(&it.player)) {
            lines.push(format!("{name} is kept out. To undo that: unkick {name}"));
        }
        (self.kicked, self.voided) = (you.kicked.iter().map(|kicked| kicked.player).collect(), you.voided);
        lines
    }

    pub(super) fn new_watchers(&mut self, watchers: Vec<Person>, unlisted: usize) -> Option<String> {
        let known = std::mem::replace(&mut self.watchers, watchers);
        let new = self.watchers.iter().filter(|watcher| !known.contains(watcher));
        let mut names: Vec<_> = new.map(|watcher| watcher.name.to_string()).collect();
        let more = if names.is_empty() { "" } else { " more" };
        names.extend((unlisted > 0).then(|| format!("{unlisted}{more}")));
        (!names.is_empty()).then(|| format!("Watching: {}.", listed(names, "and")))
    }
}

fn voided(Voided { round, returned }: Voided) -> String {
    let stake = (returned > Chips::ZERO).then(|| format!(" Your stake of {returned} is returned."));
    let stake = stake.unwrap_or_default();
    format!("The server was restored from a backup, so round {round} does not count.{stake}")
}
