//! One player's tables: which they are, from the store, and how each stands, from the table itself.
//!
//! Stored banks lag behind a table's journal, also after a crash, so only a loaded table can give them.

use std::sync::Arc;
use std::time::Duration;

use cardroom_games::Summary;
use cardroom_protocol::{Code, Person, PlayerId, Refusal, TableCode, TableSummary, YourTable, YourTables};
use futures_util::future::join_all;

use super::{Result, TableHistory};
use crate::store::{Detail, Visit, VisitQuery, Visits};
use crate::table::{TableRegistry, TableRequest};

/// Also how many tables one command may load.
pub(super) const PAGE: usize = 10;
const ANSWER_WITHIN: Duration = Duration::from_millis(1500);

pub(crate) struct PlayerTables {
    pub visits: Arc<dyn Visits>,
    pub history: Arc<TableHistory>,
    pub tables: TableRegistry,
}

impl PlayerTables {
    /// `player` is None for someone who has yet to take a name or a seat.
    pub(crate) async fn page(
        &self,
        player: Option<PlayerId>,
        after: u32,
        hidden: bool,
    ) -> Result<YourTables> {
        let mut page = YourTables { tables: Vec::new(), next: None, hidden, has_hidden: false };
        let Some(player) = player else { return Ok(page) };
        let read = |hidden, skip, limit| {
            self.visits.visits(VisitQuery { player, preset: None, hidden: Some(hidden), skip, limit })
        };
        let (mut visits, first_hidden) = tokio::try_join!(read(hidden, after, PAGE + 1), read(true, 0, 1))?;
        page.next = (visits.len() > PAGE).then(|| after.saturating_add(PAGE as u32));
        page.has_hidden = !first_hidden.is_empty();
        visits.truncate(PAGE);
        let entries = join_all(visits.iter().map(|visit| self.entry(player, visit))).await;
        page.tables = entries.into_iter().flatten().collect();
        Ok(page)
    }

    /// None if the table is closed or gone, or keeps this player out.
    async fn entry(&self, player: PlayerId, visit: &Visit) -> Option<YourTable> {
        let reading = async {
            let summary = self.summary(player, visit.table).await?;
            self.with_people(player, visit.table, summary).await
        };
        let summary = match reading.await {
            Err(Refusal { code: Code::NoTable | Code::NotAllowed, .. }) => return None,
            read => read.ok(),
        };
        Some(YourTable { table: visit.table, visited_at_ms: visit.at.map(|at| at.0), summary })
    }

    pub(super) async fn summary(&self, player: PlayerId, table: TableCode) -> Result<Summary> {
        self.tables.call(table, |returns| TableRequest::Summary(player, returns), ANSWER_WITHIN).await
    }

    async fn with_people(
        &self,
        player: PlayerId,
        table: TableCode,
        Summary { mut shown, mut others, is_standing, last_round, .. }: Summary,
    ) -> Result<TableSummary> {
        if is_standing {
            // Strangers come and go there all day.
            let last = last_round.map_or(0..0, |round| round..round + 1);
            let rounds = self.history.rounds(table, last, 1, Detail::Brief).await?;
            let seats = rounds.into_iter().flat_map(|round| round.seats);
            others = seats.map(|seat| Person { player: seat.player, name: seat.name }).collect();
        } else {
            // One may be the player's own, and one more shows that there are more.
            let ranking = self.history.ranking(table, 0, Summary::PEOPLE_NAMED + 2).await?;
            for standing in ranking {
                if others.iter().all(|other| other.player != standing.player) {
                    others.push(Person { player: standing.player, name: standing.name });
                }
            }
        }
        others.retain(|other| other.player != player);
        shown.more_people = others.len() > Summary::PEOPLE_NAMED;
        shown.people = others.into_iter().take(Summary::PEOPLE_NAMED).map(|other| other.name).collect();
        Ok(shown)
    }
}
