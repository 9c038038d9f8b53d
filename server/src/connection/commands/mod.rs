//! Sends each command to whatever can answer it: the table, the club, or one of the services.

mod account;
mod clubs;
mod hello;
mod joining;
mod plans;
mod records;
mod sharing;
mod training;

use std::time::Duration;

use cardroom_protocol::{ChatText, Code, Command, Frame, Id, Refusal};
pub(super) use joining::sit_or_watch;
use tokio::time::timeout_at;

use super::session::Session;
use super::user::{User, refuse_longer};
use super::{Answer, Closed, Failure, Outcome, club_session};
use crate::config::{DEFAULT_PRESET, Limited, TRAINER_PRESET};
use crate::limits::Penalty;
use crate::services::{NewTable, Wanted, password_needed};
use crate::table::ViewerRequest;
use crate::text;

/// A wait that ends at `answer_by` has a more exact refusal, which comes first.
const TIME_TO_REFUSE: Duration = Duration::from_millis(300);
/// While a player goes on playing, the time of their visit is stored this often.
const VISIT_STORED_EVERY: Duration = Duration::from_secs(60);

pub(super) async fn carry_out(
    user: &mut User,
    session: &mut Session,
    command: Command,
    prompt: Option<u64>,
    id: Option<&Id>,
) -> Outcome<Answer> {
    if !user.is_admitted && !matches!(command, Command::Hello { .. } | Command::Quit {}) {
        return Err(password_needed().into());
    }
    let command = if session.club.is_some() { clubs::with_no_table(session, command) } else { command };
    check_limits(user, session, &command)?;
    match command {
        Command::Move(_) | Command::Bet { .. } => {
            make_move(user, session, command, prompt, Answering::Directly(id)).await
        }
        // Boxed, so that a move does not carry the weight of these futures.
        _ => Box::pin(dispatch_in_time(user, session, command, prompt)).await,
    }
}

/// A command may wait for a table and the store in turn, each within its own limit.
async fn dispatch_in_time(
    user: &mut User,
    session: &mut Session,
    command: Command,
    prompt: Option<u64>,
) -> Outcome<Answer> {
    let give_up_at = session.answer_by() + TIME_TO_REFUSE;
    timeout_at(give_up_at, dispatch(user, session, command, prompt)).await.unwrap_or_else(|_| {
        session.stop_entering();
        club_session::stop_entering(session);
        let why = "That took too long, so it may or may not have happened. Look before you try again.";
        Err(Refusal::new(Code::OutcomeUnknown, why).into())
    })
}

async fn dispatch(
    user: &mut User,
    session: &mut Session,
    command: Command,
    prompt: Option<u64>,
) -> Outcome<Answer> {
    Ok(match command {
        Command::Hello { name, token, code, password } => {
            account::admit(user, password.as_deref(), token.as_deref()).await?;
            // A person may be about to resume, and needs no player until then.
            if session.socket.is_text()
                && password.is_some()
                && (&name, &token, &code) == (&None, &None, &None)
            {
                return Ok(Frame::Text { lines: vec!["You are in.".into()] }.into());
            }
            hello::hello(user, session, name, token, code).await?
        }
        Command::Forget { confirm } => account::forget(user, session, confirm).await?.into(),
        Command::Create { preset, rules, private, stack, drill, watch, name } => {
            let name = name.map(|name| user.read_name_of("table", &name)).transpose()?;
            let preset = preset.unwrap_or_else(|| drill.map_or(DEFAULT_PRESET, |_| TRAINER_PRESET).into());
            let new = NewTable { preset, rules, stack, drill, private, watch, name };
            joining::create(user, session, new).await?.into()
        }
        Command::Join { table: Some(table), preset: None, rules, private, new } => {
            if private || new || !rules.is_empty() {
                Err(Refusal::bad_message("rules, private and new go with a preset, not with a table."))?;
            }
            joining::join(user, session, &table).await?.into()
        }
        Command::Join { table: None, preset: Some(preset), rules, private, new } => {
            joining::quick_join(user, session, Wanted::of(&preset, rules, private, new)?).await?.into()
        }
        Command::Join { .. } => Err(Refusal::bad_message("join takes either a table or a preset."))?,
        Command::Watch { table } => joining::enter(user, session, table.parse()?, false).await?.into(),
        Command::Look {} => session.ask(ViewerRequest::Look).await?.into(),
        Command::Leave {} => {
            user.log(session.table(), "leaves");
            session.leave().await?.into()
        }
        Command::Quit {} => {
            ignore_refusal(session.leave().await)?;
            ignore_refusal(club_session::leave(session, false).await)?;
            Frame::Bye { message: "Goodbye.".into() }.into()
        }
        Command::Chat { text } => session.ask(|returns| ViewerRequest::Chat(text, returns)).await?.into(),
        Command::RecentChat {} => session.ask(ViewerRequest::RecentChat).await?.into(),
        Command::Rules {} if session.table().is_some() => session.ask(ViewerRequest::Rules).await?.into(),
        Command::Rules {} => Frame::Text { lines: text::rules_in_general() }.into(),
        Command::Help {} => Frame::Text { lines: text::help() }.into(),
        Command::Ping {} => Frame::Pong {}.into(),
        Command::Presets {} => Frame::Presets { presets: cardroom_games::presets() }.into(),
        Command::Tables { after, follow } => {
            let page = session.lobby_feed.list(&user.services.lobby, &session.handle, after, follow);
            Frame::Tables(page.await?).into()
        }
        Command::Link {} => sharing::link(user, session).await?.into(),
        Command::Qr { text } => sharing::qr(user, session, text).await?.into(),
        Command::YourTables { after, hidden } => {
            Frame::YourTables(records::your_tables(user, session, after, hidden).await?).into()
        }
        Command::Hide { table, hidden } => records::hide(user, session, &table, hidden).await?.into(),
        Command::History { before, limit } => records::history(user, session, before, limit).await?.into(),
        Command::Standings { after } => records::standings(user, session, after.unwrap_or(0)).await?.into(),
        Command::Query(query) => records::look_up(user, session, query).await?.into(),
        Command::Stats {} => records::stats(user, session).await?.into(),
        Command::Advice { topic } => training::advise(user, session, topic).await?.into(),
        Command::Train { standard, test, odds, warn, utc_offset_minutes, system, indices, ramp } => {
            let changes =
                training::Changes { standard, test, odds, warn, utc_offset_minutes, system, indices, ramp };
            training::train(user, session, changes).await?.into()
        }
        Command::Count { running_count, true_count } => {
            training::check_count(user, session, running_count, true_count).await?.into()
        }
        Command::Countdown { running_count } => {
            training::count_down(user, session, running_count).await?.into()
        }
        Command::Plan(request) => plans::plan(user, session, *request).await?.into(),
        Command::Plans {} => plans::list(user).await?.into(),
        Command::SavePlan { name } => plans::save(user, session, &name).await?.into(),
        Command::OpenPlan { name } => plans::open(user, session, &name).await?.into(),
        Command::DeletePlan { name } => plans::delete(user, &name).await?.into(),
        Command::Practise { name, bots, drill } => {
            plans::practise(user, session, name, bots, drill).await?.into()
        }
        Command::Club(command) => clubs::carry_out(user, session, *command).await?,
        command => make_move(user, session, command, prompt, Answering::Here).await?,
    })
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
            name.as_deref().map(|typed| user.read_name_of("table", typed)).transpose()?;
            user.take(Limited::Renames)
        }
        Rules {} if session.table().is_some() => Ok(()),
        // A whole class goes to its tables at once, from one address.
        Join { table: Some(table), .. } if clubs::is_destination(session, table) => Ok(()),
        Club(command) => clubs::check_limits(user, command),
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
        | Countdown { .. }
        | Plan(_)
        | Plans {}
        | SavePlan { .. }
        | OpenPlan { .. }
        | DeletePlan { .. }
        | Practise { .. }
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

/// Who may write a move's answer.
enum Answering<'a> {
    Here,
    /// The store too, under this `id`.
    Directly(Option<&'a Id>),
}

/// For whatever the table's state machine decides.
async fn make_move(
    user: &User,
    session: &mut Session,
    command: Command,
    prompt: Option<u64>,
    answering: Answering<'_>,
) -> Outcome<Answer> {
    // A page sends this by itself.
    let is_played = !matches!(command, Command::Shown { .. });
    if is_played && training::wants_warnings(session) {
        Box::pin(training::warn_of(user, session, &command)).await?;
    }
    let renews_visit =
        is_played && session.visit_stored_at.is_none_or(|at| at + VISIT_STORED_EVERY <= session.command_at);
    let command = Box::new(command);
    let request = |returns| ViewerRequest::Move { prompt, command, renews_visit, returns };
    let answer = match answering {
        Answering::Here => Box::pin(session.ask(request)).await?.into(),
        Answering::Directly(id) => session.ask_directly(id, request).await?,
    };
    if renews_visit {
        session.visit_stored_at = Some(session.command_at);
    }
    if is_played {
        user.services.metrics.moved(session.command_at.elapsed());
        user.log(session.table(), "moved");
    }
    Ok(answer)
}

/// For a person who has just come to a table. A program asks for itself.
pub(super) async fn tell_recent_chat(session: &mut Session) -> Result<(), Closed> {
    match ignore_refusal(session.ask(ViewerRequest::RecentChat).await)? {
        Some(frame) if text::has_recent_chat(&frame) => session.socket.send(frame, None).await,
        _ => Ok(()),
    }
}

/// For a side effect of a command that stands whether or not the table agrees.
fn ignore_refusal<T>(reply: Outcome<T>) -> Result<Option<T>, Closed> {
    if matches!(reply, Err(Failure::Closed)) { Err(Closed) } else { Ok(reply.ok()) }
}
