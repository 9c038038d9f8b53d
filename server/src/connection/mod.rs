//! One task for each socket: it reads commands, answers them in order, and passes on what its table and club show.

mod club_session;
mod commands;
mod lobby_feed;
mod session;
mod socket;
mod task;
mod trainer;
mod user;

use std::net::IpAddr;
use std::sync::Arc;

use cardroom_protocol::{Frame, Refusal};
use socket::Closed;
pub(crate) use task::{serve, turn_away};

use crate::clock::Clock;
use crate::limits::{RateLimiter, SanctionList};
use crate::metrics::Metrics;
use crate::outbox::{ClubUpdate, ConnectionRegistry, EncodedUpdate, Encoding};
use crate::random::Random;
use crate::services::{
    ClubDirectory, Eraser, Exporter, Lobby, PlayerDirectory, PlayerTables, SavedPlans, Surveys, TableHistory,
    TrainingRecords,
};
use crate::table::TableRegistry;

/// What a client's commands can call on.
pub(crate) struct Services {
    pub connections: Arc<ConnectionRegistry>,
    pub tables: TableRegistry,
    pub clubs: ClubDirectory,
    pub lobby: Arc<Lobby>,
    pub history: Arc<TableHistory>,
    pub players: PlayerDirectory,
    pub player_tables: PlayerTables,
    pub training: TrainingRecords,
    pub plans: SavedPlans,
    pub surveys: Surveys,
    pub eraser: Arc<Eraser>,
    pub exporter: Arc<Exporter>,
    pub sanctions: Arc<SanctionList>,
    pub metrics: Arc<Metrics>,
    pub clock: Clock,
    pub random: Random,
    pub web_client_id: &'static str,
}

/// Who sent a request, and to where.
#[derive(Clone)]
pub(crate) struct Caller {
    pub address: IpAddr,
    pub limiter: Arc<RateLimiter>,
    /// Where invites point, without a trailing slash.
    pub base_url: String,
}

/// What a socket's path asks for.
pub(crate) enum Endpoint {
    Json,
    /// For people, and seated at this table if one is named.
    Text {
        table: Option<String>,
    },
    /// For people, and in this club.
    Club(String),
}

impl Endpoint {
    fn encoding(&self) -> Encoding {
        if matches!(self, Self::Json) { Encoding::Json } else { Encoding::Text }
    }
}

/// Every command gets exactly one.
enum Answer {
    Update(EncodedUpdate),
    /// An update that is on the socket already. False if a flush must follow.
    Written {
        is_sent: bool,
    },
    Club(Box<ClubUpdate>),
    Frame(Box<Frame>),
}

impl From<ClubUpdate> for Answer {
    fn from(update: ClubUpdate) -> Self {
        Self::Club(Box::new(update))
    }
}

impl From<EncodedUpdate> for Answer {
    fn from(update: EncodedUpdate) -> Self {
        Self::Update(update)
    }
}

impl From<Frame> for Answer {
    fn from(frame: Frame) -> Self {
        Self::Frame(Box::new(frame))
    }
}

type Outcome<T> = Result<T, Failure>;

/// Why a command got no answer of its own kind.
enum Failure {
    Refused(Refusal),
    Closed,
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Closed> for Failure {
    fn from(_: Closed) -> Self {
        Self::Closed
    }
}
