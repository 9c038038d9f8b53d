//! The moves that are being chosen for a table's bots and autopilots.

use std::cell::LazyCell;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use cardroom_games::{Input, Moment, Table, Turn};
use cardroom_protocol::PlayerId;
use tokio::task::{AbortHandle, JoinSet};

use super::audience::Audience;
use crate::config::Limited;
use crate::hall::Hall;
use crate::pool::Lane;

/// Dropped with its table, which hands the same errands out again when it is reloaded.
#[derive(Default)]
pub(super) struct Errands {
    running: Option<JoinSet<Input>>,
    /// Some may have finished.
    started: Vec<(Turn, AbortHandle)>,
}

impl Errands {
    /// Starts those that are due. An autopilot's CPU time is its player's to pay, and a bot's the host's.
    pub(super) fn start(&mut self, hall: &Arc<Hall>, audience: &Audience, table: &mut Table, now: Moment) {
        self.stop_unwanted(table);
        let errands = table.take_bot_jobs(now);
        let connected = |player| Some((player, audience.address_of(player)?));
        let host = LazyCell::new(|| table.host().and_then(connected));
        let has_cpu = |&(_, address): &(PlayerId, IpAddr)| {
            hall.door.allowance(address).wait_for(Limited::CpuSeconds).is_none()
        };
        // A move off a chart costs next to nothing, so nobody is made to wait for a host who is out of CPU time.
        let for_quick_bots = LazyCell::new(|| {
            let seated = audience.members().filter(|(_, member)| table.seat_of(member.player).is_some());
            host.iter()
                .copied()
                .chain(seated.map(|(_, member)| (member.player, member.address)))
                .find(has_cpu)
        });
        for errand in errands {
            let lane = if errand.is_slow() { Lane::SlowMoves } else { Lane::QuickMoves };
            let for_bot = || (!errand.is_slow()).then(|| *for_quick_bots).flatten().or(*host);
            let address = connected(errand.player()).or_else(for_bot).map(|(_, address)| address);
            // With nobody there, bots only finish the round.
            let allowance = hall.door.allowance(address.unwrap_or(Ipv4Addr::UNSPECIFIED.into()));
            let (hall, turn, failed) = (hall.clone(), errand.turn(), errand.given_up());
            let choose =
                async move { hall.pool.run(lane, &allowance, move || errand.run()).await.unwrap_or(failed) };
            let task = self.running.get_or_insert_default().spawn(choose);
            self.started.push((turn, task));
        }
    }

    /// Stops those whose seats have timed out or moved on, so that they cost nobody CPU time later.
    fn stop_unwanted(&mut self, table: &Table) {
        for (_, task) in
            self.started.extract_if(.., |(turn, task)| task.is_finished() || !table.awaits(*turn))
        {
            task.abort();
        }
    }

    pub(super) fn next_finished(&mut self) -> Option<Input> {
        let running = self.running.as_mut()?;
        std::iter::from_fn(|| running.try_join_next()).find_map(Result::ok)
    }

    /// Waits for ever if none is running. Safe to cancel.
    pub(super) async fn next(&mut self) -> Input {
        while let Some(running) = &mut self.running
            && let Some(finished) = running.join_next().await
        {
            if let Ok(input) = finished {
                return input;
            }
        }
        std::future::pending().await
    }
}
