//! The WebSocket handshake. axum has its own, but it keeps the stream to itself, and a `Wire` must go in between.

use std::convert::Infallible;

use axum::extract::OptionalFromRequestParts;
use axum::http::request::Parts;
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper_util::rt::TokioIo;
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use super::Wire;

/// Commands are tens of bytes, and this much is cleared for every read.
const READ_BUFFER_BYTES: usize = 256;
/// Past this a socket is closed. It is above websocat's 64 KiB frames, so that those get an ordinary refusal.
const MESSAGE_LIMIT_BYTES: usize = 128 * 1024;

pub(crate) type WebSocket = WebSocketStream<Wire>;

/// A request to open a WebSocket.
pub(super) struct Upgrade {
    accept_key: String,
    upgraded: OnUpgrade,
}

impl<S: Sync> OptionalFromRequestParts<S> for Upgrade {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Option<Self>, Infallible> {
        let has = |name, word: &str| {
            let lists = request.headers.get_all(name).iter().filter_map(|list| list.to_str().ok());
            lists.flat_map(|list| list.split(',')).any(|given| given.trim().eq_ignore_ascii_case(word))
        };
        let is_asked = request.method == Method::GET
            && has(header::CONNECTION, "upgrade")
            && has(header::UPGRADE, "websocket")
            && has(header::SEC_WEBSOCKET_VERSION, "13");
        let key = request.headers.get(header::SEC_WEBSOCKET_KEY).filter(|_| is_asked);
        let upgrade = key.zip(request.extensions.remove());
        Ok(upgrade.map(|(key, upgraded)| Self { accept_key: derive_accept_key(key.as_bytes()), upgraded }))
    }
}

impl Upgrade {
    /// `serve` gets a task of its own.
    pub(super) fn accept<F: Future<Output = ()> + Send + 'static>(
        self,
        serve: impl FnOnce(Box<WebSocket>) -> F + Send + 'static,
    ) -> Response {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(0)
            .max_message_size(Some(MESSAGE_LIMIT_BYTES))
            .max_frame_size(Some(MESSAGE_LIMIT_BYTES));
        tokio::spawn(async move {
            let Ok(stream) = self.upgraded.await else { return };
            let socket = WebSocket::from_raw_socket(wire_of(stream), Role::Server, Some(config)).await;
            // Not awaited here, or it would carry this task's state for as long as it lasts.
            tokio::spawn(serve(Box::new(socket)));
        });
        let headers = [
            (header::CONNECTION, "upgrade".into()),
            (header::UPGRADE, "websocket".into()),
            (header::SEC_WEBSOCKET_ACCEPT, self.accept_key),
        ];
        (StatusCode::SWITCHING_PROTOCOLS, headers).into_response()
    }
}

/// Without hyper's wrapping, unless that holds frames which came with the request.
fn wire_of(stream: Upgraded) -> Wire {
    match stream.downcast::<TokioIo<TcpStream>>() {
        Ok(parts) if parts.read_buf.is_empty() => Wire::new(parts.io.into_inner()),
        Ok(parts) => {
            let (reader, writer) = parts.io.into_inner().into_split();
            Wire::new(tokio::io::join(std::io::Cursor::new(parts.read_buf).chain(reader), writer))
        }
        Err(stream) => Wire::new(TokioIo::new(stream)),
    }
}
