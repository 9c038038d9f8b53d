//! A socket and the table that it is at. Requests go to the table, and what it releases goes to the socket in order.

use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::{Code, Frame, Id, PlayerId, Refusal, TableCode, You};
use futures_util::FutureExt;
use tokio::time::{Instant, timeout_at};
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use super::club_session::{self, ClubSession};
use super::lobby_feed::LobbyFeed;
use super::socket::{Closed, Socket};
use super::trainer::Trainer;
use super::{Answer, Failure, Outcome};
use crate::actor::{Actor, ActorRef, no_reply, too_busy};

use crate::outbox::{
    AwaitedAnswer, ConnectionHandle, Delivery, DirectWrite, EncodedUpdate, LastSent, Reply, ReplyType,
    Returns,
};
use crate::table::{TableActor, TableRequest, Viewer, ViewerRequest};

const ANSWER_WITHIN: Duration = Duration::from_millis(4500);

pub(super) struct Session {
    pub socket: Socket,
    pub handle: ConnectionHandle,
    /// Where invites point.
    pub base_url: Box<str>,
    pub trainer: Option<Box<Trainer>>,
    pub lobby_feed: LobbyFeed,
    /// Most connections never have one.
    pub club: Option<Box<ClubSession>>,
    /// When the command in hand was read.
    pub command_at: Instant,
    /// When the time of this visit to the table was last stored, if it was.
    pub visit_stored_at: Option<Instant>,
    table: Option<(ActorRef<TableActor>, PlayerId)>,
    /// A table that has been asked to let this connection in, and may have.
    entering: Option<Box<ActorRef<TableActor>>>,
    /// When a table changes its owner, an older update can come after this one.
    last: Option<LastSent>,
}

impl Session {
    pub(super) fn new(socket: Socket, handle: ConnectionHandle, base_url: String) -> Self {
        let (trainer, club, lobby_feed, visit_stored_at, table, entering, last) = Default::default();
        Self {
            socket,
            handle,
            base_url: base_url.into(),
            trainer,
            lobby_feed,
            club,
            command_at: Instant::now(),
            visit_stored_at,
            table,
            entering,
            last,
        }
    }

    pub(super) fn begin_command(&mut self) {
        self.command_at = Instant::now();
    }

    pub(super) fn answer_by(&self) -> Instant {
        self.command_at + ANSWER_WITHIN
    }

    pub(super) fn table(&self) -> Option<TableCode> {
        self.table.as_ref().map(|(table, _)| table.id)
    }

    pub(super) fn need_table(&self) -> Result<TableCode, Refusal> {
        self.table().ok_or_else(no_table)
    }

    fn is_at(&self, table: TableCode) -> bool {
        self.table() == Some(table)
    }

    pub(super) fn url_of(&self, table: TableCode) -> String {
        format!("{}/t/{table}", self.base_url)
    }

    /// From the latest update. It gives meaning to words such as `bet all`.
    pub(super) fn you(&self) -> You {
        self.last
            .as_ref()
            .filter(|last| self.is_at(last.table))
            .and_then(|last| last.you.known())
            .unwrap_or_default()
    }

    pub(super) async fn ask<T: ReplyType>(
        &mut self,
        request: impl FnOnce(Returns<T>) -> ViewerRequest,
    ) -> Outcome<T> {
        self.ask_table(|returns| TableRequest::AsViewer(request(returns))).await
    }

    pub(super) async fn ask_table<T: ReplyType>(
        &mut self,
        request: impl FnOnce(Returns<T>) -> TableRequest,
    ) -> Outcome<T> {
        let ticket = self.send_to_table(request(Returns::new())).await?;
        Ok(T::from_reply(self.await_reply::<TableActor>(ticket, None).await?)
            .ok_or_else(no_reply::<TableActor>)?)
    }

    /// As `ask`, but the answer may be written for this connection, under this `id`. It must not be cancelled.
    pub(super) async fn ask_directly(
        &mut self,
        id: Option<&Id>,
        request: impl FnOnce(Returns<EncodedUpdate>) -> ViewerRequest,
    ) -> Outcome<Answer> {
        let ticket = self.send_to_table(TableRequest::AsViewer(request(Returns::new()))).await?;
        let awaited = Box::new(AwaitedAnswer { ticket, id: id.cloned() });
        match self.await_reply::<TableActor>(ticket, Some(awaited)).await? {
            Reply::Written { is_sent } => Ok(Answer::Written { is_sent }),
            reply => Ok(Answer::Update(EncodedUpdate::from_reply(reply).ok_or_else(no_reply::<TableActor>)?)),
        }
    }

    async fn send_to_table(&mut self, request: TableRequest) -> Result<u32, Refusal> {
        let (table, _) = self.table.as_ref().ok_or_else(no_table)?;
        timeout_at(self.answer_by(), table.send(&mut self.handle, request))
            .await
            .map_err(|_| too_busy::<TableActor>())?
    }

    pub(super) async fn call<A: Actor, T: ReplyType>(
        &mut self,
        actor: &ActorRef<A>,
        request: A::Request,
    ) -> Outcome<T> {
        let ticket = timeout_at(self.answer_by(), actor.send(&mut self.handle, request)).await;
        let reply = self.await_reply::<A>(ticket.map_err(|_| too_busy::<A>())??, None).await?;
        Ok(T::from_reply(reply).ok_or_else(no_reply::<A>)?)
    }

    /// Meanwhile it passes on what was released before the reply.
    async fn await_reply<A: Actor>(
        &mut self,
        awaited: u32,
        mut direct: Option<Box<AwaitedAnswer>>,
    ) -> Outcome<Reply> {
        loop {
            if direct.is_some() {
                self.begin_direct_writes(direct.take());
            }
            let delivery = timeout_at(self.answer_by(), self.handle.outbox.pop()).await.ok();
            self.end_direct_writes();
            // The answer may have been written as the time ran out.
            match delivery.or_else(|| self.handle.outbox.pop().now_or_never()).ok_or_else(no_reply::<A>)? {
                Delivery::Reply { ticket, reply } if ticket == awaited => return Ok(reply?),
                other => Box::pin(self.pass_on(other)).await?,
            }
        }
    }

    /// Leaves the old table only once the new one has agreed, so that a refusal changes nothing.
    pub(super) async fn enter(
        &mut self,
        table: ActorRef<TableActor>,
        viewer: Viewer,
        wants_seat: bool,
    ) -> Outcome<EncodedUpdate> {
        let player = viewer.player;
        let request = TableRequest::Enter { viewer: Box::new(viewer), wants_seat, returns: Returns::new() };
        self.entering = Some(Box::new(table.clone()));
        let entered = self.call(&table, request).await;
        self.entering = None;
        match &entered {
            _ if self.is_at(table.id) => {}
            Ok(_) => {
                self.detach();
                (self.table, self.visit_stored_at) = (Some((table, player)), Some(Instant::now()));
                self.lobby_feed.stop(&self.handle);
            }
            // Nothing was done.
            Err(Failure::Refused(refusal)) if refusal.code == Code::Unavailable => {}
            // With no reply heard, the table may have let this connection in.
            Err(_) => table.detach(self.handle.id),
        }
        entered
    }

    pub(super) async fn leave(&mut self) -> Outcome<Frame> {
        let left = self.ask(ViewerRequest::Leave).await?;
        self.table = None;
        Ok(left)
    }

    /// Stops viewing the table. A seat there is kept, with its player away.
    pub(super) fn detach(&mut self) {
        self.stop_entering();
        self.table.take().into_iter().for_each(|(table, _)| table.detach(self.handle.id));
    }

    /// For when `enter` is cut short.
    pub(super) fn stop_entering(&mut self) {
        let entering = self.entering.take().filter(|table| !self.is_at(table.id));
        entering.into_iter().for_each(|table| table.detach(self.handle.id));
    }

    pub(super) async fn pass_on(&mut self, delivery: Delivery) -> Result<(), Closed> {
        let frame = match delivery {
            // A reply that came after its time was up is still news of the table.
            Delivery::Update(update) | Delivery::Reply { reply: Ok(Reply::Update(update)), .. }
                if self.is_at(update.shared.table) =>
            {
                return self.show(update, None).await;
            }
            Delivery::Reply { reply: Ok(Reply::Frame(frame)), .. }
                if matches!(*frame, Frame::Left { .. }) =>
            {
                *frame
            }
            Delivery::Removed(table, why) => Frame::Left { table, why, bank: None },
            Delivery::Chat(chat) if self.is_at(chat.table) => Frame::Chat(Arc::unwrap_or_clone(chat)),
            Delivery::Watchers(list) if self.is_at(list.table) => Frame::Watchers(*list),
            Delivery::Training(frame)
                if self.trainer.as_ref().is_some_and(|it| it.still_wants(&frame, self.table())) =>
            {
                *frame
            }
            Delivery::Plan(number, frame)
                if self
                    .trainer
                    .as_ref()
                    .and_then(|it| it.planner.as_ref())
                    .is_some_and(|it| it.number == number) =>
            {
                *frame
            }
            Delivery::Unflushed => return self.socket.flush().await,
            Delivery::Closing(why) => {
                return Box::pin(self.socket.close(CloseCode::Restart, why.message())).await;
            }
            _ if self.club.is_some() => return Box::pin(club_session::pass_on(self, delivery)).await,
            _ => return Ok(()),
        };
        if let Frame::Left { table, .. } = frame
            && self.table.take_if(|(at, _)| at.id == table).is_none()
        {
            return Ok(());
        }
        self.socket.send(frame, None).await
    }

    pub(super) fn is_outdated(&self, update: &EncodedUpdate) -> bool {
        self.last
            .as_ref()
            .is_some_and(|last| last.table == update.shared.table && update.shared.seq < last.seq)
    }

    pub(super) async fn show(&mut self, mut update: EncodedUpdate, id: Option<&Id>) -> Result<(), Closed> {
        if self.is_outdated(&update) {
            return Ok(());
        }
        let (table, seq) = (update.shared.table, update.shared.seq);
        // Updates are lost between nodes and when a table moves, and only here is it known what was sent.
        if let Some(last) = self.last.as_ref().filter(|last| last.table == table) {
            let has_gap = last.seq < update.shared.follows && update.about.is_none();
            update.skipped = has_gap || (update.skipped && last.seq < seq);
        }
        if let Some(about) = &mut update.about {
            about.invite = self.url_of(table);
        }
        match (&mut self.trainer, update.observation.take(), &self.table) {
            (Some(trainer), Some(now), &Some((_, player))) => {
                Box::pin(trainer.show(&mut self.socket, player, &mut update, &now, id)).await?
            }
            _ => self.socket.show(&update, id).await?,
        }
        self.last = Some(LastSent { table, seq, you: update.you });
        Ok(())
    }

    /// Until `end_direct_writes`, nothing may be sent from this task.
    pub(super) fn begin_direct_writes(&mut self, awaited: Option<Box<AwaitedAnswer>>) {
        let at = self.table();
        if let Some(stream) = self.socket.json_stream()
            && let Some(last) = self.last.take_if(|last| Some(last.table) == at)
        {
            self.handle.outbox.begin_direct_writes(DirectWrite { stream: stream.clone(), last, awaited });
        }
    }

    pub(super) fn end_direct_writes(&mut self) {
        if self.last.is_none() {
            self.last = self.handle.outbox.end_direct_writes();
        }
    }

    /// Gives all that has been played a moment to reach the player's record.
    pub(super) async fn await_training_record(&mut self) {
        if let Some(trainer) = &self.trainer {
            trainer.await_record().await;
        }
    }
}

fn no_table() -> Refusal {
    Refusal::new(Code::NoTable, "You are not at a table. Join one first: join CODE. To list them: tables")
}
