//! The commands that read what has been played: a player's tables, and a table's history, standings and reviews.

use cardroom_games::LookupStep;
use cardroom_protocol::{Code, Frame, Query, Refusal, YourTables};
use tokio::time::timeout_at;

use crate::config::Limited;
use crate::connection::Outcome;
use crate::connection::session::Session;
use crate::connection::user::User;

use crate::store::Detail;
use crate::table::{TableRequest, ViewerRequest, is_stage_code};
use crate::text;

pub(super) async fn your_tables(
    user: &User,
    session: &mut Session,
    after: Option<u32>,
    hidden: bool,
) -> Result<YourTables, Refusal> {
    let late = |_| Refusal::new(Code::Unavailable, "Your tables took too long to read. Try again.");
    let page = user.services.player_tables.page(user.player(), after.unwrap_or(0), hidden);
    timeout_at(session.answer_by(), page).await.map_err(late)?
}

/// The refusal is the same whether or not there is such a table, so it gives no code away.
pub(super) async fn hide(
    user: &User,
    session: &mut Session,
    table: &str,
    hidden: bool,
) -> Result<Frame, Refusal> {
    let table = table.parse()?;
    let unknown = || Refusal::new(Code::NoTable, format!("{table} is not one of your tables."));
    let player = user.player().ok_or_else(unknown)?;
    user.services
        .player_tables
        .visits
        .hide_visit(player, table, hidden)
        .await?
        .then_some(())
        .ok_or_else(unknown)?;
    if session.table() == Some(table) {
        session.visit_stored_at = None;
    }
    Ok(Frame::Hidden { table, hidden })
}

pub(super) async fn history(
    user: &User,
    session: &mut Session,
    before: Option<u64>,
    limit: Option<u32>,
) -> Outcome<Frame> {
    let (table, limit) =
        (session.need_table()?, limit.or(session.socket.is_text().then_some(text::ROUNDS_SHOWN)));
    let is_sealed = is_stage_code(table) && session.ask_table(TableRequest::IsSealed).await?;
    let mut page = user.services.history.page(table, &session.url_of(table), before, limit).await?;
    // A proof has the seed of every round of a duplicate stage.
    page.rounds.iter_mut().filter(|_| is_sealed).for_each(|round| round.proof = None);
    Ok(Frame::History(page))
}

pub(super) async fn standings(user: &User, session: &mut Session, after: u32) -> Outcome<Frame> {
    let table = session.need_table()?;
    session.ask_table(TableRequest::WriteAccounts).await?;
    Ok(Frame::Standings(user.services.history.standings(table, after).await?))
}

pub(super) async fn stats(user: &User, session: &mut Session) -> Outcome<Frame> {
    let Some(player) = user.player() else {
        return Ok(Frame::Stats { table: None, record: None, practice: None });
    };
    let (table, mut record) = (session.table(), None);
    if let Some(table) = table {
        session.ask_table(TableRequest::WriteAccounts).await?;
        record = user.services.history.record(table, player).await?;
    }
    session.await_training_record().await;
    Ok(Frame::Stats { table, record, practice: user.services.training.read(player).await?.map(Box::new) })
}

pub(super) async fn look_up(user: &mut User, session: &mut Session, query: Query) -> Outcome<Frame> {
    let mut step = session.ask(|returns| ViewerRequest::LookUp(Box::new(query), returns)).await?.next_step();
    if !matches!(step, LookupStep::Done(_)) {
        user.take(Limited::Advice)?;
    }
    loop {
        step = match step {
            LookupStep::Done(frame) => return Ok(*frame),
            LookupStep::Compute(work) => return Ok(user.compute(session.answer_by(), work).await?),
            LookupStep::ReadHistory(rounds, then) => {
                let found =
                    user.services.history.rounds(session.need_table()?, rounds, 1, Detail::Full).await?;
                then(found.first())?
            }
        }
    }
}
