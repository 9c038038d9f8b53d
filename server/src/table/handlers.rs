//! What a table does with each kind of request. Nothing here is shown until its batch is stored.

use std::sync::Arc;

use cardroom_games::{Account, Closure, Input, TestChange};
use cardroom_protocol::{Chat, ChatText, Code, Departure, Frame, PlayerId, Refusal};

use super::inspection::inspect;
use super::new_rules::{RulesHash, replace};
use super::seat_quota::origin_of;
use super::storage_meter::Demand;
use super::{Context, TableActor, TableRequest, Viewer, ViewerRequest, count_tests, read_account};
use crate::actor::Recipient;
use crate::outbox::{Delivery, EncodedUpdate, Reply};
use crate::store::Visit;

impl TableActor {
    pub(super) async fn answer(
        &mut self,
        cx: &mut Context,
        from: Recipient,
        request: TableRequest,
    ) -> Result<Reply, Refusal> {
        Ok(match request {
            TableRequest::AsViewer(request) => {
                let (_, viewer) = cx.subscribers.get(from.id).ok_or_else(not_at_table)?;
                self.answer_viewer(viewer.clone(), cx, from, request)?
            }
            TableRequest::Enter { viewer, wants_seat, returns } => {
                let account = Box::pin(self.stored_account(cx, viewer.player)).await?;
                let viewer = Viewer { rules: RulesHash::if_standing(&self.table), ..*viewer };
                returns.with(self.enter(cx, from, viewer, wants_seat, account)?)
            }
            TableRequest::Summary(player, returns) => {
                let account = Box::pin(self.stored_account(cx, player)).await?;
                returns.with(self.table.summary(player, account.as_ref())?)
            }
            TableRequest::Inspect(filter, returns) => returns.with(inspect(&self.table, cx, &filter)),
            TableRequest::WriteAccounts(done) => {
                self.write_accounts(cx);
                done.with(())
            }
            TableRequest::Remove(player, done) => {
                self.remove(cx, player, Departure::Kicked);
                done.with(())
            }
            TableRequest::Forget(player, done) => done.with(self.forget(cx, player)?),
            // Everyone sees their hand settled before they go.
            TableRequest::Close(done) => {
                self.step(cx, Input::Close(Closure::Ordered));
                // A starting server reads only the snapshot to see why a standing table is closed.
                cx.batch.wants_snapshot = true;
                self.broadcaster.flush(&self.table, cx);
                self.send_away(cx, None, Departure::Closed);
                done.with(())
            }
            TableRequest::Replace(change, done) => done.with(replace(self, cx, *change)?),
            TableRequest::Order { order, sponsor, returns } => {
                cx.resources.meter.sponsor = sponsor.or(cx.resources.meter.sponsor);
                self.try_step(cx, Input::Order(*order))?;
                self.bot_jobs.grade(&cx.resources.limiter, &self.table, cx.resources.meter.sponsor, true);
                returns.with(self.table.report(cx.now)?)
            }
            TableRequest::IsSealed(returns) => returns.with(self.table.is_sealed()),
            TableRequest::Reopen(done) => {
                self.step(cx, Input::Reopen);
                cx.batch.wants_snapshot = true;
                done.with(())
            }
        })
    }

    fn answer_viewer(
        &mut self,
        viewer: Viewer,
        cx: &mut Context,
        from: Recipient,
        request: ViewerRequest,
    ) -> Result<Reply, Refusal> {
        let player = viewer.player;
        Ok(match request {
            ViewerRequest::Move { prompt, command, renews_visit, returns } => {
                cx.resources.seat_quota.refuse_lock(&self.table, &command)?;
                count_tests::refuse_autopilot(cx, player, &command)?;
                let faced = viewer.observes.then(|| self.table.observation(player).ok()).flatten();
                let decision = faced.map(|faced| Box::new((faced, (*command).clone())));
                let demand = Demand::of(&command, &self.table);
                let payer = cx.resources.meter.admit(demand, viewer.address, &self.table, &cx.subscribers)?;
                let change = self.decide(cx, None, Input::Command { player, prompt, command: *command })?;
                cx.resources.meter.cover(payer);
                if renews_visit {
                    self.note_visit(cx, player);
                }
                let update = self.broadcaster.reply(&self.table, cx, change, from.id, &viewer);
                returns.with(EncodedUpdate { decision, ..update })
            }
            ViewerRequest::Look(returns) => {
                let update = self.broadcaster.reply(&self.table, cx, None, from.id, &viewer);
                returns.with(self.with_about(update))
            }
            ViewerRequest::LookUp(query, returns) => returns.with(self.table.look_up(player, &query)?),
            ViewerRequest::Observe { follow, is_tested, returns } => {
                self.table.observation(player)?;
                let viewer = Viewer { observes: follow, is_tested: Some(is_tested), ..viewer };
                cx.subscribers.subscribe(from, viewer.clone());
                count_tests::follow_viewer(self, cx, &viewer);
                returns.with(self.table.observation(player)?)
            }
            ViewerRequest::CheckCount(returns) => {
                count_tests::refuse_untested(cx, &viewer)?;
                let observation = self.table.observation(player)?;
                self.step(cx, Input::Test { player, change: TestChange::CloseQuiz });
                returns.with(observation)
            }
            ViewerRequest::Rules(returns) => returns.with(Frame::Text { lines: self.table.explain() }),
            ViewerRequest::Chat(text, returns) => returns.with(self.chat(cx, &from, viewer, text)?),
            ViewerRequest::RecentChat(returns) => {
                returns.with(Frame::RecentChat { table: cx.id, lines: self.chat_log.lines_for(player) })
            }
            ViewerRequest::Rename(name, done) => {
                self.try_step(cx, Input::Rename { player, name: name.clone() })?;
                cx.subscribers.subscribe(from, Viewer { name, ..viewer });
                done.with(())
            }
            ViewerRequest::Leave(returns) => returns.with(self.leave(cx, &from, player)),
        })
    }

    /// The row of a player who is not seated. One written earlier in this batch is not in the store yet.
    pub(super) async fn stored_account(
        &mut self,
        cx: &mut Context,
        player: PlayerId,
    ) -> Result<Option<Account>, Refusal> {
        let row = match cx.batch.commit.accounts.iter().rfind(|row| row.player == player) {
            _ if self.table.seat_of(player).is_some() => None,
            Some(row) => row.account.clone(),
            None => {
                self.read_failure.clone().map_or(Ok(()), Err)?;
                let row = cx.runtime.journals.account(cx.id, player).await;
                row.map_err(|error| self.read_failure.insert(error.without_doubt().into()).clone())?
            }
        };
        row.map(|row| read_account(cx.id, &row)).transpose()
    }

    /// A table that someone has only watched is not one of theirs, and a tournament's is found through its club.
    fn note_visit(&self, cx: &mut Context, player: PlayerId) {
        let has_part = self.table.seat_of(player).is_some() || self.table.creator() == Some(player);
        if has_part && !self.table.is_in_tournament() {
            cx.batch.commit.visits.insert(player, Visit::of(&self.table, cx.clock.wall_time()));
        }
    }

    fn enter(
        &mut self,
        cx: &mut Context,
        from: Recipient,
        viewer: Viewer,
        wants_seat: bool,
        account: Option<Account>,
    ) -> Result<EncodedUpdate, Refusal> {
        let (player, name, address) = (viewer.player, viewer.name.clone(), viewer.address);
        let demand = (wants_seat && self.table.seat_of(player).is_none()).then_some(Demand::Seat);
        let payer = cx.resources.meter.admit(demand, address, &self.table, &cx.subscribers)?;
        let input = if wants_seat {
            cx.resources.seat_quota.admit(&self.table, &cx.subscribers, &viewer)?;
            Input::Join { player, name, account }
        } else {
            Input::Watch { player, name, account }
        };
        let change = self.decide(cx, origin_of(&self.table, address), input)?;
        cx.resources.meter.cover(payer);
        cx.resources.meter.note_arrival(address);
        if wants_seat || change.is_some() {
            self.note_visit(cx, player);
        }
        let change = count_tests::on_entry(self, cx, &viewer, change);
        if cx.subscribers.get(from.id).is_none() {
            self.broadcaster.skip_held_events(from.id);
        }
        cx.subscribers.subscribe(from.clone(), viewer.clone());
        self.chat_log.admit(player, &self.table);
        let update = self.broadcaster.reply(&self.table, cx, change, from.id, &viewer);
        Ok(self.with_about(update))
    }

    fn leave(&mut self, cx: &mut Context, from: &Recipient, player: PlayerId) -> Frame {
        cx.subscribers.unsubscribe(from.id);
        let change = self.decide(cx, None, Input::Leave { player }).expect("leaving is never refused");
        let account = change.iter().flat_map(|change| &change.accounts).rfind(|it| it.player() == player);
        // Every match starts with fresh banks.
        let bank = account.and_then(Account::bank).filter(|_| self.table.listing().stage.is_none());
        if let Some(change) = change {
            self.broadcaster.publish(&self.table, cx, change, None);
        }
        // Their other connections stay, and watch.
        match cx.subscribers.of_player(player).map(|viewer| viewer.name.clone()) {
            Some(name) => self.step(cx, Input::Watch { player, name, account: None }),
            None => self.step(cx, Input::Disconnect { player }),
        }
        Frame::Left { table: cx.id, why: Departure::Left, bank }
    }

    fn chat(
        &mut self,
        cx: &mut Context,
        from: &Recipient,
        Viewer { player, name, .. }: Viewer,
        text: ChatText,
    ) -> Result<Frame, Refusal> {
        self.table.check_chat(player)?;
        let name = self.table.name_of(player).cloned().unwrap_or(name);
        let seat = self.table.seat_of(player).map(|seat| seat.seat);
        let chat = self.chat_log.lines.add(cx.clock.wall_time(), |at_ms| Chat {
            table: cx.id,
            player,
            name,
            seat,
            text,
            at_ms,
        });
        for (to, _) in cx.subscribers.iter().filter(|(to, _)| to.id != from.id) {
            cx.batch.hold(to, Delivery::Chat(chat.clone()));
        }
        Ok(Frame::Chat(Arc::unwrap_or_clone(chat)))
    }

    fn with_about(&self, update: EncodedUpdate) -> EncodedUpdate {
        EncodedUpdate { about: Some(Box::new(self.table.about())), ..update }
    }
}

pub(super) fn not_at_table() -> Refusal {
    Refusal::new(Code::NoTable, "You are no longer at this table. Join or watch one.")
}
