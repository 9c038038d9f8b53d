//! Programs that connect to a server as players do.

pub(crate) mod load;
pub(crate) mod terminal;
