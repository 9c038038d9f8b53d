//! Finds tables, clubs and the people in them for one order, and notes whatever it could not reach.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use cardroom_games::{Club, Table};
use cardroom_protocol::{ClubCode, Code, Name, PlayerId, Refusal, TableCode, quoted};
use futures_util::{FutureExt, StreamExt, stream};

use super::loaded_actors::ActorKind;
use super::{Admin, Who};
use crate::actor::{Actor, Registry};
use crate::club::{ClubInspection, ClubRequest, Member, MemberFilter};
use crate::ids::ActorId;
use crate::limits::Target;
use crate::outbox::{ReplyType, Returns};
use crate::services::Result;
use crate::table::{Inspection, PeopleFilter, Person, TableRequest};

pub(super) const ANSWER_WITHIN: Duration = Duration::from_secs(5);
const ASKED_AT_ONCE: usize = 32;

/// What a code stands for.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Table(TableCode),
    Club(ClubCode),
}

#[derive(Default)]
pub(super) struct Found {
    pub at_tables: Vec<Person>,
    pub in_clubs: Vec<Member>,
}

impl Found {
    /// With the table or club of each.
    pub(super) fn all(&self) -> impl Iterator<Item = (PlayerId, &Name, ActorId)> {
        let members = self.in_clubs.iter().map(|it| (it.row.player, &it.row.name, it.club));
        self.at_tables.iter().map(|it| (it.player, &it.name, it.table)).chain(members)
    }
}

pub(super) struct Search<'a> {
    pub admin: &'a Admin,
    pub warnings: Vec<String>,
}

impl Search<'_> {
    pub(super) async fn place(&self, code: ActorId) -> Result<Place> {
        let lobby = &self.admin.lobby;
        if lobby.has(code).await? {
            return Ok(Place::Table(code));
        }
        let unknown =
            || Refusal::new(Code::NoTable, format!("There is no table or club {code}. Check the code."));
        lobby.clubs.has_club(code).await?.then_some(Place::Club(code)).ok_or_else(unknown)
    }

    async fn ask_each<A: Actor, T: ReplyType>(
        &mut self,
        actors: &Arc<Registry<A>>,
        codes: BTreeSet<ActorId>,
        request: impl Fn(Returns<T>) -> A::Request,
    ) -> Vec<T> {
        let ask = |code| actors.call(code, &request, ANSWER_WITHIN).map(move |answer| (code, answer));
        let (mut answers, mut found) = (stream::iter(codes).map(ask).buffered(ASKED_AT_ONCE), Vec::new());
        while let Some((code, answer)) = answers.next().await {
            match answer {
                Ok(answer) => found.push(answer),
                Err(why) => self.warnings.push(format!("{code} is left out: {why}")),
            }
        }
        found
    }

    async fn loaded(&mut self, kind: ActorKind, plural: &str) -> BTreeSet<ActorId> {
        let (codes, silent) = self.admin.loaded.on_all_nodes(kind).await;
        self.warnings
            .extend(silent.iter().map(|node| format!("Node {node} did not say which {plural} it has.")));
        codes
    }

    async fn all_tables(&mut self) -> Result<BTreeSet<TableCode>> {
        let (mut tables, mut after) = (self.loaded(ActorKind::Table, "tables").await, None);
        loop {
            let page = self.admin.lobby.page(after).await?;
            tables.extend(page.tables.iter().map(|listing| listing.table));
            after = page.next;
            if after.is_none() {
                return Ok(tables);
            }
        }
    }

    /// Whatever closes a table or a club also takes a snapshot.
    async fn closed(&self, text: &str) -> Result<BTreeSet<ActorId>> {
        Ok(self.admin.eraser.archive.snapshots_with(text).await?.iter().map(|place| place.code).collect())
    }

    pub(super) async fn tables_with_closed(&mut self) -> Result<Vec<Inspection>> {
        let tables = &self.all_tables().await? | &self.closed(Table::CLOSED_IN_SNAPSHOT).await?;
        Ok(self.inspect_tables(tables, &PeopleFilter::Nobody).await)
    }

    pub(super) async fn clubs_with_closed(&mut self) -> Result<Vec<ClubInspection>> {
        let clubs =
            &self.loaded(ActorKind::Club, "clubs").await | &self.closed(Club::CLOSED_IN_SNAPSHOT).await?;
        Ok(self.inspect_clubs(clubs, MemberFilter { people: PeopleFilter::Nobody, with_absent: false }).await)
    }

    async fn inspect_tables(
        &mut self,
        tables: BTreeSet<TableCode>,
        people: &PeopleFilter,
    ) -> Vec<Inspection> {
        self.ask_each(&self.admin.tables, tables, |returns| {
            TableRequest::Inspect(Box::new(people.clone()), returns)
        })
        .await
    }

    async fn inspect_clubs(
        &mut self,
        clubs: BTreeSet<ClubCode>,
        filter: MemberFilter,
    ) -> Vec<ClubInspection> {
        let filter = || Box::new(MemberFilter { people: filter.people.clone(), ..filter });
        self.ask_each(&self.admin.clubs, clubs, |returns| ClubRequest::Inspect(filter(), returns)).await
    }

    /// One, or all that are in use or in the lobby.
    async fn tables(&mut self, only: Option<TableCode>, people: &PeopleFilter) -> Result<Vec<Inspection>> {
        let tables = match only {
            Some(table) => [table].into(),
            None => self.all_tables().await?,
        };
        Ok(self.inspect_tables(tables, people).await)
    }

    /// One, or all that are in use. Only in the one are absent members found: among all, few names would be unique.
    async fn clubs(&mut self, only: Option<ClubCode>, people: &PeopleFilter) -> Vec<ClubInspection> {
        let clubs = match only {
            Some(club) => [club].into(),
            None => self.loaded(ActorKind::Club, "clubs").await,
        };
        self.inspect_clubs(clubs, MemberFilter { people: people.clone(), with_absent: only.is_some() }).await
    }

    /// At one table, in one club, or anywhere.
    pub(super) async fn people(&mut self, only: Option<ActorId>, filter: PeopleFilter) -> Result<Found> {
        let (tables, clubs) = match only {
            None => (self.tables(None, &filter).await?, self.clubs(None, &filter).await),
            Some(code) => match self.place(code).await? {
                Place::Table(table) => (self.tables(Some(table), &filter).await?, Vec::new()),
                Place::Club(club) => (Vec::new(), self.clubs(Some(club), &filter).await),
            },
        };
        let at_tables = tables.iter().filter(|it| it.unlisted > 0).map(|it| (it.unlisted, it.listing.table));
        let unlisted = at_tables.chain(clubs.iter().filter_map(|it| Some((it.unlisted?, it.club))));
        self.warnings.extend(unlisted.map(|(count, code)| format!("{count} more at {code} are left out.")));
        Ok(Found {
            at_tables: tables.into_iter().flat_map(|it| it.people).collect(),
            in_clubs: clubs.into_iter().flat_map(|it| it.members).collect(),
        })
    }

    /// Whom the operator means, by what name, and where they are.
    pub(super) async fn identify(
        &mut self,
        Who { who, table }: Who,
    ) -> Result<(Target, Option<String>, Found)> {
        let named = self.people(table, PeopleFilter::Named(who.clone())).await?;
        let players: BTreeMap<_, _> = named.all().map(|(player, _, code)| (player, code)).collect();
        let places: Vec<_> = players.iter().map(|(player, code)| format!("{player} at {code}")).collect();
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
                "{said} is no address, id, or name of a player at a table or in a club. See: cardroom admin players"
            )),
        };
        let target = target.map_err(Refusal::bad_value)?;
        self.warnings.clear();
        let found = self.people(table, PeopleFilter::Target(target)).await?;
        let name = found.all().next().filter(|_| matches!(target, Target::Player(_)));
        Ok((target, name.map(|(_, name, _)| name.to_string()), found))
    }
}
