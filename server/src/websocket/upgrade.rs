//! The WebSocket handshake. axum has its own, but it keeps the stream to itself, and a `SharedStream` must go in between.
//! `outbox/direct_write.rs` says what that saves.

use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, Method, StatusCode, Version, header};
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper_util::rt::TokioIo;
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use super::{SharedStream, WebSocket};
use crate::tasks;

/// Commands are tens of bytes, and this much is cleared for every read.
const READ_BUFFER_BYTES: usize = 128;
/// Past this a socket is closed. It is above websocat's 64 KiB frames, so that those get an ordinary refusal.
const MESSAGE_LIMIT_BYTES: usize = 128 * 1024;
const VERSION: &str = "13";
const NONCE_BYTES: usize = 16;
/// The example key in section 4.1 of the RFC has stray bits before its padding.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
);

/// A request to open a WebSocket.
pub(crate) struct Upgrade {
    accept_key: String,
    upgraded: OnUpgrade,
}

/// Why a request for a WebSocket is not the handshake of RFC 6455, section 4.2.1.
pub(crate) enum BadHandshake {
    Malformed(&'static str),
    Version,
}

impl Upgrade {
    /// None if the request does not ask for one.
    pub(crate) fn of(request: &mut Parts) -> Result<Option<Self>, BadHandshake> {
        use BadHandshake::Malformed;
        let headers = &request.headers;
        if !lists(headers, header::UPGRADE, "websocket") {
            return Ok(None);
        }
        if request.method != Method::GET || request.version < Version::HTTP_11 {
            return Err(Malformed("to be a GET in HTTP/1.1"));
        }
        only(headers, header::HOST).ok_or(Malformed("one Host header"))?;
        if !lists(headers, header::CONNECTION, "upgrade") {
            return Err(Malformed("the header Connection: Upgrade, which a proxy must pass on"));
        }
        let version = only(headers, header::SEC_WEBSOCKET_VERSION);
        if version.ok_or(Malformed("one Sec-WebSocket-Version header"))? != VERSION.as_bytes() {
            return Err(BadHandshake::Version);
        }
        let key = only(headers, header::SEC_WEBSOCKET_KEY)
            .filter(|key| BASE64.decode(key).is_ok_and(|nonce| nonce.len() == NONCE_BYTES))
            .ok_or(Malformed("one Sec-WebSocket-Key header, of 16 bytes in base64"))?;
        let accept_key = derive_accept_key(key);
        Ok(request.extensions.remove().map(|upgraded| Self { accept_key, upgraded }))
    }

    /// `serve` gets a task of its own.
    pub(crate) fn accept<F: Future<Output = ()> + Send + 'static>(
        self,
        serve: impl FnOnce(Box<WebSocket>) -> F + Send + 'static,
    ) -> Response {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(0)
            .max_message_size(Some(MESSAGE_LIMIT_BYTES))
            .max_frame_size(Some(MESSAGE_LIMIT_BYTES));
        tasks::spawn(async move {
            let Ok(stream) = self.upgraded.await else { return };
            let socket = WebSocket::from_raw_socket(unwrapped(stream), Role::Server, Some(config)).await;
            // Not awaited here, or it would carry this task's state for as long as it lasts.
            tasks::spawn(serve(Box::new(socket)));
        });
        let headers = [
            (header::CONNECTION, "upgrade".into()),
            (header::UPGRADE, "websocket".into()),
            (header::SEC_WEBSOCKET_ACCEPT, self.accept_key),
        ];
        (StatusCode::SWITCHING_PROTOCOLS, headers).into_response()
    }
}

fn lists(headers: &HeaderMap, name: HeaderName, word: &str) -> bool {
    let lists = headers.get_all(name).iter().filter_map(|list| list.to_str().ok());
    lists.flat_map(|list| list.split(',')).any(|given| given.trim().eq_ignore_ascii_case(word))
}

/// None if the header is missing or repeated.
fn only(headers: &HeaderMap, name: HeaderName) -> Option<&[u8]> {
    let mut values = headers.get_all(name).iter();
    values.next().filter(|_| values.next().is_none()).map(|value| value.as_bytes())
}

impl IntoResponse for BadHandshake {
    fn into_response(self) -> Response {
        let version = [(header::SEC_WEBSOCKET_VERSION, VERSION)];
        match self {
            Self::Malformed(what) => {
                (StatusCode::BAD_REQUEST, version, format!("A WebSocket handshake needs {what}.\n"))
                    .into_response()
            }
            Self::Version => {
                let upgrade = [(header::CONNECTION, "upgrade"), (header::UPGRADE, "websocket")];
                let why = format!("This server speaks only version {VERSION} of the WebSocket protocol.\n");
                (StatusCode::UPGRADE_REQUIRED, version, upgrade, why).into_response()
            }
        }
    }
}

/// Without hyper's wrapping, unless that holds frames which came with the request.
fn unwrapped(stream: Upgraded) -> SharedStream {
    match stream.downcast::<TokioIo<TcpStream>>() {
        Ok(parts) if parts.read_buf.is_empty() => SharedStream::new(parts.io.into_inner()),
        Ok(parts) => {
            let (reader, writer) = parts.io.into_inner().into_split();
            SharedStream::new(tokio::io::join(std::io::Cursor::new(parts.read_buf).chain(reader), writer))
        }
        Err(stream) => SharedStream::new(TokioIo::new(stream)),
    }
}
