//! A table's part in the actor runtime: loading, taking steps, its timers, and what it stores.

use std::sync::Arc;
use std::time::Duration;

use cardroom_games::{Change, Input, Moment, Table, TableReport, UnreadableData};
use cardroom_protocol::{Departure, PlayerId, Refusal, TableCode, Watchers};
use tokio::sync::mpsc;

use super::bot_jobs::BotJobs;
use super::broadcast::Broadcaster;
use super::chat_log::ChatLog;
use super::handlers::not_at_table;
use super::listing::LobbyListing;
use super::new_rules::dismiss_outdated;
use super::seat_quota::SeatQuota;
use super::storage_meter::StorageMeter;
use super::{Context, TableRegistry, TableRequest, Viewer, no_such_table};
use crate::actor::{Actor, Disruption, Recipient, Registry, Runtime, UNLOAD_AFTER};

use crate::limits::Limiter;
use crate::outbox::{Delivery, Reply};
use crate::random::Random;
use crate::store::{AccountRow, Journal, Snapshot};

/// Bounds what a load replays, and lets the journal be trimmed. A snapshot grows with the seats, and so does this.
const STEPS_A_SNAPSHOT: usize = 100;
const STEPS_A_SNAPSHOT_A_SEAT: usize = 4;

pub(crate) struct TableActor {
    pub(super) table: Table,
    pub(super) broadcaster: Broadcaster,
    pub(super) chat_log: ChatLog,
    /// Why a read for one of this batch's requests failed. The rest do not make the table wait for another.
    pub(super) read_failure: Option<Refusal>,
    pub(super) bot_jobs: BotJobs,
    listing: LobbyListing,
    /// The version of the accounts that were last written.
    ledger_written: Option<u64>,
    /// As they were before this batch's first step.
    watchers: Option<Watchers>,
    /// At a tournament's table: its result was stored before this batch.
    had_result: bool,
}

pub(crate) struct Resources {
    pub(super) limiter: Arc<Limiter>,
    /// Tells a club of a result at once. If that is lost, the club asks.
    results: mpsc::UnboundedSender<TableReport>,
    pub(super) random: Random,
    pub(super) seat_quota: SeatQuota,
    pub(super) meter: StorageMeter,
}

impl TableActor {
    pub(crate) fn registry(
        runtime: Arc<Runtime>,
        limiter: Arc<Limiter>,
        random: Random,
        results: mpsc::UnboundedSender<TableReport>,
    ) -> TableRegistry {
        Registry::new(runtime, move || Resources {
            seat_quota: SeatQuota::new(limiter.clone()),
            meter: StorageMeter::new(limiter.clone()),
            limiter: limiter.clone(),
            random: random.clone(),
            results: results.clone(),
        })
    }

    /// `origin` is kept with the seat of a player who joins. The change, if there is one, is in the batch but not shown.
    pub(super) fn decide(
        &mut self,
        cx: &mut Context,
        origin: Option<u16>,
        input: Input,
    ) -> Result<Option<Change>, Refusal> {
        self.watchers.get_or_insert_with(|| self.table.watchers());
        let context = cardroom_games::Context { now: cx.now, wall_time: cx.clock.wall_time(), origin };
        let mut change = self.table.decide(context, input, &mut || cx.resources.random.bytes())?;
        if let Some(change) = &mut change {
            cx.resources.meter.add(change);
            cx.batch.commit.add(change);
            if change.kicked.is_some() {
                self.send_away(cx, change.kicked, Departure::Kicked);
            }
        }
        Ok(change)
    }

    /// For an input that no connection is waiting to be shown.
    pub(super) fn try_step(&mut self, cx: &mut Context, input: Input) -> Result<(), Refusal> {
        if let Some(change) = self.decide(cx, None, input)? {
            self.broadcaster.publish(&self.table, cx, change, None);
        }
        Ok(())
    }

    /// For the inputs that are never refused, or whose refusal means that they are no longer needed.
    pub(super) fn step(&mut self, cx: &mut Context, input: Input) {
        let _ = self.try_step(cx, input);
    }

    /// One player's connections, or with None, everyone's.
    pub(super) fn send_away(&mut self, cx: &mut Context, player: Option<PlayerId>, why: Departure) {
        player.into_iter().for_each(|player| self.chat_log.dismiss(player));
        let going = cx.subscribers.iter().filter(|(_, viewer)| player.is_none_or(|it| it == viewer.player));
        for to in going.map(|(to, _)| to.clone()).collect::<Vec<_>>() {
            cx.subscribers.unsubscribe(to.id);
            cx.batch.hold(&to, Delivery::Removed(cx.id, why));
        }
    }

    pub(super) fn write_accounts(&mut self, cx: &mut Context) {
        let version = self.table.ledger_version();
        if self.ledger_written.replace(version) != Some(version) {
            cx.batch
                .commit
                .accounts
                .extend(self.table.accounts_with_stakes().map(|it| AccountRow::from(&it)));
        }
    }

    /// For a table that a snapshot in this batch will hold.
    pub(super) fn swap_table(&mut self, table: Table) {
        (self.table, (self.bot_jobs, self.ledger_written, self.watchers)) = (table, Default::default());
        self.listing.forget_last();
    }

    /// When the table next takes a step by itself.
    fn tick_at(&self, cx: &Context) -> Option<Moment> {
        Some(self.table.deadline()?.max(cx.timers_held_until).max(cx.resources.meter.waits_until))
    }
}

impl Actor for TableActor {
    const NAME: &str = "table";
    type Request = TableRequest;
    type Subscriber = Viewer;
    type Resources = Resources;
    type Transient = ChatLog;

    fn not_found(table: TableCode) -> Refusal {
        no_such_table(table)
    }

    fn refusal_for_outsider(request: &TableRequest) -> Option<Refusal> {
        matches!(request, TableRequest::AsViewer(_)).then(not_at_table)
    }

    fn load(journal: &Journal, cx: &mut Context) -> Result<Self, UnreadableData> {
        let table = journal.restore(cx.now)?;
        if table.latest_moment() > cx.now {
            // It was stored by a clock that was ahead of this one. Whoever was away would be waited for until then.
            cx.clock.skip_to(table.latest_moment());
            cx.now = cx.clock.now();
            return Self::load(journal, cx);
        }
        cx.resources.meter.forget_unstored();
        dismiss_outdated(&table, cx);
        let mut chat_log = ChatLog::default();
        for viewer in cx.subscribers.values() {
            cx.resources.meter.note_arrival(viewer.address);
            chat_log.admit(viewer.player, &table);
        }
        let (broadcaster, bot_jobs, read_failure, ledger_written, watchers) = Default::default();
        let (listing, skipped) = (LobbyListing::new(cx), Some(table.seq()) != cx.sent_seq);
        let mut this = Self {
            had_result: table.has_result(),
            table,
            broadcaster,
            chat_log,
            read_failure,
            bot_jobs,
            listing,
            ledger_written,
            watchers,
        };

        // Word that they were sent away may have been lost with the last owner, and their node still names them.
        let players = cx.subscribers.values().map(|viewer| viewer.player);
        for player in Vec::from_iter(players.filter(|&player| this.table.shuts_out(player))) {
            this.send_away(cx, Some(player), Departure::Kicked);
        }
        let connected = cx.subscribers.values().map(|viewer| (viewer.player, viewer.name.clone())).collect();
        let attendance = Input::Attendance { connected, restore: journal.restore };
        let change = this.decide(cx, None, attendance).expect("attendance is never refused");
        // A running clock has started afresh, which is news even if nothing else is.
        if skipped || change.is_some() || this.table.deadline().is_some() {
            this.broadcaster.send_to_all(&this.table, cx, change.unwrap_or_default().events, skipped);
        }
        Ok(this)
    }

    async fn handle(
        &mut self,
        cx: &mut Context,
        from: Recipient,
        request: TableRequest,
    ) -> Result<Reply, Refusal> {
        self.answer(cx, from, request).await
    }

    async fn attached(
        &mut self,
        cx: &mut Context,
        to: Recipient,
        Viewer { player, name, address, .. }: Viewer,
    ) {
        dismiss_outdated(&self.table, cx);
        if cx.subscribers.get(to.id).is_none() {
            return;
        }
        cx.resources.meter.note_arrival(address);
        // They are here already, so a read that fails is no reason to send them away.
        let account = self.stored_account(cx, player).await.unwrap_or_default();
        if self.try_step(cx, Input::Watch { player, name, account }).is_ok() {
            return self.chat_log.admit(player, &self.table);
        }
        let why = if self.table.closure().is_some() { Departure::Closed } else { Departure::Kicked };
        cx.subscribers.unsubscribe(to.id);
        cx.batch.hold(&to, Delivery::Removed(cx.id, why));
    }

    fn detached(&mut self, cx: &mut Context, Viewer { player, .. }: Viewer) {
        if cx.subscribers.of_player(player).is_none() {
            self.step(cx, Input::Disconnect { player });
        }
    }

    fn recover(&mut self, cx: &mut Context, from: Disruption) {
        match from {
            Disruption::Gap(connections) => self.broadcaster.refresh(&self.table, cx, connections),
            // It is no fault of the players, so they get as long as after a restart.
            Disruption::Outage { announce } => {
                self.table.grant_grace(cx.now);
                if announce && self.table.deadline().is_some() {
                    self.broadcaster.send_to_all(&self.table, cx, Vec::new(), false);
                }
            }
            Disruption::ClockJumped => self.listing.renew(cx.now),
        }
    }

    fn into_transient(self) -> ChatLog {
        self.chat_log
    }

    fn inherit(&mut self, cx: &mut Context, chat_log: ChatLog) {
        self.chat_log = chat_log;
        cx.subscribers.values().for_each(|viewer| self.chat_log.admit(viewer.player, &self.table));
    }

    fn deadline(&self, cx: &Context) -> Option<Moment> {
        [self.tick_at(cx), self.broadcaster.due(), self.listing.renew_at].into_iter().flatten().min()
    }

    async fn job_finished(&mut self) {
        self.bot_jobs.wait().await;
    }

    fn advance(&mut self, cx: &mut Context) {
        // Watchers come and go without a step, and only the table's creator is shown them.
        if let Some(watchers) =
            self.watchers.as_ref().and_then(|old| Some(self.table.watchers()).filter(|new| new != old))
        {
            for (to, _) in cx.subscribers.iter().filter(|(_, it)| Some(it.player) == self.table.creator()) {
                cx.batch.hold(to, Delivery::Watchers(Box::new(watchers.clone())));
            }
        }
        while let Some(input) = self.bot_jobs.take_finished().filter(|_| !cx.is_stopping) {
            if matches!(input, Input::Chosen { .. }) {
                cx.runtime.metrics.moved_automatically();
            }
            self.step(cx, input);
        }
        if self.tick_at(cx).is_some_and(|due| due <= cx.now)
            && !cx.is_stopping
            && cx.resources.meter.admits_tick(&self.table, &cx.subscribers, cx.now)
        {
            self.step(cx, Input::Tick);
            let Resources { limiter, meter, .. } = &cx.resources;
            self.bot_jobs.start(limiter, &cx.subscribers, meter.sponsor, &mut self.table, cx.now);
        }
        self.bot_jobs.grade(&cx.resources.limiter, &self.table, cx.resources.meter.sponsor, false);
        if self.broadcaster.due().is_some_and(|due| due <= cx.now) {
            self.broadcaster.flush(&self.table, cx);
        }
    }

    fn before_commit(&mut self, cx: &mut Context, is_unloading: bool) {
        (self.watchers, self.read_failure) = (None, None);
        if is_unloading {
            self.write_accounts(cx);
        }
        self.listing.before_commit(&self.table, cx);
    }

    fn after_commit(&mut self, cx: &mut Context) {
        cx.resources.meter.charge();
        cx.sent_seq = Some(self.broadcaster.sent_seq(&self.table));
        self.listing.after_commit(cx);
        if self.table.has_result() && !std::mem::replace(&mut self.had_result, true) {
            let _ = self.table.report(cx.now).map(|report| cx.resources.results.send(report));
        }
    }

    fn seq(&self) -> u64 {
        self.table.seq()
    }

    fn snapshot(&self, now: Moment) -> Snapshot {
        Snapshot::of(&self.table, now)
    }

    fn steps_a_snapshot(&self) -> usize {
        STEPS_A_SNAPSHOT.max(STEPS_A_SNAPSHOT_A_SEAT * self.table.size())
    }

    /// Whose addresses hold the seats is remembered for as long as the seats are kept.
    fn unload_after(&self, cx: &Context) -> Duration {
        if cx.resources.seat_quota.knows_anyone() && self.table.size() > 1 {
            Table::SEAT_KEPT
        } else {
            UNLOAD_AFTER
        }
    }
}
