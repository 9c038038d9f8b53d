//! The club that a connection is in: asking it things, and showing what it sends.

use std::sync::Arc;

use cardroom_protocol::{ClubCode, Code, Frame, Id, LinkCode, Name, Refusal, TableCode};

use super::session::Session;
use super::socket::Closed;
use super::{Failure, Outcome};
use crate::actor::ActorRef;
use crate::club::{Attendee, ClubActor, ClubRequest, MemberRequest};
use crate::outbox::{ClubUpdate, Delivery, Reply, ReplyType, Returns};

#[derive(Default)]
pub(super) struct ClubSession {
    club: Option<ActorRef<ClubActor>>,
    /// A club that has been asked to let this connection in, and may have.
    entering: Option<ActorRef<ClubActor>>,
    /// When a club changes its owner, an older frame can come after the one with this.
    seq: u64,
    /// `you.table` and `you.table_since`, as last shown.
    destination: Option<(TableCode, u64)>,
    /// The destination is new, and a text socket is yet to be taken there.
    is_called: bool,
}

impl ClubSession {
    pub(super) fn code(&self) -> Option<ClubCode> {
        self.club.as_ref().map(|club| club.id)
    }

    pub(super) fn destination(&self) -> Option<TableCode> {
        self.destination.map(|(table, _)| table)
    }

    pub(super) fn take_call(&mut self) -> Option<TableCode> {
        self.destination().filter(|_| std::mem::take(&mut self.is_called))
    }
}

pub(super) fn code(session: &Session) -> Option<ClubCode> {
    session.club.as_ref()?.code()
}

pub(super) fn need(session: &Session) -> Result<ClubCode, Refusal> {
    code(session).ok_or_else(no_club)
}

fn no_club() -> Refusal {
    Refusal::new(
        Code::NoTable,
        "You are not in a club. Join one by its link, or start one: club new Thursdays",
    )
}

pub(super) fn url_of(session: &Session, club: ClubCode) -> String {
    format!("{}/c/{club}", session.base_url)
}

pub(super) async fn ask<T: ReplyType>(
    session: &mut Session,
    request: impl FnOnce(Returns<T>) -> MemberRequest,
) -> Outcome<T> {
    let club = session.club.as_ref().and_then(|it| it.club.clone()).ok_or_else(no_club)?;
    session.call(&club, ClubRequest::AsMember(request(Returns::new()))).await
}

/// Leaves the old club only once the new one has agreed, so that a refusal changes nothing.
pub(super) async fn enter(
    session: &mut Session,
    club: ActorRef<ClubActor>,
    attendee: Attendee,
    name: Name,
    code: Option<LinkCode>,
) -> Outcome<ClubUpdate> {
    session.club.get_or_insert_default().entering = Some(club.clone());
    let entered =
        session.call(&club, ClubRequest::Enter { attendee, name, code, returns: Returns::new() }).await;
    match &entered {
        Ok(_) => {
            let old = session
                .club
                .replace(Box::new(ClubSession { club: Some(club.clone()), ..ClubSession::default() }));
            old.and_then(|it| it.club)
                .filter(|old| old.id != club.id)
                .into_iter()
                .for_each(|old| old.detach(session.handle.id));
        }
        // Nothing was done.
        Err(Failure::Refused(refusal)) if refusal.code == Code::Unavailable => {
            session.club.get_or_insert_default().entering = None
        }
        Err(_) => stop_entering(session),
    }
    entered
}

/// For when `enter` is cut short. With no reply heard, the club may have let this connection in.
pub(super) fn stop_entering(session: &mut Session) {
    let entering = session.club.as_mut().and_then(|it| it.entering.take());
    entering
        .filter(|club| Some(club.id) != code(session))
        .into_iter()
        .for_each(|club| club.detach(session.handle.id));
}

/// Stops following the club. Its player stays a member.
pub(super) fn detach(session: &mut Session) {
    stop_entering(session);
    session.club.take().and_then(|it| it.club).into_iter().for_each(|club| club.detach(session.handle.id));
}

pub(super) async fn leave(session: &mut Session, for_good: bool) -> Outcome<Frame> {
    let club = session.club.as_mut().and_then(|it| it.club.take()).ok_or_else(no_club)?;
    // With the club taken out, word of its sending this connection away makes no second frame.
    let left = session
        .call(&club, ClubRequest::AsMember(MemberRequest::Leave { for_good, returns: Returns::new() }))
        .await;
    match &left {
        Ok(_) => session.club = None,
        Err(Failure::Refused(refusal)) if refusal.code != Code::OutcomeUnknown => {
            session.club.get_or_insert_default().club = Some(club)
        }
        Err(_) => {
            session.club = None;
            club.detach(session.handle.id);
        }
    }
    left
}

/// For a delivery that no table sent.
pub(super) async fn pass_on(session: &mut Session, delivery: Delivery) -> Result<(), Closed> {
    let frame = match delivery {
        Delivery::Club(update) if is_news(session, &update) => {
            return show(session, *update, None, false).await;
        }
        // A reply that came after its time was up took the place of a frame that is still news.
        Delivery::Reply { reply: Ok(reply @ Reply::Other(_)), .. } => match ClubUpdate::from_reply(reply) {
            Some(update) if is_news(session, &update) && update.is_first_page => {
                return show(session, update, None, false).await;
            }
            _ => return Ok(()),
        },
        Delivery::ClubChat(line) if code(session) == Some(line.club) => {
            Frame::ClubChat(Arc::unwrap_or_clone(line))
        }
        Delivery::RemovedFromClub(club, why) if code(session) == Some(club) => {
            let own = session.club.get_or_insert_default();
            **own = ClubSession { entering: own.entering.take(), ..ClubSession::default() };
            Frame::LeftClub { club, why }
        }
        _ => return Ok(()),
    };
    session.socket.send(frame, None).await
}

pub(super) fn is_news(session: &Session, update: &ClubUpdate) -> bool {
    session.club.as_ref().is_some_and(|it| it.code() == Some(update.club) && it.seq <= update.seq)
}

pub(super) async fn show(
    session: &mut Session,
    mut update: ClubUpdate,
    id: Option<&Id>,
    is_answer: bool,
) -> Result<(), Closed> {
    let (invite, is_text) = (url_of(session, update.club), session.socket.is_text());
    // A browser sends no fragment to any server, so the code stays out of their logs.
    update.recovery.iter_mut().for_each(|it| it.url = format!("{invite}#member={}", it.code));
    if let Some(own) = &mut session.club {
        own.is_called |= is_text && own.destination != update.destination;
        (own.seq, own.destination) = (update.seq, update.destination);
    }
    session.socket.show_club(&update, &invite, id, is_answer).await
}
