//! Cards for any game: what is left to deal, and what a hand totals.

mod count;
mod shoe;
mod stock;
mod total;
mod unseen;

pub use count::Count;
pub(crate) use shoe::{Shoe, card_source};
pub(crate) use stock::Stock;
pub(crate) use total::{Cards, Total, value};
pub use unseen::Unseen;
pub(crate) use unseen::{ACE, Counts, TEN, completes_natural, kind};
