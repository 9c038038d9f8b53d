//! What a club does with each kind of request. Nothing here is shown until its batch is stored.

use std::sync::Arc;

use cardroom_games::{Club, ClubInput};
use cardroom_protocol::{
    ChatText, ClubChat, ClubCommand, Code, Departure, Frame, PlayerId, Recovery, Refusal,
};

use super::actor::send_away;
use super::inspection::inspect;
use super::{ClubActor, ClubRequest, Context, MemberRequest};
use crate::actor::Recipient;
use crate::outbox::{ClubUpdate, Delivery, Reply};

/// About what a member adds to the store.
const BYTES_A_MEMBER: usize = 400;

impl ClubActor {
    pub(super) fn answer(
        &mut self,
        cx: &mut Context,
        from: Recipient,
        request: ClubRequest,
    ) -> Result<Reply, Refusal> {
        Ok(match request {
            ClubRequest::Enter { attendee, name, code, returns } => {
                let (size, player) = (self.club.size(), attendee.player);
                self.decide(cx, ClubInput::Join { player, name, code })?;
                cx.resources
                    .limiter
                    .for_address(attendee.address)
                    .spend_storage((self.club.size() - size) * BYTES_A_MEMBER);
                let before = cx.subscribers.get(from.id).map(|(_, it)| it.player);
                cx.subscribers.subscribe(from.clone(), attendee);
                before.into_iter().for_each(|before| self.disconnect(cx, before, false));
                returns.with(self.broadcaster.reply(&self.club, cx, from.id, player)?)
            }
            ClubRequest::AsMember(request) => {
                let (_, attendee) = cx.subscribers.get(from.id).ok_or_else(not_in_club)?;
                self.answer_member(attendee.player, cx, from, request)?
            }
            ClubRequest::Report(report, done) => {
                self.step(cx, ClubInput::Report(*report));
                done.with(())
            }
            ClubRequest::People(numbers, returns) => returns.with(self.club.people(&numbers)),
            ClubRequest::Inspect(filter, returns) => returns.with(inspect(&self.club, cx, &filter)),
            ClubRequest::Kick(player, done) => {
                send_away(cx, player, Departure::Kicked);
                self.disconnect(cx, player, true);
                done.with(())
            }
            ClubRequest::Forget(player, done) => {
                self.step(cx, ClubInput::Forget(player));
                self.chat.retain(|line| line.player != player);
                cx.batch.wants_snapshot = true;
                done.with(())
            }
            ClubRequest::Close(is_closed, done) => {
                self.step(cx, ClubInput::Close(is_closed));
                // Closed clubs are found by their snapshots.
                cx.batch.wants_snapshot = true;
                done.with(())
            }
        })
    }

    fn answer_member(
        &mut self,
        player: PlayerId,
        cx: &mut Context,
        from: Recipient,
        request: MemberRequest,
    ) -> Result<Reply, Refusal> {
        Ok(match request {
            MemberRequest::Look { after: 0, returns } => {
                returns.with(self.broadcaster.reply(&self.club, cx, from.id, player)?)
            }
            MemberRequest::Look { after, returns } => {
                returns.with(self.broadcaster.update(&self.club, cx, player, after as usize)?)
            }
            MemberRequest::Command(command, returns) => {
                let is_start = matches!(*command, ClubCommand::StartTournament {});
                let change = self.decide(cx, ClubInput::Command { player, command: *command })?;
                if is_start {
                    cx.resources.starter = cx.subscribers.get(from.id).map(|(_, it)| it.address);
                }
                let seconds = Club::RECOVERY_LASTS.as_secs() as u32;
                let recovery = change.recovery.map(|(member, code)| Recovery {
                    member,
                    code,
                    seconds,
                    url: String::new(),
                });
                returns
                    .with(ClubUpdate { recovery, ..self.broadcaster.reply(&self.club, cx, from.id, player)? })
            }
            MemberRequest::List(table, returns) => {
                self.decide(cx, ClubInput::List { player, table: *table })?;
                returns.with(self.broadcaster.reply(&self.club, cx, from.id, player)?)
            }
            MemberRequest::Chat(text, returns) => returns.with(self.chat(cx, &from, player, text)?),
            MemberRequest::RecentChat(returns) => returns
                .with(Frame::RecentClubChat { club: cx.id, lines: self.chat.iter().cloned().collect() }),
            MemberRequest::Rename(name, done) => {
                self.decide(cx, ClubInput::Rename { player, name })?;
                done.with(())
            }
            MemberRequest::Leave { for_good, returns } => {
                if for_good {
                    self.decide(
                        cx,
                        ClubInput::Command { player, command: ClubCommand::LeaveClub { for_good } },
                    )?;
                }
                cx.subscribers.unsubscribe(from.id);
                self.disconnect(cx, player, true);
                returns.with(Frame::LeftClub { club: cx.id, why: Departure::Left })
            }
        })
    }

    fn chat(
        &mut self,
        cx: &mut Context,
        from: &Recipient,
        player: PlayerId,
        text: ChatText,
    ) -> Result<Frame, Refusal> {
        let name = self.club.speaker(player)?;
        let line =
            self.chat.add(cx.clock.wall_time(), |at_ms| ClubChat { club: cx.id, player, name, text, at_ms });
        for (to, _) in cx.subscribers.iter().filter(|(to, _)| to.id != from.id) {
            cx.batch.hold(to, Delivery::ClubChat(line.clone()));
        }
        Ok(Frame::ClubChat(Arc::unwrap_or_clone(line)))
    }
}

pub(super) fn not_in_club() -> Refusal {
    Refusal::new(Code::NoTable, "You are no longer in this club. Join it again.")
}
