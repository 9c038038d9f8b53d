//! The commands for clubs and their tournaments.

use std::time::Duration;

use cardroom_games::RecordKind;
use cardroom_protocol::{ClubCode, ClubCommand, Command, Frame, LinkCode, Refusal, TableName};
use tokio::time::{Instant, sleep};

use super::hello::{identify, refresh_name};
use super::{check_chat, ignore_refusal};
use crate::club::{Attendee, MemberRequest};
use crate::config::{DEFAULT_PRESET, Limited};
use crate::connection::club_session::{self, ask};
use crate::connection::session::Session;
use crate::connection::user::{User, refuse_longer};
use crate::connection::{Answer, Closed, Outcome};
use crate::limits::Penalty;
use crate::outbox::ClubUpdate;
use crate::services::{Identity, NewTable};

/// How long the answer to `start_tournament` waits for the stage's tables, so as to have `you.table`.
const OPENING_AWAITED: Duration = Duration::from_secs(2);
const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(20);

/// For someone who is in a club and at no table, the words for a table mean the like for the club.
/// So they do for a person who is left at a finished stage's table.
pub(super) fn with_no_table(session: &Session, command: Command) -> Command {
    if (session.table().is_some() && !session.socket.is_at_finished_stage())
        || club_session::code(session).is_none()
    {
        return command;
    }
    command.for_club()
}

pub(super) fn is_destination(session: &Session, table: &str) -> bool {
    session.club.as_ref().and_then(|club| club.destination()).is_some_and(|it| it.as_str() == table)
}

pub(super) fn check_limits(user: &mut User, command: &ClubCommand) -> Result<(), Refusal> {
    use ClubCommand::*;
    match command {
        Club { after: None | Some(0) } | LeaveClub { for_good: false } | RecentClubChat {} => return Ok(()),
        ClubChat { text } => return check_chat(user, text),
        AddEntrantBot { .. } => return user.take(Limited::NewBots),
        NameClub { name } | CreateClub { name: Some(name) } => drop(user.read_name_of("club", name)?),
        CreateTournament { name: Some(name), .. } => drop(user.read_name_of("tournament", name)?),
        RenameMember { name, .. } => {
            refuse_longer("A name", name.trim(), user.limits().name_length)?;
            user.check_for(Penalty::Mute)?;
        }
        JoinClub { code: Some(_), .. } | RecoverMember { .. } => user.limiter.take(Limited::DeviceCodes)?,
        _ => {}
    }
    if let CreateClub { .. } | OpenClubTable { .. } | StartTournament {} = command {
        user.limiter.of_address.check(Limited::StoredKilobytes)?;
        user.limiter.of_address.check(Limited::NewTables)?;
    }
    user.limiter.take(Limited::Lookups)
}

pub(super) async fn carry_out(
    user: &mut User,
    session: &mut Session,
    command: ClubCommand,
) -> Outcome<Answer> {
    session.socket.note_asked(&command);
    Ok(match command {
        ClubCommand::CreateClub { name } => create(user, session, name).await?.into(),
        ClubCommand::JoinClub { club, code } => join(user, session, &club, code).await?.into(),
        ClubCommand::Club { after } => look(session, after.unwrap_or(0)).await?.into(),
        ClubCommand::LeaveClub { for_good } => club_session::leave(session, for_good).await?.into(),
        ClubCommand::YourClubs {} => {
            Frame::YourClubs { clubs: user.services.clubs.of(user.player()).await? }.into()
        }
        ClubCommand::Programmes {} => Frame::Programmes { programmes: cardroom_games::programmes() }.into(),
        ClubCommand::ClubResults { tournament, season, after } => {
            results(user, session, tournament, season, after).await?.into()
        }
        ClubCommand::ClubChat { text } => {
            ask(session, |returns| MemberRequest::Chat(text, returns)).await?.into()
        }
        ClubCommand::RecentClubChat {} => ask(session, MemberRequest::RecentChat).await?.into(),
        ClubCommand::OpenClubTable { preset, rules, name } => {
            let name = name.map(|name| user.read_name_of("table", &name)).transpose()?;
            let preset = preset.unwrap_or_else(|| DEFAULT_PRESET.into());
            open_table(user, session, NewTable { preset, rules, name, private: true, ..NewTable::default() })
                .await?
                .into()
        }
        ClubCommand::StartTournament {} => start(user, session).await?.into(),
        command => ask(session, |returns| MemberRequest::Command(Box::new(command), returns)).await?.into(),
    })
}

async fn look(session: &mut Session, after: u32) -> Outcome<ClubUpdate> {
    ask(session, |returns| MemberRequest::Look { after, returns }).await
}

async fn create(user: &mut User, session: &mut Session, name: Option<String>) -> Outcome<ClubUpdate> {
    let name = TableName::of("club", name.as_deref().unwrap_or(cardroom_games::Club::UNNAMED))?;
    user.limiter.take(Limited::NewTables)?;
    refresh_name(user).await;
    let owner = identify(user, &mut session.socket).await?;
    let club = user.services.clubs.found(name, owner.player, &owner.name).await?;
    enter(user, session, club, None).await
}

pub(super) async fn join(
    user: &mut User,
    session: &mut Session,
    typed: &str,
    code: Option<LinkCode>,
) -> Outcome<ClubUpdate> {
    let club = user.services.clubs.find(typed, &user.limiter.of_address, user.player()).await?;
    refresh_name(user).await;
    enter(user, session, club, code).await
}

async fn enter(
    user: &mut User,
    session: &mut Session,
    club: ClubCode,
    code: Option<LinkCode>,
) -> Outcome<ClubUpdate> {
    let Identity { player, name, .. } = identify(user, &mut session.socket).await?;
    let (club, attendee) =
        (user.services.clubs.clubs.start(club)?, Attendee { player, address: user.address });
    club_session::enter(session, club, attendee, name, code).await
}

async fn open_table(user: &mut User, session: &mut Session, new: NewTable) -> Outcome<ClubUpdate> {
    club_session::need(session)?;
    user.limiter.take(Limited::NewTables)?;
    let opener = identify(user, &mut session.socket).await?.player;
    let table = user.services.lobby.create(opener, new, &Default::default()).await?;
    ask(session, |returns| MemberRequest::List(Box::new(table), returns)).await
}

async fn start(user: &mut User, session: &mut Session) -> Outcome<ClubUpdate> {
    let command = Box::new(ClubCommand::StartTournament {});
    let mut update = ask(session, |returns| MemberRequest::Command(command, returns)).await?;
    // However many tables it opens, each is for members who are connected, or for at most 100 bots.
    let _ = user.limiter.take(Limited::NewTables);
    while update.is_opening && Instant::now() < session.command_at + OPENING_AWAITED {
        sleep(LOOK_AGAIN_AFTER).await;
        let Some(later) = ignore_refusal(look(session, 0).await)? else { break };
        update = later;
    }
    Ok(update)
}

async fn results(
    user: &User,
    session: &mut Session,
    tournament: Option<u32>,
    season: Option<u32>,
    after: Option<u32>,
) -> Result<Frame, Refusal> {
    let (club, after) = (club_session::need(session)?, after.unwrap_or(0));
    let kind = match (tournament, season) {
        (Some(_), Some(_)) => {
            return Err(Refusal::bad_message("club_results takes either a tournament or a season."));
        }
        (_, None) => RecordKind::Tournament,
        (None, Some(_)) => RecordKind::Season,
    };
    let page = user
        .services
        .clubs
        .page(
            club,
            &club_session::url_of(session, club),
            kind,
            tournament.or(season.filter(|&number| number > 0)),
            after,
        )
        .await?;
    Ok(Frame::ClubResults(Box::new(page)))
}

/// After a `hello`. Returns the club that the connection has had to leave, if it is now another player's.
pub(super) async fn follow_player(
    session: &mut Session,
    before: Option<&Identity>,
    now: &Identity,
) -> Result<Option<ClubCode>, Closed> {
    let Some((club, before)) = club_session::code(session).zip(before) else { return Ok(None) };
    if before.player == now.player {
        if before.name != now.name {
            // A club that cannot answer takes the name when the player next enters it.
            ignore_refusal(ask(session, |done| MemberRequest::Rename(now.name.clone(), done)).await)?;
        }
        return Ok(None);
    }
    // A guest was a stand-in for the member that the token holds.
    if before.is_guest && session.socket.is_text() {
        ignore_refusal(club_session::leave(session, true).await)?;
    }
    club_session::detach(session);
    Ok(Some(club))
}
