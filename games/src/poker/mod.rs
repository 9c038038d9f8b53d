//! Video poker: Jacks or Better.

pub mod odds;
