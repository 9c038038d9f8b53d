//! Carries out an order, by asking the tables and the store.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::{Code, Refusal, TableCode, quoted, same_name};
use futures_util::{FutureExt, StreamExt, stream};

use super::{Imposing, Lifting, LoadedTables, Order, Outcome, Report, Who};
use crate::limits::{Penalty, Sanction, Target};
use crate::services::{Lobby, Result, SanctionService};
use crate::table::{Inspection, PeopleFilter, Person, TableRegistry, TableRequest, no_such_table};
use crate::text::counted;

const ANSWER_WITHIN: Duration = Duration::from_secs(5);
const TABLES_ASKED_AT_ONCE: usize = 32;
const LONGEST_TERM: Duration = Duration::from_secs(36_525 * 24 * 60 * 60);

pub(crate) struct Admin {
    pub tables: TableRegistry,
    pub loaded: Arc<LoadedTables>,
    pub lobby: Arc<Lobby>,
    pub sanctions: Arc<SanctionService>,
}

/// One order in hand, and whatever it could not do.
struct Execution<'a> {
    admin: &'a Admin,
    warnings: Vec<String>,
}

impl Admin {
    pub(crate) async fn carry_out(&self, order: Order) -> Result<Outcome> {
        let mut execution = Execution { admin: self, warnings: Vec::new() };
        let report = match order {
            Order::Tables => Report::Tables(execution.inspect(None, PeopleFilter::Nobody).await?),
            Order::Players { table } => Report::Players(execution.find(table, PeopleFilter::Everyone).await?),
            Order::Bans => Report::Bans(self.in_force().await?),
            Order::Kick(who) => Report::Done(execution.kick(who).await?),
            Order::Mute(imposing) => Report::Done(execution.impose(Penalty::Mute, imposing).await?),
            Order::Ban(imposing) => Report::Done(execution.impose(Penalty::Ban, imposing).await?),
            Order::Unmute(lifting) => Report::Done(self.lift(Penalty::Mute, lifting).await?),
            Order::Unban(lifting) => Report::Done(self.lift(Penalty::Ban, lifting).await?),
            Order::Close { table } => {
                self.tables.call(self.stored(table).await?, TableRequest::Close, ANSWER_WITHIN).await?;
                Report::Done(format!("{table} is closed. Its banks and history are kept."))
            }
            Order::Reopen { table } => {
                self.tables.call(self.stored(table).await?, TableRequest::Reopen, ANSWER_WITHIN).await?;
                Report::Done(format!("{table} is open."))
            }
        };
        if let Report::Done(what) = &report {
            tracing::info!(what, "the operator gave an order");
        }
        Ok(Outcome { report, warnings: execution.warnings })
    }

    async fn stored(&self, table: TableCode) -> Result<TableCode> {
        self.lobby.has(table).await?.then_some(table).ok_or_else(|| no_such_table(table))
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

impl Execution<'_> {
    /// One table, or all that are in use or in the lobby.
    async fn inspect(&mut self, table: Option<TableCode>, filter: PeopleFilter) -> Result<Vec<Inspection>> {
        let admin = self.admin;
        let tables = match table {
            Some(table) => BTreeSet::from([admin.stored(table).await?]),
            None => self.all_tables().await?,
        };
        let inspect = |table| {
            let inspect = |returns| TableRequest::Inspect(Box::new(filter.clone()), returns);
            admin.tables.call(table, inspect, ANSWER_WITHIN).map(move |answer| (table, answer))
        };
        let (mut answers, mut found) =
            (stream::iter(tables).map(inspect).buffered(TABLES_ASKED_AT_ONCE), Vec::new());
        while let Some((table, answer)) = answers.next().await {
            match answer {
                Ok(inspection) => found.push(inspection),
                Err(why) => self.warnings.push(format!("{table} is left out: {why}")),
            }
        }
        Ok(found)
    }

    async fn all_tables(&mut self) -> Result<BTreeSet<TableCode>> {
        let (mut tables, silent) = self.admin.loaded.on_all_nodes().await;
        self.warnings
            .extend(silent.iter().map(|node| format!("Node {node} did not say which tables it has.")));
        let mut after = None;
        loop {
            let page = self.admin.lobby.page(after).await?;
            tables.extend(page.tables.iter().map(|listing| listing.table));
            after = page.next;
            if after.is_none() {
                return Ok(tables);
            }
        }
    }

    async fn find(&mut self, table: Option<TableCode>, filter: PeopleFilter) -> Result<Vec<Person>> {
        let inspections = self.inspect(table, filter).await?;
        for it in inspections.iter().filter(|it| it.unlisted > 0) {
            self.warnings.push(format!("{} more at {} are left out.", it.unlisted, it.listing.table));
        }
        Ok(inspections.into_iter().flat_map(|inspection| inspection.people).collect())
    }

    /// Whom the operator means, by what name, and where they are.
    async fn identify(&mut self, Who { who, table }: Who) -> Result<(Target, Option<String>, Vec<Person>)> {
        let named = self.find(table, PeopleFilter::Named(who.clone())).await?;
        let players: BTreeMap<_, _> = named.iter().map(|it| (it.player, it.table)).collect();
        let places: Vec<_> = players.iter().map(|(player, table)| format!("{player} at {table}")).collect();
        let (said, places) = (quoted(&who), places.join(", or "));
        let target = match (who.parse(), players.first_key_value()) {
            (Ok(target), None) => Ok(target),
            // A player may call themselves 0.0.0.0/0.
            (Ok(_), Some(_)) => Err(format!(
                "{said} is also the name of {places}. Give that id, or write the address another way."
            )),
            _ if !self.warnings.is_empty() => {
                Err(format!("{} So {said} is in doubt. Give the id.", self.warnings.join(" ")))
            }
            (_, Some((&player, _))) if players.len() == 1 => Ok(Target::Player(player)),
            (_, Some(_)) => Err(format!("{said} could be {places}. Give the id.")),
            (_, None) => Err(format!(
                "{said} is no address, id, or name of a player at a table. See: cardroom admin players"
            )),
        };
        let target = target.map_err(Refusal::bad_value)?;
        self.warnings.clear();
        let people = self.find(table, PeopleFilter::Target(target)).await?;
        let name =
            people.first().filter(|_| matches!(target, Target::Player(_))).map(|it| it.name.to_string());
        Ok((target, name, people))
    }

    /// Returns from how many tables.
    async fn remove(&mut self, people: &[Person]) -> u64 {
        let mut tables = BTreeSet::new();
        for (table, player) in BTreeSet::from_iter(people.iter().map(|it| (it.table, it.player))) {
            let remove = |done| TableRequest::Remove(player, done);
            match self.admin.tables.call(table, remove, ANSWER_WITHIN).await {
                Ok(()) => drop(tables.insert(table)),
                Err(why) => self.warnings.push(format!("{player} may still be at {table}: {why}")),
            }
        }
        tables.len() as u64
    }

    async fn kick(&mut self, who: Who) -> Result<String> {
        let (target, name, people) = self.identify(who).await?;
        match (self.remove(&people).await, label(target, name.as_deref())) {
            (0, label) if self.warnings.is_empty() => {
                Err(Refusal::bad_value(format!("{label} is at no table. See: cardroom admin players")))
            }
            (0, _) => Err(Refusal::new(Code::Unavailable, self.warnings.join(" "))),
            (tables, label) => Ok(format!("{label} is removed from {}.", counted(tables, "table"))),
        }
    }

    async fn impose(&mut self, penalty: Penalty, Imposing { who, term }: Imposing) -> Result<String> {
        let (target, name, people) = self.identify(who).await?;
        let now = self.admin.lobby.clock.wall_time();
        let until = term.map(|term| now + term.min(LONGEST_TERM));
        let sanction = Sanction { penalty, target, name, until };
        let (label, term) = (label(target, sanction.name.as_deref()), sanction.term(now));
        self.admin.sanctions.store.save_sanction(sanction, now).await?;
        self.admin.sanctions.reload_everywhere().await?;
        if penalty == Penalty::Ban {
            self.remove(&people).await;
        }
        if people.is_empty() {
            self.warnings.push(format!("No table has {label} just now. Check that it is the one you meant."));
        }
        Ok(format!("{label} is {}{term}.", penalty.participle()))
    }
}
