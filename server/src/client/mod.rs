//! Programs that connect to a server as players do.

pub(crate) mod connect_error;
pub(crate) mod load;
mod server_url;
pub(crate) mod terminal;

pub(crate) use server_url::ServerUrl;
