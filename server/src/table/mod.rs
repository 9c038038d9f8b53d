//! The table as a durable actor: a game's state machine, the connections that view it, and its bots.

mod actor;
mod bot_jobs;
mod broadcast;
mod broadcast_throttle;
mod chat_log;
mod count_tests;
mod handlers;
mod inspection;
mod listing;
mod new_rules;
mod removal;
mod requests;
mod seat_quota;
mod storage_meter;

use std::net::IpAddr;
use std::sync::Arc;

pub(crate) use actor::TableActor;
use cardroom_games::{Account, STAGE_CODE_LENGTH, UnreadableData};
use cardroom_protocol::{Code, Name, PlayerId, Refusal, TableCode};
pub(crate) use count_tests::tested_elsewhere;
pub(crate) use inspection::{Inspection, MOST_PEOPLE_LISTED, PeopleFilter, Person};
pub(crate) use listing::{LobbyChanged, listed};
pub(crate) use new_rules::{Replacement, RulesHash};
pub(crate) use requests::{TableRequest, ViewerRequest};
use serde::{Deserialize, Serialize};

use crate::actor::{Registry, Subscribers};
use crate::outbox::Encoding;

pub(crate) type TableRegistry = Arc<Registry<TableActor>>;
type Context = crate::actor::Context<TableActor>;
type Viewers = Subscribers<Viewer>;

/// A connection at a table, whether or not its player has a seat.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Viewer {
    pub player: PlayerId,
    pub name: Name,
    pub address: IpAddr,
    pub encoding: Encoding,
    /// Whether its updates come with an observation, for the trainer.
    pub observes: bool,
    /// Whether it is in a test. None until it has chosen how to train.
    #[serde(default)]
    pub is_tested: Option<bool>,
    /// At a standing table: the rules that it was shown as it entered. The table sets it.
    pub rules: Option<RulesHash>,
}

impl Viewers {
    fn of_player(&self, player: PlayerId) -> Option<&Viewer> {
        self.values().find(|viewer| viewer.player == player)
    }
}

/// False for all but a tournament's tables and a few standing ones, so the rest need not be loaded to find out.
pub(crate) fn is_stage_code(table: TableCode) -> bool {
    table.as_str().len() == STAGE_CODE_LENGTH
}

pub(crate) fn no_such_table(table: TableCode) -> Refusal {
    Refusal::new(Code::NoTable, format!("There is no table {table}. Check the code, or list the tables."))
}

pub(crate) fn read_account(table: TableCode, row: &str) -> Result<Account, Refusal> {
    Account::read(row).map_err(|why| unreadable(table, &why))
}

pub(crate) fn unreadable(table: TableCode, why: &UnreadableData) -> Refusal {
    tracing::error!(%table, %why, "a stored row cannot be read");
    Refusal::new(Code::Unavailable, format!("A stored record of this table cannot be read: {why}."))
}
