//! The options that say how to count.

use cardroom_protocol::{CountSystem, IndexSet};

#[derive(clap::Args)]
#[group(id = "count_options")]
pub(super) struct Args {
    /// The count: hi-lo, ko, hi-opt-2, omega-2, zen, or ten tags from the ace to the ten [default: hi-lo]
    #[arg(long, allow_hyphen_values = true)]
    pub system: Option<CountSystem>,
    /// The departures from basic strategy: none, insurance, illustrious-18 or all
    #[arg(long)]
    pub indices: Option<IndexSet>,
}
