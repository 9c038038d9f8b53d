//! When a table acts by itself: time-outs, pauses and the moves of bots. None of it is stored.

pub(super) mod bot_jobs;
pub(super) mod pacing;
pub(super) mod turn_timer;
