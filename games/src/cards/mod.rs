//! Cards for any game: what is left to deal, and what a hand totals.

pub(crate) mod shoe;
pub(crate) mod stock;
pub(crate) mod total;
pub(crate) mod unseen;
