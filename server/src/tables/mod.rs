//! Table actors: one tokio task for each table in use, and the only owner of its state.

mod actor;
mod audience;
mod batch;
mod errands;
mod gazette;
mod letters;
mod post;
mod publishing;
mod registry;

pub(crate) use post::{Answer, Ask, Letter, Shown};
pub(crate) use registry::{Address, Registry, require_stored};
