//! The moves that are being chosen for a table's bots and autopilots.

use std::sync::Arc;

use cardroom_games::{Errand, Input};
use tokio::task::JoinSet;

use crate::hall::Hall;
use crate::pool::Lane;

/// Dropped with its table, which hands the same errands out again when it is reloaded.
#[derive(Default)]
pub(super) struct Errands(Option<JoinSet<Input>>);

impl Errands {
    pub(super) fn start(&mut self, hall: &Arc<Hall>, errands: Vec<Errand>) {
        for errand in errands {
            let (hall, given_up) = (hall.clone(), errand.given_up());
            let lane = if errand.is_slow() { Lane::SlowMoves } else { Lane::QuickMoves };
            let choose = async move { hall.pool.run(lane, move || errand.run()).await.unwrap_or(given_up) };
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
