//! A club's dealings with its tables, in the background: storing them, giving them orders, and bringing back reports.
//!
//! Every job may be lost or done twice. A table's code and contents follow from what the club has stored, and orders
//! are sent again and again until the reports show that they are no longer needed.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::time::Duration;

use cardroom_games::{Club, ClubInput, Direction, Moment, StageTable, Table, TableOrder};
use cardroom_protocol::{Code, Refusal, TableCode};
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::actor::sponsor;
use super::{ANSWER_WITHIN, Context};
use crate::store::{Commit, Snapshot};
use crate::table::TableRequest;
use crate::tasks::in_this_process;

const ORDERS_EVERY: Duration = Duration::from_secs(1);
/// So a club asks at most 200 tables a second.
const WAIT_A_TABLE: Duration = Duration::from_millis(5);
const STORED_AT_ONCE: usize = 256;
const RETRY_AFTER: Duration = Duration::from_millis(500);

enum Done {
    /// None if a table could not be stored.
    Opening(Option<ClubInput>),
    Order(TableCode, Option<ClubInput>),
}

/// Dropped with its club, which asks for the same again when it is reloaded.
#[derive(Default)]
pub(super) struct TableJobs {
    running: JoinSet<Done>,
    finished: Option<Done>,
    is_opening: bool,
    /// The tables whose answers are awaited.
    asked: BTreeSet<TableCode>,
    /// Those that turned out not to be stored, as when one has expired during a long pause.
    missing: BTreeSet<TableCode>,
    /// The direction and the version of the latest orders.
    last_ordered: (Option<Direction>, (usize, Option<u64>)),
    /// Set while the club is waiting for any table.
    pub next_orders_at: Option<Moment>,
}

impl TableJobs {
    /// Call it only once all that the club has decided is stored.
    pub(super) fn start(&mut self, club: &Club, cx: &Context) {
        if club.is_opening() && !self.is_opening {
            let tables = club.stage_tables(|_| true);
            let (opened, storing) = (ClubInput::Opened(tables[0].code), store(club, cx, tables));
            self.running
                .spawn(in_this_process(async move { Done::Opening(storing.await.then_some(opened)) }));
            self.is_opening = true;
        }
        let wanted = (club.direction(cx.now), club.orders_version());
        let last = std::mem::replace(&mut self.last_ordered, wanted);
        // A new stage's tables are asked once their players have had a moment to load them.
        if (last.0, wanted) == (None, (Some(Direction::Play), last.1)) {
            self.next_orders_at = Some(cx.now + ORDERS_EVERY);
        } else if last != wanted || self.next_orders_at.is_some_and(|at| at <= cx.now) {
            self.give_orders(club, cx);
        }
    }

    fn give_orders(&mut self, club: &Club, cx: &Context) {
        let orders = club.orders(cx.now);
        let wait = ORDERS_EVERY.max(WAIT_A_TABLE * orders.len() as u32);
        self.next_orders_at = (!orders.is_empty()).then_some(cx.now + wait);
        let sponsor = sponsor(club, cx);
        for (table, order) in orders {
            if self.asked.insert(table) {
                let lost = if self.missing.remove(&table) {
                    club.stage_tables(|code| code == table)
                } else {
                    Vec::new()
                };
                let (storing, asking) = (store(club, cx, lost), ask(cx, table, order, sponsor));
                self.running.spawn(in_this_process(async move {
                    storing.await;
                    Done::Order(table, asking.await)
                }));
            }
        }
    }

    pub(super) fn take_finished(&mut self) -> Option<ClubInput> {
        loop {
            let done = self.finished.take().or_else(|| self.running.try_join_next().map(joined))?;
            let input = match done {
                Done::Opening(input) => {
                    self.is_opening = false;
                    input
                }
                Done::Order(table, input) => {
                    self.asked.remove(&table);
                    self.missing.extend(matches!(input, Some(ClubInput::Missing(_))).then_some(table));
                    input
                }
            };
            if input.is_some() {
                return input;
            }
        }
    }

    /// Waits for ever if none is running. Safe to cancel.
    pub(super) async fn wait(&mut self) {
        if self.finished.is_none() {
            let Some(done) = self.running.join_next().await else { return std::future::pending().await };
            self.finished = Some(joined(done));
        }
    }
}

/// A panic is passed on, so that the club is reloaded and starts the job again.
fn joined(done: Result<Done, tokio::task::JoinError>) -> Done {
    done.expect("a club's jobs do not panic")
}

/// Whether all of them are stored. One that is there already is left as it is.
fn store(club: &Club, cx: &Context, tables: Vec<StageTable>) -> impl Future<Output = bool> + use<> {
    let (runtime, random) = (cx.runtime.clone(), cx.resources.random.clone());
    let payer = tables
        .first()
        .and_then(|_| sponsor(club, cx))
        .map(|address| cx.resources.limiter.for_address(address));
    let store_one = move |stage: StageTable| {
        let (runtime, random, payer) = (runtime.clone(), random.clone(), payer.clone());
        async move {
            let table = Table::open_for_stage(&stage, &mut || random.bytes())?;
            let snapshot = Snapshot::of(&table, runtime.clock.wall_time());
            let (bytes, snapshot) = (snapshot.state.len(), Some(snapshot));
            let first = Commit {
                snapshot,
                first_owner: runtime.cluster.pick_owner(&random),
                ..Commit::new(stage.code)
            };
            if runtime.journals.create_table(first).await? {
                payer.iter().for_each(|payer| payer.spend_storage(bytes));
            }
            Ok::<_, Refusal>(())
        }
    };
    async move {
        let stored = stream::iter(tables).map(Ok).try_for_each_concurrent(STORED_AT_ONCE, store_one).await;
        if let Err(why) = &stored {
            tracing::debug!(%why, "a stage's tables are not all stored yet");
            sleep(RETRY_AFTER).await;
        }
        stored.is_ok()
    }
}

fn ask(
    cx: &Context,
    table: TableCode,
    order: TableOrder,
    sponsor: Option<IpAddr>,
) -> impl Future<Output = Option<ClubInput>> + use<> {
    let (tables, order) = (cx.resources.tables.clone(), Box::new(order));
    async move {
        match tables
            .call(table, |returns| TableRequest::Order { order, sponsor, returns }, ANSWER_WITHIN)
            .await
        {
            Ok(report) => Some(ClubInput::Report(report)),
            Err(Refusal { code: Code::NoTable, .. }) => Some(ClubInput::Missing(table)),
            Err(_) => None,
        }
    }
}
