//! Who is on a connection, the services that they can call on, and the limits on that.

use std::net::IpAddr;
use std::sync::Arc;

use cardroom_protocol::{Code, PlayerId, Refusal, TableCode, TableName};
use tokio::time::{Instant, timeout_at};

use super::Services;
use crate::compute::Queue;
use crate::config::{Limited, Limits};
use crate::limits::{ConnectionLimiter, Penalty, RateLimiter};
use crate::services::Identity;

pub(super) struct User {
    /// None until they say hello or sit down.
    pub identity: Option<Identity>,
    /// False at a private server, until they give its password or a token that has.
    pub is_admitted: bool,
    pub address: IpAddr,
    pub limiter: ConnectionLimiter,
    pub services: Arc<Services>,
}

impl User {
    pub(super) fn new(address: IpAddr, limiter: Arc<RateLimiter>, services: Arc<Services>) -> Self {
        let is_admitted = services.players.password.is_none();
        Self { identity: None, is_admitted, address, limiter: ConnectionLimiter::new(limiter), services }
    }

    pub(super) fn player(&self) -> Option<PlayerId> {
        self.identity.as_ref().map(|identity| identity.player)
    }

    pub(super) fn is_forgotten(&self) -> bool {
        self.player().is_some_and(|player| self.services.sanctions.is_forgotten(player))
    }

    pub(super) fn limits(&self) -> &Limits {
        self.limiter.of_address.limits()
    }

    /// Takes no text of a client's, which could be a token or a seed.
    pub(super) fn log(&self, table: Option<TableCode>, what: impl std::fmt::Display) {
        tracing::debug!(table = table.map(display), player = self.player().map(display), address = %self.address, "{what}");
    }

    pub(super) fn check_for(&self, penalty: Penalty) -> Result<(), Refusal> {
        self.services.sanctions.check(penalty, self.player(), self.address)
    }

    /// For the limits that count for a player as well as for their connection.
    pub(super) fn take(&mut self, limited: Limited) -> Result<(), Refusal> {
        self.limiter.take_as(self.player(), limited)
    }

    /// Runs CPU-heavy work for the command in hand.
    pub(super) async fn compute<T: Send + 'static>(
        &self,
        answer_by: Instant,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.compute_in(Queue::Advice, answer_by, work).await
    }

    pub(super) async fn compute_in<T: Send + 'static>(
        &self,
        queue: Queue,
        answer_by: Instant,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let busy = |_| Refusal::new(Code::Unavailable, "The server is too busy to work that out. Try again.");
        self.limiter.of_address.check(Limited::CpuSeconds)?;
        timeout_at(answer_by, self.limiter.of_address.compute(queue, work)).await.map_err(busy)?
    }

    /// Strangers read the name of a table, club or tournament, so it is held to what its host may say.
    pub(super) fn read_name_of(&self, kind: &str, typed: &str) -> Result<TableName, Refusal> {
        let longest = self.limits().chat_length.min(TableName::LONGEST);
        let too_long = |text: &str| refuse_longer(&format!("A {kind}'s name"), text, longest);
        let name =
            TableName::of(kind, typed).map_err(|refusal| too_long(typed.trim()).err().unwrap_or(refusal))?;
        too_long(name.as_str())?;
        self.check_for(Penalty::Mute)?;
        Ok(name)
    }
}

/// For a host who allows less than the protocol does.
pub(super) fn refuse_longer(what: &str, text: &str, longest: usize) -> Result<(), Refusal> {
    let length = cardroom_protocol::length(text);
    let why = || format!("{what} has at most {longest} characters here; this one has {length}.");
    (length <= longest).then_some(()).ok_or_else(|| Refusal::bad_value(why()))
}
