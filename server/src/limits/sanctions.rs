//! The operator's bans and mutes. The store has them, and each node keeps a copy.

use std::collections::VecDeque;
use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;
use std::time::Duration;

use cardroom_games::Moment;
use cardroom_protocol::{PlayerId, Refusal};
use ipnet::IpNet;
use parking_lot::RwLock;
use serde::{Deserialize, Serialize};

use super::{network_of, parse_network};
use crate::clock::Clock;

const FORGOTTEN_KEPT: usize = 256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sanction {
    pub penalty: Penalty,
    pub target: Target,
    /// What the player was called, for the operator to know them by.
    pub name: Option<String>,
    /// None is for ever.
    pub until: Option<Moment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Penalty {
    Ban,
    Mute,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Target {
    Player(PlayerId),
    Network(IpNet),
}

impl Penalty {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Ban => "ban",
            Self::Mute => "mute",
        }
    }

    pub(crate) fn participle(self) -> &'static str {
        match self {
            Self::Ban => "banned",
            Self::Mute => "muted",
        }
    }
}

impl Target {
    pub(crate) fn covers(self, player: Option<PlayerId>, address: Option<IpAddr>) -> bool {
        match self {
            Self::Player(target) => player == Some(target),
            Self::Network(network) => address.is_some_and(|address| network.contains(&address)),
        }
    }
}

impl FromStr for Target {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let player = || text.trim().parse().ok().map(|id| Self::Player(PlayerId(id)));
        parse_network(text, network_of).map(Self::Network).or_else(player).ok_or(())
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player(player) => player.fmt(f),
            Self::Network(network) => network.fmt(f),
        }
    }
}

impl Sanction {
    pub(crate) fn is_in_force(&self, now: Moment) -> bool {
        self.until.is_none_or(|until| now < until)
    }

    /// Such as `for 1h 5m`, to the next minute. Empty if it has no end.
    pub(crate) fn term(&self, now: Moment) -> String {
        let minutes = self.until.map(|until| until.since(now).as_secs().div_ceil(60).max(1));
        let left = minutes.map(|minutes| humantime::format_duration(Duration::from_secs(60 * minutes)));
        left.map_or(String::new(), |left| format!(" for {left}"))
    }
}

pub(crate) struct SanctionList {
    all: RwLock<Vec<Sanction>>,
    /// The latest players to be deleted, whose connections must close.
    forgotten: RwLock<VecDeque<PlayerId>>,
    clock: Clock,
}

impl SanctionList {
    pub(crate) fn new(clock: Clock) -> Self {
        Self { all: RwLock::default(), forgotten: RwLock::default(), clock }
    }

    pub(crate) fn add_forgotten(&self, player: PlayerId) {
        let mut forgotten = self.forgotten.write();
        forgotten.push_front(player);
        forgotten.truncate(FORGOTTEN_KEPT);
    }

    pub(crate) fn is_forgotten(&self, player: PlayerId) -> bool {
        self.forgotten.read().contains(&player)
    }

    /// Returns whether that changed anything.
    pub(crate) fn replace(&self, all: Vec<Sanction>) -> bool {
        let mut known = self.all.write();
        std::mem::replace(&mut *known, all) != *known
    }

    pub(crate) fn check(
        &self,
        penalty: Penalty,
        player: Option<PlayerId>,
        address: IpAddr,
    ) -> Result<(), Refusal> {
        let (all, now) = (self.all.read(), self.clock.wall_time());
        let applies = |it: &&Sanction| {
            it.penalty == penalty && it.target.covers(player, Some(address)) && it.is_in_force(now)
        };
        let Some(sanction) = all.iter().find(applies) else { return Ok(()) };
        let whom = if matches!(sanction.target, Target::Player(_)) { "you" } else { "your address" };
        let (done, term) = (penalty.participle(), sanction.term(now));
        Err(Refusal::not_allowed(format!("The operator of this server has {done} {whom}{term}.")))
    }
}
