//! The commands that take a connection to a table: `create`, `join` and `watch`.

use std::time::Duration;

use cardroom_games::DrillMaterial;
use cardroom_protocol::{Code, Drill, Frame, Overrides, PlayerId, Refusal, Standard, TableCode};
use tokio::time::{Instant, sleep};

use super::hello::{identify, refresh_name};
use super::training;
use crate::config::Limited;
use crate::connection::session::Session;
use crate::connection::user::User;
use crate::connection::{Failure, Outcome, Services};
use crate::outbox::EncodedUpdate;
use crate::services::{Identity, NewTable, Wanted, candidates};
use crate::table::{Viewer, is_stage_code};

/// A club shows a member their seat before its table has heard that they were let back, or have a new device.
const SEAT_AWAITED: Duration = Duration::from_secs(3);
const ASK_AGAIN_AFTER: Duration = Duration::from_millis(200);

type Entered = Outcome<EncodedUpdate>;

pub(super) async fn create(user: &mut User, session: &mut Session, new: NewTable) -> Entered {
    user.limiter.of_address.check(Limited::StoredKilobytes)?;
    user.limiter.take(Limited::NewTables)?;
    let (creator, wants_seat) = (identify(user, &mut session.socket).await?.player, !new.watch);
    let material = drill_material(user, session, creator, &new).await?;
    let table = user.services.lobby.create(creator, new, &material).await?.table;
    enter_known(user, session, table, wants_seat).await
}

async fn drill_material(
    user: &User,
    session: &mut Session,
    creator: PlayerId,
    new: &NewTable,
) -> Outcome<DrillMaterial> {
    let mistakes = match new.drill {
        Some(Drill::Mistakes) => {
            session.await_training_record().await;
            user.services.training.mistakes(creator).await?
        }
        Some(Drill::Indices) => Vec::new(),
        _ => return Ok(DrillMaterial::default()),
    };
    let settings = training::settings(session);
    let counting = (new.drill == Some(Drill::Indices) || settings.standard == Standard::Count)
        .then(|| settings.counting.clone());
    let (preset, rules) = (cardroom_games::preset(&new.preset)?, new.rules.clone());
    let prepare = move || cardroom_games::drill_material(&preset, &rules, mistakes, counting);
    Ok(user.compute(session.answer_by(), prepare).await?)
}

/// People type `join vegas` as readily as `join MAIN`. A preset's name does not count as a wrong code.
pub(super) async fn join(user: &mut User, session: &mut Session, name: &str) -> Entered {
    match (name.parse(), cardroom_games::preset(name).is_ok()) {
        (Ok(table), true) if user.services.lobby.has(table).await? => enter(user, session, table, true).await,
        (table, false) => enter(user, session, table?, true).await,
        _ => quick_join(user, session, Wanted::of(name, Overrides::new(), false, false)?).await,
    }
}

/// Resumes the player's own game of this preset, or sits at a public table, or opens one if none has room.
pub(super) async fn quick_join(user: &mut User, session: &mut Session, wanted: Wanted) -> Entered {
    let Services { lobby, player_tables, .. } = &*user.services;
    for table in candidates(lobby, player_tables, &wanted, user.player(), session.table()).await? {
        match enter(user, session, table, true).await {
            Err(Failure::Refused(refusal)) if is_no_seat(&refusal) => {}
            entered => return entered,
        }
    }
    create(user, session, wanted.table).await
}

pub(crate) async fn sit_or_watch(user: &mut User, session: &mut Session, table: TableCode) -> Entered {
    match enter(user, session, table, true).await {
        Err(Failure::Refused(refusal)) if is_no_seat(&refusal) => {
            let watching = enter(user, session, table, false).await?;
            user.services.metrics.refused(refusal.code);
            session.socket.send(Frame::Error(refusal), None).await?;
            Ok(watching)
        }
        entered => entered,
    }
}

pub(super) async fn enter(
    user: &mut User,
    session: &mut Session,
    table: TableCode,
    wants_seat: bool,
) -> Entered {
    let is_sent_there =
        |session: &Session| session.club.as_ref().and_then(|club| club.destination()) == Some(table);
    if !is_sent_there(session) {
        user.services.lobby.find(table, &user.limiter.of_address, user.player()).await?;
    }
    loop {
        let entered = enter_known(user, session, table, wants_seat).await;
        let is_turned_away = matches!(&entered, Err(Failure::Refused(it)) if it.code == Code::NotAllowed);
        if !(is_turned_away && is_stage_code(table) && is_sent_there(session)) {
            return entered;
        }
        if Instant::now() >= session.command_at + SEAT_AWAITED {
            let why = "This table has yet to hear from your club that the seat is yours. Try again shortly.";
            return Err(Refusal::new(Code::Unavailable, why).into());
        }
        sleep(ASK_AGAIN_AFTER).await;
    }
}

async fn enter_known(user: &mut User, session: &mut Session, table: TableCode, wants_seat: bool) -> Entered {
    refresh_name(user).await;
    let Identity { player, name, .. } = identify(user, &mut session.socket).await?;
    // In words, a table can start training by itself.
    if session.socket.is_text() {
        training::trainer(user, session);
    }
    let (encoding, observes) = (session.socket.encoding(), training::observes(session));
    let is_tested = session.trainer.as_ref().and_then(|trainer| trainer.is_tested());
    let viewer = Viewer { player, name, address: user.address, encoding, observes, is_tested, rules: None };
    let update = session.enter(user.services.tables.start(table)?, viewer, wants_seat).await?;
    user.log(Some(table), if wants_seat { "sat down" } else { "began to watch" });
    Ok(update)
}

fn is_no_seat(refusal: &Refusal) -> bool {
    matches!(refusal.code, Code::TableFull | Code::NotAllowed)
}
