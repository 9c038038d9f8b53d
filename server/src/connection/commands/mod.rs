//! Sends each command to whatever can answer it: the table, or one of the services.

mod hello;
mod joining;
mod records;
mod sharing;
mod training;

use std::time::Duration;

use cardroom_protocol::{ChatText, Command, Frame, Refusal};
pub(super) use joining::sit_or_watch;

use super::session::Session;
use super::user::{User, refuse_longer};
use super::{Answer, Closed, Failure, Services};
use crate::config::Limited;
use crate::limits::Penalty;
use crate::table::ViewerRequest;
use crate::text;

/// While a player goes on playing, the time of their visit is stored this often.
const VISIT_STORED_EVERY: Duration = Duration::from_secs(60);

/// The larger futures are boxed, so that a move does not carry their weight.
pub(super) async fn carry_out(
    services: &Services,
    user: &mut User,
    session: &mut Session,
    command: Command,
    prompt: Option<u64>,
) -> Result<Answer, Failure> {
    check_limits(user, session, &command)?;
    let frame = match command {
        Command::Hello { name, token, code } => {
            return Box::pin(hello::hello(services, user, session, name, token, code)).await;
        }
        Command::Create { preset, rules, private, stack, drill, watch, name } => {
            let new = joining::Creation { preset, rules, private, stack, drill, watch, name };
            return Box::pin(joining::create(services, user, session, new)).await.map(Answer::Update);
        }
        Command::Join { table, preset, rules, private, new } => {
            let wanted = joining::Destination::of(table, preset, rules, private, new)?;
            return Box::pin(joining::join(services, user, session, wanted)).await.map(Answer::Update);
        }
        Command::Watch { table } => {
            return Box::pin(joining::enter(services, user, session, table.parse()?, false))
                .await
                .map(Answer::Update);
        }
        Command::Look {} => return session.ask(ViewerRequest::Look).await.map(Answer::Update),
        Command::Leave {} => {
            user.log(session.table(), "leaves");
            Box::pin(session.leave()).await?
        }
        Command::Quit {} => {
            ignore_refusal(Box::pin(session.leave()).await)?;
            Frame::Bye { message: "Goodbye.".into() }
        }
        Command::Chat { text } => session.ask(|returns| ViewerRequest::Chat(text, returns)).await?,
        Command::RecentChat {} => session.ask(ViewerRequest::RecentChat).await?,
        Command::Rules {} if session.table().is_some() => session.ask(ViewerRequest::Rules).await?,
        Command::Rules {} => Frame::Text { lines: text::rules_in_general() },
        Command::Help {} => Frame::Text { lines: text::help() },
        Command::Ping {} => Frame::Pong {},
        Command::Presets {} => Frame::Presets { presets: cardroom_games::presets() },
        Command::Tables { after, follow } => Frame::Tables(
            Box::pin(session.lobby_feed.list(&services.lobby, &session.handle, after, follow)).await?,
        ),
        Command::Link {} => Box::pin(sharing::link(services, user, session)).await?,
        Command::Qr { text } => Box::pin(sharing::qr(user, session, text)).await?,
        Command::YourTables { after, hidden } => {
            let page = records::your_tables(
                &services.player_tables,
                user,
                session.answer_by(),
                after.unwrap_or(0),
                hidden,
            );
            Frame::YourTables(Box::pin(page).await?)
        }
        Command::Hide { table, hidden } => {
            Box::pin(records::hide(&services.player_tables, user, session, &table, hidden)).await?
        }
        Command::History { before, limit } => {
            Box::pin(records::history(&services.history, session, before, limit)).await?
        }
        Command::Standings { after } => {
            Box::pin(records::standings(&services.history, session, after.unwrap_or(0))).await?
        }
        Command::Query(query) => Box::pin(records::look_up(&services.history, user, session, query)).await?,
        Command::Stats {} => Box::pin(records::stats(services, user, session)).await?,
        Command::Advice { topic } => Box::pin(training::advise(user, session, topic)).await?,
        Command::Train { standard, test, odds, warn, utc_offset_minutes } => {
            let changes = training::Changes { standard, test, odds, warn, utc_offset_minutes };
            Box::pin(training::train(&services.training, user, session, changes)).await?
        }
        Command::Count { running_count } => {
            Box::pin(training::check_count(user, session, running_count)).await?
        }
        command => return make_move(services, user, session, command, prompt).await,
    };
    Ok(frame.into())
}

/// The limits and sanctions that go by the command alone.
fn check_limits(user: &mut User, session: &Session, command: &Command) -> Result<(), Refusal> {
    use Command::*;
    match command {
        AddBot { .. } => user.take(Limited::NewBots),
        Autopilot { until: Some(_), .. } => training::refuse_in_test(session),
        Advice { .. } => training::refuse_in_test(session).and_then(|()| user.take(Limited::Advice)),
        Chat { text } => check_chat(user, text),
        NameTable { name } => {
            session.need_table()?;
            name.as_deref().map(|typed| user.read_table_name(typed)).transpose()?;
            user.take(Limited::Renames)
        }
        Rules {} if session.table().is_some() => Ok(()),
        // Most of these read the store.
        Hello { .. }
        | Link {}
        | Qr { .. }
        | Tables { .. }
        | YourTables { .. }
        | Hide { .. }
        | Presets {}
        | Create { .. }
        | Join { .. }
        | Watch { .. }
        | Train { .. }
        | History { .. }
        | Standings { .. }
        | Query(_)
        | Stats {}
        | Rules {}
        | Help {} => user.limiter.take(Limited::Lookups),
        _ => Ok(()),
    }
}

fn check_chat(user: &mut User, text: &ChatText) -> Result<(), Refusal> {
    refuse_longer("A chat line", text.as_str(), user.limits().chat_length)?;
    text.check_length()?;
    user.check_for(Penalty::Mute)?;
    user.take(Limited::Chat)
}

/// For whatever the table's state machine decides.
async fn make_move(
    services: &Services,
    user: &User,
    session: &mut Session,
    command: Command,
    prompt: Option<u64>,
) -> Result<Answer, Failure> {
    // A page sends this by itself.
    let is_played = !matches!(command, Command::Shown { .. });
    if is_played && training::wants_warnings(session) {
        Box::pin(training::warn_of(user, session, &command)).await?;
    }
    let renews_visit =
        is_played && session.visit_stored_at.is_none_or(|at| at + VISIT_STORED_EVERY <= session.command_at);
    let command = Box::new(command);
    let update =
        session.ask(|returns| ViewerRequest::Move { prompt, command, renews_visit, returns }).await?;
    if renews_visit {
        session.visit_stored_at = Some(session.command_at);
    }
    if is_played {
        services.metrics.moved(session.command_at.elapsed());
        user.log(session.table(), "moved");
    }
    Ok(Answer::Update(update))
}

/// For a person who has just come to a table. A program asks for itself.
pub(super) async fn tell_recent_chat(session: &mut Session) -> Result<(), Closed> {
    match ignore_refusal(session.ask(ViewerRequest::RecentChat).await)? {
        Some(frame) if text::has_recent_chat(&frame) => session.socket.send(frame, None).await,
        _ => Ok(()),
    }
}

/// For a side effect of a command that stands whether or not the table agrees.
fn ignore_refusal<T>(reply: Result<T, Failure>) -> Result<Option<T>, Closed> {
    if matches!(reply, Err(Failure::Closed)) { Err(Closed) } else { Ok(reply.ok()) }
}
