//! Sharing out a simulation's blocks among threads.

use std::iter::Sum;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

use super::numbers::whole;

const MOST_THREADS: u16 = 1024;

#[derive(clap::Args)]
#[group(id = "workers")]
pub(super) struct Args {
    /// How many threads to play on, which does not change the result [default: all cores]
    #[arg(long, value_parser = whole(1..=MOST_THREADS))]
    threads: Option<u16>,
}

impl Args {
    pub(super) fn threads(&self, blocks: u64) -> u64 {
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get) as u64;
        self.threads.map_or_else(cores, u64::from).min(blocks)
    }

    /// Each thread takes the next block that nobody has. The bar, of `steps`, draws itself only on a terminal.
    pub(super) fn play<T: Send + Sum>(
        &self,
        blocks: u64,
        steps: u64,
        play: impl Fn(&mut dyn Iterator<Item = u64>, &ProgressBar) -> T + Sync,
    ) -> Result<T> {
        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?;
        let (bar, taken) = (ProgressBar::new(steps).with_style(style), AtomicU64::new(0));
        let work = || {
            let next = || Some(taken.fetch_add(1, Ordering::Relaxed)).filter(|&block| block < blocks);
            play(&mut std::iter::from_fn(next), &bar)
        };
        let sum = thread::scope(|scope| {
            let started: Result<Vec<_>, _> =
                (0..self.threads(blocks)).map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
            let workers = started.inspect_err(|_| taken.store(blocks, Ordering::Relaxed));
            let workers = workers.context("cannot start that many threads")?.into_iter();
            Ok(workers.map(|worker| worker.join().expect("a simulation does not panic")).sum())
        });
        bar.finish_and_clear();
        sum
    }
}
