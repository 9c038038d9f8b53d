//! The commands that take a connection to a table: `create`, `join` and `watch`.

use cardroom_protocol::{Code, Drill, Frame, Overrides, Refusal, TableCode};

use super::hello::{identify, refresh_name};
use super::training;
use crate::config::{DEFAULT_PRESET, Limited, TRAINER_PRESET};
use crate::connection::session::Session;
use crate::connection::user::User;
use crate::connection::{Failure, Services};
use crate::outbox::EncodedUpdate;
use crate::services::{Identity, NewTable, Wanted, candidates};
use crate::table::Viewer;

type Entered = Result<EncodedUpdate, Failure>;

pub(super) struct Creation {
    pub preset: Option<String>,
    pub rules: Overrides,
    pub private: bool,
    pub stack: Vec<String>,
    pub drill: Option<Drill>,
    pub watch: bool,
    pub name: Option<String>,
}

pub(super) enum Destination {
    /// A code, or a preset's name.
    Named(String),
    Preset(Wanted),
}

impl Destination {
    pub(super) fn of(
        table: Option<String>,
        preset: Option<String>,
        rules: Overrides,
        private: bool,
        new: bool,
    ) -> Result<Self, Refusal> {
        match (table, preset) {
            (Some(_), None) if private || new || !rules.is_empty() => {
                Err(Refusal::bad_message("rules, private and new go with a preset, not with a table."))
            }
            (Some(table), None) => Ok(Self::Named(table)),
            (None, Some(preset)) => Wanted::of(&preset, rules, private, new).map(Self::Preset),
            _ => Err(Refusal::bad_message("join takes either a table or a preset.")),
        }
    }
}

pub(super) async fn create(
    services: &Services,
    user: &mut User,
    session: &mut Session,
    creation: Creation,
) -> Entered {
    let Creation { preset, rules, private, stack, drill, watch, name } = creation;
    let name = name.map(|name| user.read_table_name(&name)).transpose()?;
    let preset = preset.unwrap_or_else(|| drill.map_or(DEFAULT_PRESET, |_| TRAINER_PRESET).into());
    let mut mistakes = Vec::new();
    if let (Some(Drill::Mistakes), Some(player)) = (drill, user.player()) {
        session.await_training_record().await;
        mistakes = services.training.mistakes(player).await?;
    }
    let drill = drill.map(|drill| (drill, mistakes));
    open(services, user, session, NewTable { preset, rules, stack, drill, private, watch, name }).await
}

async fn open(services: &Services, user: &mut User, session: &mut Session, new: NewTable) -> Entered {
    user.limiter.of_address.check(Limited::StoredKilobytes)?;
    user.limiter.take(Limited::NewTables)?;
    let (creator, wants_seat) = (identify(services, user, &mut session.socket).await?.player, !new.watch);
    let table = services.lobby.create(creator, new).await?;
    enter_known(services, user, session, table, wants_seat).await
}

/// A preset resumes the player's own game of it, or sits at a public table, or opens one if none has room.
pub(super) async fn join(
    services: &Services,
    user: &mut User,
    session: &mut Session,
    to: Destination,
) -> Entered {
    let wanted = match to {
        Destination::Preset(wanted) => wanted,
        // People type `join vegas` as readily as `join MAIN`. A preset's name does not count as a wrong code.
        Destination::Named(name) => match (name.parse(), cardroom_games::preset(&name).is_ok()) {
            (Ok(table), is_preset) if !is_preset || services.lobby.has(table).await? => {
                return enter(services, user, session, table, true).await;
            }
            (Err(refusal), false) => return Err(Failure::Refused(refusal)),
            _ => Wanted::of(&name, Overrides::new(), false, false)?,
        },
    };
    for table in
        candidates(&services.lobby, &services.player_tables, &wanted, user.player(), session.table()).await?
    {
        match enter(services, user, session, table, true).await {
            Err(Failure::Refused(refusal)) if is_no_seat(&refusal) => {}
            entered => return entered,
        }
    }
    open(services, user, session, wanted.into_new_table()).await
}

pub(in crate::connection) async fn sit_or_watch(
    services: &Services,
    user: &mut User,
    session: &mut Session,
    table: TableCode,
) -> Entered {
    match enter(services, user, session, table, true).await {
        Err(Failure::Refused(refusal)) if is_no_seat(&refusal) => {
            let watching = enter(services, user, session, table, false).await?;
            services.metrics.refused(refusal.code);
            session.socket.send(Frame::Error(refusal), None).await?;
            Ok(watching)
        }
        entered => entered,
    }
}

pub(super) async fn enter(
    services: &Services,
    user: &mut User,
    session: &mut Session,
    table: TableCode,
    wants_seat: bool,
) -> Entered {
    services.lobby.find(table, &user.limiter.of_address, user.player()).await?;
    enter_known(services, user, session, table, wants_seat).await
}

async fn enter_known(
    services: &Services,
    user: &mut User,
    session: &mut Session,
    table: TableCode,
    wants_seat: bool,
) -> Entered {
    refresh_name(&services.players, user).await;
    let Identity { player, name, .. } = identify(services, user, &mut session.socket).await?;
    // In words, a table can start training by itself.
    if session.socket.is_text() {
        training::trainer(&services.training, user, session);
    }
    let (encoding, observes) = (session.socket.encoding(), training::observes(session));
    let viewer = Viewer { player, name, address: user.address, encoding, observes };
    let update = session.enter(services.tables.start(table)?, viewer, wants_seat).await?;
    user.log(Some(table), if wants_seat { "sat down" } else { "began to watch" });
    Ok(update)
}

fn is_no_seat(refusal: &Refusal) -> bool {
    matches!(refusal.code, Code::TableFull | Code::NotAllowed)
}
