//! The moves that are being chosen, on the compute pool, for a table's bots and autopilots, and the
//! grades of a stage that is ranked by skill.

use std::cell::LazyCell;
use std::net::{IpAddr, Ipv4Addr};

use cardroom_games::{Input, Moment, Table, Turn};
use tokio::task::{AbortHandle, JoinSet};

use super::Viewers;
use crate::compute::Queue;
use crate::config::Limited;
use crate::limits::Limiter;
use crate::tasks::in_this_process;

const NOBODY: IpAddr = IpAddr::V4(Ipv4Addr::UNSPECIFIED);

/// Dropped with its table, which hands the same jobs out again when it is reloaded.
#[derive(Default)]
pub(super) struct BotJobs {
    running: Option<JoinSet<Input>>,
    /// Some may have finished.
    started: Vec<(Turn, AbortHandle)>,
    is_grading: bool,
    finished: Option<Box<Input>>,
}

impl BotJobs {
    /// Starts those that are due. An autopilot's CPU time is its player's to pay, and a bot's the host's or the
    /// sponsor's.
    pub(super) fn start(
        &mut self,
        limiter: &Limiter,
        viewers: &Viewers,
        sponsor: Option<IpAddr>,
        table: &mut Table,
        now: Moment,
    ) {
        // Those whose seats have timed out or moved on must cost nobody CPU time later.
        let unwanted = self.started.extract_if(.., |(turn, task)| task.is_finished() || !table.awaits(*turn));
        unwanted.for_each(|(_, task)| task.abort());
        let jobs = table.take_bot_jobs(now);
        let address_of = |player| Some(viewers.of_player(player)?.address);
        let host = LazyCell::new(|| table.host().and_then(address_of).or(sponsor));
        let has_cpu =
            |&address: &IpAddr| limiter.for_address(address).wait_for(Limited::CpuSeconds).is_none();
        // A move off a chart costs next to nothing, so nobody is made to wait for a host who is out of CPU time.
        let for_quick_bots = LazyCell::new(|| {
            let seated = viewers.values().filter(|viewer| table.seat_of(viewer.player).is_some());
            host.iter().copied().chain(seated.map(|viewer| viewer.address)).find(has_cpu)
        });
        for job in jobs {
            let queue = if job.is_slow() { Queue::SlowMoves } else { Queue::QuickMoves };
            let for_bot = || (!job.is_slow()).then(|| *for_quick_bots).flatten().or(*host);
            // With nobody there, bots only finish the round.
            let payer = address_of(job.player()).or_else(for_bot).unwrap_or(NOBODY);
            let (payer, turn, failed) = (limiter.for_address(payer), job.turn(), job.given_up());
            let choose = async move { payer.compute(queue, move || job.run()).await.unwrap_or(failed) };
            self.started.push((turn, self.running.get_or_insert_default().spawn(in_this_process(choose))));
        }
    }

    /// One job at a time.
    pub(super) fn grade(
        &mut self,
        limiter: &Limiter,
        table: &Table,
        sponsor: Option<IpAddr>,
        is_wanted_now: bool,
    ) {
        if !self.is_grading
            && let Some(job) = table.grading_job(is_wanted_now)
        {
            let (payer, failed) = (limiter.for_address(sponsor.unwrap_or(NOBODY)), job.given_up());
            let grade = async move {
                Input::Graded(payer.compute(Queue::SlowMoves, move || job.run()).await.unwrap_or(failed))
            };
            self.running.get_or_insert_default().spawn(in_this_process(grade));
            self.is_grading = true;
        }
    }

    pub(super) fn take_finished(&mut self) -> Option<Input> {
        let running = self.running.as_mut()?;
        let joined = || std::iter::from_fn(|| running.try_join_next()).find_map(Result::ok);
        let input = self.finished.take().map(|input| *input).or_else(joined)?;
        self.is_grading &= !matches!(input, Input::Graded(_));
        Some(input)
    }

    /// Waits for ever if none is running. Safe to cancel.
    pub(super) async fn wait(&mut self) {
        while self.finished.is_none() {
            let Some(running) = self.running.as_mut().filter(|running| !running.is_empty()) else {
                return std::future::pending().await;
            };
            self.finished = running.join_next().await.and_then(Result::ok).map(Box::new);
        }
    }
}
