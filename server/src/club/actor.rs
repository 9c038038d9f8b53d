//! A club's part in the actor runtime: loading, taking steps, and its timers.

use std::mem::take;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use cardroom_games::{Club, ClubChange, ClubInput, Moment, RecordKind, UnreadableData, Urgency};
use cardroom_protocol::{ClubChat, ClubCode, Departure, PlayerId, Refusal};

use super::broadcast::Broadcaster;
use super::handlers::not_in_club;
use super::table_jobs::TableJobs;
use super::{Attendee, ClubRequest, Context, no_such_club};
use crate::actor::{Actor, Disruption, RecentLines, Recipient, UNLOAD_AFTER};
use crate::limits::Limiter;
use crate::outbox::{Delivery, Reply};
use crate::random::Random;
use crate::store::{Journal, Snapshot};
use crate::table::TableRegistry;

/// A snapshot grows with the members, and so does this.
const STEPS_A_SNAPSHOT: usize = 100;

pub(crate) struct ClubActor {
    pub(super) club: Club,
    pub(super) broadcaster: Broadcaster,
    pub(super) chat: RecentLines<ClubChat>,
    jobs: TableJobs,
    /// How many tournaments this batch starts and finishes. They count only once it is stored.
    started: u64,
    finished: u64,
}

#[derive(Clone)]
pub(crate) struct Resources {
    pub tables: TableRegistry,
    pub limiter: Arc<Limiter>,
    pub random: Random,
    /// The address from which the tournament was started, if that was on this node.
    pub starter: Option<IpAddr>,
}

impl ClubActor {
    /// The change is in the batch. What is left of it is for whoever asked.
    pub(super) fn decide(&mut self, cx: &mut Context, input: ClubInput) -> Result<ClubChange, Refusal> {
        let context = cardroom_games::Context { now: cx.now, wall_time: cx.clock.wall_time(), origin: None };
        let mut change = self.club.decide(context, input, &mut || cx.resources.random.bytes())?;
        let record_bytes: usize = change.records.iter().map(|it| it.record.len()).sum();
        if record_bytes > 0
            && let Some(sponsor) = sponsor(&self.club, cx)
        {
            cx.resources.limiter.for_address(sponsor).spend_storage(record_bytes);
        }
        self.started += u64::from(change.starts_tournament);
        self.finished += change.records.iter().filter(|it| it.kind == RecordKind::Tournament).count() as u64;
        cx.batch.commit.add_club_change(&mut change);
        self.broadcaster.note(&change);
        change.sent_away.iter().for_each(|&(player, why)| send_away(cx, player, why));
        Ok(change)
    }

    /// For the inputs that are never refused.
    pub(super) fn step(&mut self, cx: &mut Context, input: ClubInput) {
        let _ = self.decide(cx, input);
    }

    pub(super) fn disconnect(&mut self, cx: &mut Context, player: PlayerId, is_chosen: bool) {
        if cx.subscribers.values().all(|it| it.player != player) {
            self.step(cx, ClubInput::Disconnect { player, is_chosen });
        }
    }
}

pub(super) fn send_away(cx: &mut Context, player: PlayerId, why: Departure) {
    let theirs = cx.subscribers.iter().filter(|(_, it)| it.player == player);
    for to in Vec::from_iter(theirs.map(|(to, _)| to.clone())) {
        cx.subscribers.unsubscribe(to.id);
        cx.batch.hold(&to, Delivery::RemovedFromClub(cx.id, why));
    }
}

/// Who pays for what the club does by itself: whoever started its tournament, or else an organiser who is there.
pub(super) fn sponsor(club: &Club, cx: &Context) -> Option<IpAddr> {
    let highest = || cx.subscribers.values().max_by_key(|it| club.role_of(it.player)).map(|it| it.address);
    cx.resources.starter.or_else(highest)
}

impl Actor for ClubActor {
    const NAME: &str = "club";
    /// Those who are present are a tournament's entrants.
    const TRUSTS_PRESENCE: bool = true;
    type Request = ClubRequest;
    type Subscriber = Attendee;
    type Resources = Resources;
    type Transient = RecentLines<ClubChat>;

    fn not_found(club: ClubCode) -> Refusal {
        no_such_club(club)
    }

    fn refusal_for_outsider(request: &ClubRequest) -> Option<Refusal> {
        matches!(request, ClubRequest::AsMember(_)).then(not_in_club)
    }

    fn load(journal: &Journal, cx: &mut Context) -> Result<Self, UnreadableData> {
        let club = Club::restore(&journal.snapshot, journal.steps.iter().map(String::as_str))?;
        let (broadcaster, chat, jobs) = Default::default();
        let mut this = Self { club, broadcaster, chat, jobs, started: 0, finished: 0 };
        let connected = cx.subscribers.values().map(|it| it.player).collect();
        this.step(cx, ClubInput::Attendance { connected, restore: journal.restore });
        this.broadcaster.note_news(Urgency::Now);
        Ok(this)
    }

    async fn handle(
        &mut self,
        cx: &mut Context,
        from: Recipient,
        request: ClubRequest,
    ) -> Result<Reply, Refusal> {
        self.answer(cx, from, request)
    }

    async fn attached(&mut self, cx: &mut Context, _: Recipient, Attendee { player, .. }: Attendee) {
        self.step(cx, ClubInput::Reconnect(player));
    }

    fn detached(&mut self, cx: &mut Context, Attendee { player, .. }: Attendee) {
        self.disconnect(cx, player, false);
    }

    fn recover(&mut self, cx: &mut Context, from: Disruption) {
        match from {
            Disruption::Gap(connections) => self.broadcaster.send_to(&self.club, cx, connections),
            Disruption::Outage { .. } => self.step(cx, ClubInput::Outage),
            Disruption::ClockJumped => {}
        }
    }

    fn into_transient(self) -> Self::Transient {
        self.chat
    }

    fn inherit(&mut self, _: &mut Context, chat: Self::Transient) {
        self.chat = chat;
    }

    fn deadline(&self, cx: &Context) -> Option<Moment> {
        let tick_at = self.club.deadline().map(|at| at.max(cx.timers_held_until));
        [tick_at, self.broadcaster.due(&self.club, cx), self.jobs.next_orders_at].into_iter().flatten().min()
    }

    async fn job_finished(&mut self) {
        self.jobs.wait().await;
    }

    fn advance(&mut self, cx: &mut Context) {
        while let Some(input) = self.jobs.take_finished() {
            self.step(cx, input);
        }
        if self.club.deadline().is_some_and(|at| at.max(cx.timers_held_until) <= cx.now) && !cx.is_stopping {
            self.step(cx, ClubInput::Tick);
        }
        self.broadcaster.flush(&self.club, cx);
    }

    fn before_commit(&mut self, _: &mut Context, _: bool) {}

    fn after_commit(&mut self, cx: &mut Context) {
        cx.runtime.metrics.count_tournaments(take(&mut self.started), take(&mut self.finished));
        if !cx.is_stopping {
            self.jobs.start(&self.club, cx);
        }
    }

    fn seq(&self) -> u64 {
        self.club.seq()
    }

    fn snapshot(&self, now: Moment) -> Snapshot {
        Snapshot::of_club(&self.club, now)
    }

    fn steps_a_snapshot(&self) -> usize {
        STEPS_A_SNAPSHOT.max(self.club.size())
    }

    fn unload_after(&self, _: &Context) -> Duration {
        UNLOAD_AFTER
    }
}
