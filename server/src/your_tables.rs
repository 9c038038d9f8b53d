//! One player's tables: which they are, from the store, and how each stands, from the table itself.
//!
//! Stored banks lag behind a table's journal, also after a crash, so only a loaded table can give them.

use std::sync::Arc;
use std::time::Duration;

use cardroom_games::Summary;
use cardroom_protocol::{Code, Person, PlayerId, Refusal, TableCode, TableSummary, YourTable, YourTables};
use futures_util::future::join_all;

use crate::hall::Hall;
use crate::records;
use crate::store::{Detail, Store, Visit, VisitQuery};
use crate::tables::{Answer, Ask};

/// Also how many tables one command may load.
pub(crate) const PAGE: usize = 10;
const ANSWER_WITHIN: Duration = Duration::from_millis(1500);

/// `player` is None for someone who has yet to take a name or a seat.
pub(crate) async fn page(
    hall: &Arc<Hall>,
    player: Option<PlayerId>,
    after: u32,
    hidden: bool,
) -> Result<YourTables, Refusal> {
    let mut page = YourTables { tables: Vec::new(), next: None, hidden, has_hidden: false };
    let Some(player) = player else { return Ok(page) };
    let read = |hidden, skip, limit| {
        hall.store.visits(VisitQuery { player, preset: None, hidden: Some(hidden), skip, limit })
    };
    let (mut visits, first_hidden) = tokio::try_join!(read(hidden, after, PAGE + 1), read(true, 0, 1))?;
    page.next = (visits.len() > PAGE).then(|| after.saturating_add(PAGE as u32));
    page.has_hidden = !first_hidden.is_empty();
    visits.truncate(PAGE);
    let entries = join_all(visits.iter().map(|visit| entry(hall, player, visit))).await;
    page.tables = entries.into_iter().flatten().collect();
    Ok(page)
}

/// None if the table is closed or gone, or keeps this player out.
async fn entry(hall: &Arc<Hall>, player: PlayerId, visit: &Visit) -> Option<YourTable> {
    let reading = async {
        let summary = summary(hall, player, visit.table).await?;
        with_people(&*hall.store, player, visit.table, summary).await
    };
    let summary = match reading.await {
        Err(Refusal { code: Code::NoTable | Code::NotAllowed, .. }) => return None,
        read => read.ok(),
    };
    Some(YourTable { table: visit.table, visited_at_ms: visit.at.map(|at| at.0), summary })
}

pub(crate) async fn summary(
    hall: &Arc<Hall>,
    player: PlayerId,
    table: TableCode,
) -> Result<Summary, Refusal> {
    let address = hall.tables.start(hall, table)?;
    match hall.switchboard.connect().call(&address, Ask::Summary(player), ANSWER_WITHIN).await? {
        Answer::Summary(summary) => Ok(*summary),
        _ => unreachable!("a table answers with what it was asked for"),
    }
}

async fn with_people(
    store: &dyn Store,
    player: PlayerId,
    table: TableCode,
    Summary { mut shown, mut others, is_standing, last_round, .. }: Summary,
) -> Result<TableSummary, Refusal> {
    if is_standing {
        // Strangers come and go there all day.
        let last = last_round.map_or(0..0, |round| round..round + 1);
        let rounds = records::rounds(store, table, last, 1, Detail::Brief).await?;
        let seats = rounds.into_iter().flat_map(|round| round.seats);
        others = seats.map(|seat| Person { player: seat.player, name: seat.name }).collect();
    } else {
        // One may be the player's own, and one more shows that there are more.
        let ranking = records::ranking(store, table, 0, Summary::PEOPLE_NAMED + 2).await?;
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
