//! Video poker in words.

pub(crate) mod odds;
