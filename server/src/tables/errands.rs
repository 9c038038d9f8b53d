//! The moves that are being chosen for a table's bots and autopilots.

use std::cell::LazyCell;
use std::net::Ipv4Addr;
use std::sync::Arc;

use cardroom_games::{Input, Moment, Table};
use tokio::task::JoinSet;

use super::audience::Audience;
use crate::hall::Hall;
use crate::pool::Lane;

/// Dropped with its table, which hands the same errands out again when it is reloaded.
#[derive(Default)]
pub(super) struct Errands(Option<JoinSet<Input>>);

impl Errands {
    /// Starts those that are due. An autopilot's CPU time is its player's to pay, and a bot's the host's.
    pub(super) fn start(&mut self, hall: &Arc<Hall>, audience: &Audience, table: &mut Table, now: Moment) {
        let errands = table.take_errands(now);
        let host = LazyCell::new(|| table.host().and_then(|host| audience.address_of(host)));
        for errand in errands {
            // With nobody there, bots only finish the round.
            let address = audience
                .address_of(errand.player())
                .or_else(|| *host)
                .unwrap_or(Ipv4Addr::UNSPECIFIED.into());
            let (hall, payer, given_up) = (hall.clone(), hall.door.allowance(address), errand.given_up());
            let lane = if errand.is_slow() { Lane::SlowMoves } else { Lane::QuickMoves };
            let choose =
                async move { hall.pool.run(lane, &payer, move || errand.run()).await.unwrap_or(given_up) };
            self.0.get_or_insert_default().spawn(choose);
        }
    }

    pub(super) fn next_finished(&mut self) -> Option<Input> {
        self.0.as_mut()?.try_join_next()?.ok()
    }

    /// Waits for ever if none is running. Safe to cancel.
    pub(super) async fn next(&mut self) -> Input {
        if let Some(running) = &mut self.0
            && let Some(Ok(input)) = running.join_next().await
        {
            return input;
        }
        std::future::pending().await
    }
}
