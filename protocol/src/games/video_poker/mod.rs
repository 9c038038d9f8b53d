//! Video poker's message types.

mod moves;
mod odds;
mod paytable;
mod view;

pub use moves::*;
pub use odds::*;
pub use paytable::*;
pub use view::*;
