//! Carries out an order, by asking the tables, the clubs and the store.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::{Code, Name, Refusal, quoted, same_name};
use tokio::time::timeout;

use super::search::{ANSWER_WITHIN, Found, Place, Search};
use super::{Imposing, Lifting, LoadedActors, Monitor, Order, Outcome, Report, Who};
use crate::club::{ClubRegistry, ClubRequest};
use crate::limits::{Penalty, Sanction, Target};
use crate::services::{Backups, Eraser, Exporter, Lobby, Result, SanctionService};
use crate::store::BackupKind;
use crate::table::{PeopleFilter, TableRegistry, TableRequest};
use crate::text::counted;

const ERASURE_AWAITED: Duration = Duration::from_secs(45);
const LONGEST_TERM: Duration = Duration::from_secs(36_525 * 24 * 60 * 60);

pub(crate) struct Admin {
    pub tables: TableRegistry,
    pub clubs: ClubRegistry,
    pub loaded: Arc<LoadedActors>,
    pub lobby: Arc<Lobby>,
    pub sanctions: Arc<SanctionService>,
    pub monitor: Arc<Monitor>,
    /// None with PostgreSQL.
    pub backups: Option<Arc<Backups>>,
    pub eraser: Arc<Eraser>,
    pub exporter: Arc<Exporter>,
}

impl Admin {
    pub(crate) async fn carry_out(&self, order: Order) -> Result<Outcome> {
        let (mut search, mut members) = (Search { admin: self, warnings: Vec::new() }, Vec::new());
        let report = match order {
            Order::Status { over } => Report::Status(self.monitor.status(over).await),
            Order::Backups => Report::Backups(self.backups()?.report().await?),
            Order::Backup => {
                Report::Done(format!("Wrote {}.", self.backups()?.take(BackupKind::Manual).await?.display()))
            }
            Order::Export { player } => {
                let export = self.exporter.export(self.eraser.archive.identify(&player).await?, None).await?;
                Report::Export(export.get().parse().expect("an export is JSON"))
            }
            Order::Forget { player, yes } => {
                Report::Done(self.forget(&player, yes, &mut search.warnings).await?)
            }
            Order::Tables => Report::Tables(search.tables_with_closed().await?),
            Order::Clubs => Report::Clubs(search.clubs_with_closed().await?),
            Order::Players { table } => {
                let found = search.people(table, PeopleFilter::Everyone).await?;
                members = found.in_clubs;
                Report::Players(found.at_tables)
            }
            Order::Bans => Report::Bans(self.in_force().await?),
            Order::Kick(who) => Report::Done(self.kick(&mut search, who).await?),
            Order::Mute(imposing) => Report::Done(self.impose(&mut search, Penalty::Mute, imposing).await?),
            Order::Ban(imposing) => Report::Done(self.impose(&mut search, Penalty::Ban, imposing).await?),
            Order::Unmute(lifting) => Report::Done(self.lift(Penalty::Mute, lifting).await?),
            Order::Unban(lifting) => Report::Done(self.lift(Penalty::Ban, lifting).await?),
            Order::Close { table } => Report::Done(self.close(search.place(table).await?).await?),
            Order::Reopen { table } => {
                self.reopen(search.place(table).await?).await?;
                Report::Done(format!("{table} is open."))
            }
        };
        if let Report::Done(what) = &report {
            tracing::info!(what, "the operator gave an order");
        }
        Ok(Outcome { report, members, warnings: search.warnings })
    }

    fn backups(&self) -> Result<&Arc<Backups>> {
        self.backups.as_ref().ok_or_else(|| {
            Refusal::bad_value("This server's store is in PostgreSQL. Back that up with pg_dump.")
        })
    }

    /// What it returns is logged, so it has no name in it.
    async fn forget(&self, typed: &str, is_confirmed: bool, warnings: &mut Vec<String>) -> Result<String> {
        let archive = &self.eraser.archive;
        let player = archive.identify(typed).await?;
        let name = archive.0.name_of(player).await?;
        if name.is_none() && archive.places_of(player).await?.is_empty() {
            return Err(Refusal::bad_value(format!("Nothing is stored on {player}.")));
        }
        if !is_confirmed {
            let label = label(Target::Player(player), name.as_ref().map(Name::as_str));
            return Err(Refusal::bad_value(format!(
                "That would delete {label} for good. To do it, add --yes."
            )));
        }
        let Ok(erased) = timeout(ERASURE_AWAITED, self.eraser.begin(player).await?).await else {
            return Ok(format!(
                "{player} is signed out, and is still being deleted. The log will say when that is done."
            ));
        };
        let unfinished = |why| {
            format!(
                "{player} is signed out, but not wholly deleted yet: {why} The server tries again every hour."
            )
        };
        if !erased
            .expect("a deletion does not panic")
            .map_err(|why| Refusal::new(Code::Unavailable, unfinished(why)))?
        {
            warnings.push("The store's free space keeps traces of them until the server next starts.".into());
        }
        Ok(format!(
            "{player} is forgotten. Backups from before now still hold their data, and restoring one brings it back."
        ))
    }

    async fn close(&self, place: Place) -> Result<String> {
        Ok(match place {
            Place::Table(table) => {
                self.tables.call(table, TableRequest::Close, ANSWER_WITHIN).await?;
                format!("{table} is closed. Its banks and history are kept.")
            }
            Place::Club(club) => {
                self.clubs.call(club, |done| ClubRequest::Close(true, done), ANSWER_WITHIN).await?;
                format!(
                    "{club} is closed, and any tournament is cancelled. Its members and results are kept."
                )
            }
        })
    }

    async fn reopen(&self, place: Place) -> Result<()> {
        match place {
            Place::Table(table) => self.tables.call(table, TableRequest::Reopen, ANSWER_WITHIN).await,
            Place::Club(club) => {
                self.clubs.call(club, |done| ClubRequest::Close(false, done), ANSWER_WITHIN).await
            }
        }
    }

    /// Returns from how many tables, and from how many clubs.
    async fn remove(&self, found: &Found, warnings: &mut Vec<String>) -> [u64; 2] {
        let (mut tables, mut clubs) = (BTreeSet::new(), BTreeSet::new());
        // Clubs come first, or one could send them to another table meanwhile.
        let present = found.in_clubs.iter().filter(|it| it.row.present);
        for (club, player) in BTreeSet::from_iter(present.map(|it| (it.club, it.row.player))) {
            match self.clubs.call(club, |done| ClubRequest::Kick(player, done), ANSWER_WITHIN).await {
                Ok(()) => drop(clubs.insert(club)),
                Err(why) => warnings.push(format!("{player} may still be in {club}: {why}")),
            }
        }
        for (table, player) in BTreeSet::from_iter(found.at_tables.iter().map(|it| (it.table, it.player))) {
            match self.tables.call(table, |done| TableRequest::Remove(player, done), ANSWER_WITHIN).await {
                Ok(()) => drop(tables.insert(table)),
                Err(why) => warnings.push(format!("{player} may still be at {table}: {why}")),
            }
        }
        [tables, clubs].map(|codes| codes.len() as u64)
    }

    async fn kick(&self, search: &mut Search<'_>, who: Who) -> Result<String> {
        let (target, name, found) = search.identify(who).await?;
        let label = label(target, name.as_deref());
        let places = match self.remove(&found, &mut search.warnings).await {
            [0, 0] if search.warnings.is_empty() => {
                let why =
                    format!("{label} is at no table, and present in no club. See: cardroom admin players");
                return Err(Refusal::bad_value(why));
            }
            [0, 0] => return Err(Refusal::new(Code::Unavailable, search.warnings.join(" "))),
            [tables, 0] => counted(tables, "table"),
            [0, clubs] => counted(clubs, "club"),
            [tables, clubs] => format!("{} and {}", counted(tables, "table"), counted(clubs, "club")),
        };
        Ok(format!("{label} is removed from {places}."))
    }

    async fn impose(
        &self,
        search: &mut Search<'_>,
        penalty: Penalty,
        Imposing { who, term }: Imposing,
    ) -> Result<String> {
        let (target, name, found) = search.identify(who).await?;
        let now = self.lobby.clock.wall_time();
        let until = term.map(|term| now + term.min(LONGEST_TERM));
        let sanction = Sanction { penalty, target, name, until };
        let (label, term) = (label(target, sanction.name.as_deref()), sanction.term(now));
        self.sanctions.store.save_sanction(sanction, now).await?;
        self.sanctions.reload_everywhere().await?;
        if penalty == Penalty::Ban {
            self.remove(&found, &mut search.warnings).await;
        }
        if found.all().next().is_none() {
            search
                .warnings
                .push(format!("No table or club has {label} just now. Check that it is the one you meant."));
        }
        Ok(format!("{label} is {}{term}.", penalty.participle()))
    }

    async fn in_force(&self) -> Result<Vec<Sanction>> {
        let now = self.lobby.clock.wall_time();
        Ok(self.sanctions.store.sanctions().await?.into_iter().filter(|it| it.is_in_force(now)).collect())
    }

    async fn lift(&self, penalty: Penalty, Lifting { who }: Lifting) -> Result<String> {
        let is_named = |name: &String| same_name(name, &who);
        let is_meant = |it: &Sanction| who.parse() == Ok(it.target) || it.name.as_ref().is_some_and(is_named);
        let mut meant = self.in_force().await?;
        meant.retain(|it| it.penalty == penalty && is_meant(it));
        let done = penalty.participle();
        let [sanction] = &meant[..] else {
            let why = if meant.is_empty() { "is not" } else { "is the name of several who are" };
            let said = quoted(&who);
            return Err(Refusal::bad_value(format!("{said} {why} {done}. See: cardroom admin bans")));
        };
        self.sanctions.store.lift_sanction(penalty, sanction.target).await?;
        self.sanctions.reload_everywhere().await?;
        Ok(format!("{} is no longer {done}.", label(sanction.target, sanction.name.as_deref())))
    }
}

fn label(target: Target, name: Option<&str>) -> String {
    name.map_or(target.to_string(), |name| format!("{name} ({target})"))
}
