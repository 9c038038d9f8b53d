//! `hello`, and becoming a guest without it.

use cardroom_protocol::{Code, Frame, LinkCode, Name, PlayerId, Refusal, TableCode, VERSION, Welcome};

use super::{clubs, ignore_refusal, records, sit_or_watch};
use crate::config::Limited;
use crate::connection::session::Session;
use crate::connection::socket::Socket;
use crate::connection::user::{User, refuse_longer};
use crate::connection::{Answer, Failure, Outcome, Services};
use crate::limits::Penalty;
use crate::services::Identity;
use crate::table::ViewerRequest;

const TABLES_IN_WELCOME: usize = 100;

/// The player on this connection, who is stored as a guest if they have not said hello.
pub(super) async fn identify(user: &mut User, socket: &mut Socket) -> Outcome<Identity> {
    if let Some(identity) = &mut user.identity {
        user.services.players.keep_from_expiring(identity).await;
        return Ok(identity.clone());
    }
    user.limiter.take(Limited::NewPlayers)?;
    let mut guest = user.services.players.new_guest();
    user.services.players.save(&mut guest).await?;
    user.services.players.admit(&guest).await;
    user.identity = Some(guest.clone());
    if socket.is_text() {
        socket.send(welcome(&user.services, guest.clone(), Vec::new()), None).await?;
    }
    Ok(guest)
}

/// Another connection may have renamed the player. If each kept its own name, taking turns would rename a seat
/// without limit.
pub(super) async fn refresh_name(user: &mut User) {
    if let Some(identity) = &mut user.identity
        && let Ok(stored) = user.services.players.by_token(&identity.token).await
    {
        identity.name = stored.name;
    }
}

pub(super) async fn hello(
    user: &mut User,
    session: &mut Session,
    name: Option<String>,
    token: Option<String>,
    code: Option<LinkCode>,
) -> Outcome<Answer> {
    let players = user.services.players.clone();
    let name = name.map(|name| read_name(user, &name)).transpose()?;
    let known = match (token, &code) {
        (Some(_), Some(_)) => {
            return Err(Refusal::bad_message("hello takes either a token or a code.").into());
        }
        (Some(token), None) => Some(players.by_token(&token).await?),
        (None, Some(code)) => {
            user.limiter.take(Limited::DeviceCodes)?;
            Some(players.by_link(code).await?)
        }
        (None, None) => {
            refresh_name(user).await;
            user.identity.clone()
        }
    };
    let new_name = name.clone().filter(|name| known.as_ref().is_none_or(|known| known.name != *name));
    check_hello(user, known.as_ref().map(|known| known.player), new_name.as_ref())?;
    let is_returning = known.is_some();
    let mut identity = Identity { is_guest: false, ..known.unwrap_or_else(|| players.new_guest()) };
    let tables = user.services.player_tables.visits.tables_of(identity.player, TABLES_IN_WELCOME);
    let tables = tables.await.map_err(Refusal::from)?;
    let is_same_player = user.player() == Some(identity.player);
    if let Some(name) = name.filter(|_| is_same_player && session.table().is_some()) {
        match session.ask(|done| ViewerRequest::Rename(name, done)).await {
            // A table that cannot answer takes the name when the player next enters it.
            Err(Failure::Refused(refusal)) if refusal.code != Code::NotAllowed => {}
            renamed => renamed?,
        }
    }
    // This uses the code up, so it comes after everything that could refuse.
    if let Some(code) = &code {
        players.redeem_link(code, &identity.token).await?;
    }
    if !is_returning || new_name.is_some() {
        let mut renamed = Identity { name: new_name.unwrap_or(identity.name.clone()), ..identity.clone() };
        match players.save(&mut renamed).await {
            Ok(()) => identity = renamed,
            // The code is spent, so the device must get its token. The welcome shows the name that stands.
            Err(_) if code.is_some() => {}
            Err(refusal) => return Err(refusal.into()),
        }
    }
    players.keep_from_expiring(&mut identity).await;
    players.admit(&identity).await;

    let previous = user.identity.replace(identity.clone());
    let club = clubs::follow_player(session, previous.as_ref(), &identity).await?;
    let (frame, is_text) = (welcome(&user.services, identity, tables), session.socket.is_text());
    if let Some(club) = club.filter(|_| is_text) {
        session.detach();
        session.socket.send(frame, None).await?;
        return clubs::join(user, session, club.as_str(), None).await.map(Answer::from);
    }
    if let (Some(previous), Some(table)) = (previous.filter(|_| !is_same_player), session.table()) {
        // A guest's seat was a stand-in for the one that the token holds.
        if previous.is_guest && is_text {
            ignore_refusal(session.leave().await)?;
        }
        session.detach();
        if is_text {
            session.socket.send(frame, None).await?;
            return sit_or_watch(user, session, table).await.map(Answer::Update);
        }
    }
    // A person who comes back is shown their tables and clubs. A program asks for them.
    let mut answer = frame;
    if is_text && is_returning && !is_same_player {
        let tables =
            records::your_tables(user, session, None, false).await.ok().filter(|it| !it.tables.is_empty());
        let clubs = user.services.clubs.of(user.player()).await.ok().filter(|clubs| !clubs.is_empty());
        for list in
            tables.map(Frame::YourTables).into_iter().chain(clubs.map(|clubs| Frame::YourClubs { clubs }))
        {
            session.socket.send(std::mem::replace(&mut answer, list), None).await?;
        }
    }
    Ok(answer.into())
}

/// A name that no server would take for its length is told this server's limit.
fn read_name(user: &User, typed: &str) -> Result<Name, Refusal> {
    let too_long = || refuse_longer("A name", typed.trim(), user.limits().name_length).err();
    typed.parse().map_err(|refusal| too_long().unwrap_or(refusal))
}

/// `player` is None for someone new.
fn check_hello(user: &mut User, player: Option<PlayerId>, new_name: Option<&Name>) -> Result<(), Refusal> {
    user.services.sanctions.check(Penalty::Ban, player, user.address)?;
    if let Some(name) = new_name {
        refuse_longer("A name", name.as_str(), user.limits().name_length)?;
    }
    match (player, new_name) {
        (None, _) => user.limiter.take(Limited::NewPlayers),
        (Some(_), None) => Ok(()),
        (Some(_), Some(_)) => {
            // A name could say what its owner may not.
            user.services.sanctions.check(Penalty::Mute, player, user.address)?;
            user.limiter.take_as(player, Limited::Renames)
        }
    }
}

fn welcome(
    services: &Services,
    Identity { player, name, token, .. }: Identity,
    tables: Vec<TableCode>,
) -> Frame {
    let web_client = services.web_client_id.into();
    Frame::Welcome(Welcome { player, name, token, protocol: VERSION, web_client, tables })
}
