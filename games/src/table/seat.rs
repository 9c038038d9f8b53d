//! One occupied seat.

use std::time::Duration;

use cardroom_protocol::{Chips, Departure, PlayerSeed, Style, Until};
use serde::{Deserialize, Serialize};

use super::Account;
use crate::Moment;
use crate::stored::StoredCounting;

/// How long a disconnected player is waited for.
pub(crate) const PATIENCE: Duration = Duration::from_secs(30);
/// After this long away, sitting out or without a move, a seat goes to whoever wants it.
pub(super) const SEAT_KEPT: Duration = Duration::from_secs(10 * 60);

#[derive(Serialize, Deserialize)]
pub(crate) struct Seat {
    pub account: Account,
    /// Orders the seats by how long they have been held.
    pub(super) taken_at_seq: u64,
    /// When its player last moved, or else sat down. None for a bot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) active_at: Option<Moment>,
    pub(super) away_since: Option<Moment>,
    pub(super) sitting_out_since: Option<Moment>,
    pub(super) time_outs_running: u8,
    /// The round in which they ran out of time, until their next move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) timed_out_in: Option<u64>,
    /// The player has gone, and the seat is freed as soon as the game lets go of it.
    pub(super) leaving: Option<Departure>,
    pub(super) autopilot: Option<AutopilotSetting>,
    /// The autopilot waits for its player's screen.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_paced: bool,
    /// For a bot or an autopilot in the `counter` style, unless it counts in the usual way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counting: Option<Box<StoredCounting>>,
    /// Between matches: why this player wants the next.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) wish: Option<MatchIntent>,
    pub(super) seed: Option<PlayerSeed>,
    /// Kept until their next move, so that they hear of it whenever they return.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) voided: Option<VoidedRound>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct AutopilotSetting {
    pub style: Style,
    pub until: Until,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct VoidedRound {
    pub round: u64,
    pub returned: Chips,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum MatchIntent {
    /// They played the last one, and have asked.
    Rematch,
    /// They have sat down since.
    Newcomer,
}

impl Seat {
    pub(super) fn new(account: Account, seq: u64) -> Self {
        Self {
            account,
            taken_at_seq: seq,
            active_at: None,
            away_since: None,
            sitting_out_since: None,
            time_outs_running: 0,
            timed_out_in: None,
            leaving: None,
            autopilot: None,
            is_paced: false,
            counting: None,
            wish: None,
            seed: None,
            voided: None,
        }
    }

    pub(crate) fn is_bot(&self) -> bool {
        self.account.bot.is_some()
    }

    /// How this seat plays, if it plays by itself.
    pub(super) fn style(&self) -> Option<Style> {
        self.account.bot.or(self.autopilot.map(|autopilot| autopilot.style))
    }

    pub(crate) fn is_present(&self) -> bool {
        self.away_since.is_none() && self.leaving.is_none()
    }

    pub(crate) fn is_leaving(&self) -> bool {
        self.leaving.is_some()
    }

    pub(crate) fn is_kicked(&self) -> bool {
        self.leaving == Some(Departure::Kicked)
    }

    pub(super) fn wants_rematch(&self) -> bool {
        self.wish.is_some() || self.is_bot()
    }

    /// Whether others wait for this player's bet or guess.
    pub(crate) fn is_waited_for(&self, now: Moment) -> bool {
        !self.is_long_away(now) && self.sitting_out_since.is_none() && self.leaving.is_none()
    }

    pub(super) fn is_long_away(&self, now: Moment) -> bool {
        self.away_since.is_some_and(|since| now.since(since) >= PATIENCE)
    }
}
