//! What a round did to one seat.

use cardroom_protocol::{Chips, SeatNumber};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Score {
    pub seat: SeatNumber,
    /// The opening bet.
    pub bet: Chips,
    pub staked: Chips,
    pub net: Chips,
    /// In a game without chips.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub placed: Option<Placed>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Placed {
    pub won: bool,
    pub points: u64,
}

impl Score {
    pub(crate) fn in_chips(seat: SeatNumber, bet: Chips, staked: Chips, net: Chips) -> Self {
        Self { seat, bet, staked, net, placed: None }
    }

    pub(crate) fn in_points(seat: SeatNumber, placed: Placed) -> Self {
        Self { placed: Some(placed), ..Self::in_chips(seat, Chips::ZERO, Chips::ZERO, Chips::ZERO) }
    }
}
