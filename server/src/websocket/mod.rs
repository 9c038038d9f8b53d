//! The WebSocket handshake, and a stream under the socket that more than one task can write to.

mod shared_stream;
mod upgrade;

pub(crate) use shared_stream::SharedStream;
pub(crate) use upgrade::{BadHandshake, Upgrade};

pub(crate) type WebSocket = tokio_tungstenite::WebSocketStream<SharedStream>;
