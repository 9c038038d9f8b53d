//! Which tables a join by preset tries, and in what order.

use std::cmp::Reverse;

use cardroom_games::{Summary, Table};
use cardroom_protocol::{Code, Listing, Overrides, PlayerId, Refusal, Stage, TableCode};
use futures_util::future::join_all;

use super::{Lobby, NewTable, PlayerTables, Result, your_tables};
use crate::config::MAIN;
use crate::store::{Visit, VisitQuery};

const ROWS_READ: usize = 500;
const PUBLIC_TRIES: usize = 5;

/// The kind of table that a player asks for.
pub(crate) struct Wanted {
    /// What to open if no table has room. It is private if that was asked for, or if it has one seat.
    pub table: NewTable,
    /// As a listing gives them, whichever way they were asked for.
    changed_rules: Overrides,
    is_match: bool,
    private: bool,
    new: bool,
}

impl Wanted {
    /// Refuses what `create` would.
    pub(crate) fn of(preset: &str, rules: Overrides, private: bool, new: bool) -> Result<Self> {
        let asked = NewTable { preset: preset.into(), rules, private, ..NewTable::default() };
        let opening = asked.opening(MAIN.parse().expect("it is a code"));
        let Listing { preset, changed_rules, seats, stage, .. } =
            Table::open(&opening, &mut Default::default)?.listing();
        let table = NewTable { preset, private: private || seats == 1, ..asked };
        Ok(Self { table, changed_rules, is_match: stage.is_some(), private, new })
    }

    /// Asking for no rules in particular finds an unfinished match under any.
    fn takes_any_match(&self) -> bool {
        self.is_match && self.changed_rules.is_empty()
    }

    fn may_be(&self, visit: &Visit) -> bool {
        self.takes_any_match()
            || (!visit.is_stacked && visit.changed_rules.as_ref().is_none_or(|it| *it == self.changed_rules))
    }

    /// How strongly one of the player's own tables claims them, if at all.
    fn rank(&self, visit: &Visit, Summary { shown, changed_rules, .. }: &Summary) -> Option<Rank> {
        let has_rules = *changed_rules == self.changed_rules && !visit.is_stacked;
        match shown.stage {
            _ if shown.preset != self.table.preset || !shown.has_sat => None,
            _ if self.private && !(shown.private && shown.host) => None,
            Some(Stage::UnderWay) => {
                (shown.seated && (has_rules || self.takes_any_match())).then_some(Rank::Unfinished)
            }
            _ if !has_rules => None,
            _ if self.table.private => shown.host.then_some(Rank::Own),
            // A private table is for those who were invited, and is no place to wait for strangers.
            _ if shown.private => None,
            Some(Stage::Waiting) => shown.seated.then_some(Rank::Familiar),
            Some(Stage::Over) => None,
            None => Some(Rank::Familiar),
        }
    }
}

/// The best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// A match under way, in which the player still has a seat.
    Unfinished,
    /// Their own machine, trainer or private table.
    Own,
    /// The public table that they are at. Asking twice should not move them.
    Current,
    FamiliarWithCompany,
    Company,
    /// A public table with their bank or their seat, which may have left the lobby.
    Familiar,
    Empty,
}

/// The tables that are worth trying for a seat, best first.
pub(crate) async fn candidates(
    lobby: &Lobby,
    own: &PlayerTables,
    wanted: &Wanted,
    player: Option<PlayerId>,
    current: Option<TableCode>,
) -> Result<Vec<TableCode>> {
    let visits = match player {
        Some(player) => {
            // A hidden table is not resumed, and is not new either.
            let (preset, hidden) = (Some(wanted.table.preset.clone()), (!wanted.new).then_some(false));
            own.visits.visits(VisitQuery { player, preset, hidden, skip: 0, limit: ROWS_READ }).await?
        }
        None => Vec::new(),
    };
    let is_familiar = |table| visits.iter().any(|visit| visit.table == table);
    let mut ranked = match player {
        Some(player) if !wanted.new => own_tables(own, wanted, player, &visits).await?,
        _ => Vec::new(),
    };
    let rank = |listing: &Listing| match (listing.present, is_familiar(listing.table)) {
        _ if Some(listing.table) == current => Rank::Current,
        (0, _) => Rank::Empty,
        (_, true) => Rank::FamiliarWithCompany,
        (_, false) => Rank::Company,
    };
    let mut public = if wanted.private { Vec::new() } else { public_tables(lobby, wanted).await? };
    public.retain(|listing| !(wanted.new && is_familiar(listing.table)));
    public
        .sort_by_key(|it| (Some(it.table) != current, it.players == it.seats, rank(it), Reverse(it.present)));
    ranked.extend(public.iter().take(PUBLIC_TRIES).map(|listing| (rank(listing), listing.table)));
    ranked.sort_by_key(|&(rank, _)| rank);
    Ok(ranked.into_iter().map(|(_, table)| table).collect())
}

/// The latest first. It refuses rather than let a new machine or trainer take the place of one that is slow to answer.
async fn own_tables(
    own: &PlayerTables,
    wanted: &Wanted,
    player: PlayerId,
    visits: &[Visit],
) -> Result<Vec<(Rank, TableCode)>> {
    let likely = visits.iter().filter(|visit| wanted.may_be(visit)).take(your_tables::PAGE);
    let reading = likely.map(|visit| async move { (visit, own.summary(player, visit.table).await) });
    let mut ranked = Vec::new();
    for (visit, summary) in join_all(reading).await {
        let table = visit.table;
        match summary {
            Ok(summary) => ranked.extend(wanted.rank(visit, &summary).map(|rank| (rank, table))),
            Err(Refusal { code: Code::Unavailable, .. }) if wanted.table.private && ranked.is_empty() => {
                let why = format!(
                    "Your table {table} cannot be read just now. Try again, or hide it to start another."
                );
                return Err(Refusal::new(Code::Unavailable, why));
            }
            Err(_) => {}
        }
    }
    Ok(ranked)
}

async fn public_tables(lobby: &Lobby, wanted: &Wanted) -> Result<Vec<Listing>> {
    let mut tables = lobby.list(None, Some(wanted.table.preset.clone()), ROWS_READ).await?;
    tables.retain(|table| table.changed_rules == wanted.changed_rules);
    // A full standing table may have an idle seat to give up.
    tables.retain(|table| !table.locked && (table.players < table.seats || table.standing));
    // A match is worth joining only if it is yet to start, and not against players who have walked away.
    tables.retain(|table| match table.stage {
        Some(stage) if !table.standing => {
            stage == Stage::Waiting && (table.present > 0 || table.players == 0)
        }
        _ => true,
    });
    Ok(tables)
}
