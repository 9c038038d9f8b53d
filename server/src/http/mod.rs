//! The server's paths. Each page's path is also a WebSocket that answers in words.

mod assets;
mod downloads;
mod hatch;
mod sheets;

use std::sync::Arc;

use axum::Router;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
pub(crate) use hatch::Hatch;
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;

use crate::connection::{self, Manner};
use crate::hall::Hall;

/// axum's default buffers cost 136 KiB a connection. Commands are tens of bytes.
const READ_BUFFER_BYTES: usize = 1024;
/// Past this a socket is closed. It is above websocat's 64 KiB frames, so that those get an ordinary refusal.
const MESSAGE_LIMIT_BYTES: usize = 128 * 1024;
/// Every write is flushed before the next, so this need only hold one frame.
const WRITE_LIMIT_BYTES: usize = 128 * 1024;

type Upgrade = Result<WebSocketUpgrade, WebSocketUpgradeRejection>;

pub(crate) fn routes(hall: Arc<Hall>) -> Router {
    Router::new()
        .route("/", get(lobby))
        .route("/t/{code}", get(table))
        .route("/assets/{*path}", get(assets::file))
        .route("/schema.json", get(schema))
        // Only for the routes above, which are small.
        .layer(CompressionLayer::new().quality(CompressionLevel::Precise(6)))
        .route("/t/{code}/{file}", get(downloads::file))
        .route("/ws", get(json))
        .route("/healthz", get(health))
        .fallback((StatusCode::NOT_FOUND, "There is no such page.\n"))
        .with_state(hall)
}

async fn lobby(State(hall): State<Arc<Hall>>, headers: HeaderMap, upgrade: Upgrade) -> Response {
    upgrade.map_or_else(
        |_| assets::page("./"),
        |upgrade| accept(hall, &headers, upgrade, Manner::Text { table: None }),
    )
}

async fn table(
    State(hall): State<Arc<Hall>>,
    Path(code): Path<String>,
    headers: HeaderMap,
    upgrade: Upgrade,
) -> Response {
    upgrade.map_or_else(
        |_| assets::page("../"),
        |upgrade| accept(hall, &headers, upgrade, Manner::Text { table: Some(code) }),
    )
}

async fn json(State(hall): State<Arc<Hall>>, headers: HeaderMap, upgrade: Upgrade) -> Response {
    match upgrade {
        Ok(upgrade) => accept(hall, &headers, upgrade, Manner::Json),
        Err(_) => (StatusCode::BAD_REQUEST, "This path is a WebSocket that speaks JSON. See /schema.json.\n")
            .into_response(),
    }
}

fn accept(hall: Arc<Hall>, headers: &HeaderMap, upgrade: WebSocketUpgrade, manner: Manner) -> Response {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or("localhost");
    let base_url = hall.settings.public_url.clone().unwrap_or_else(|| format!("http://{host}"));
    upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(WRITE_LIMIT_BYTES)
        .max_message_size(MESSAGE_LIMIT_BYTES)
        .max_frame_size(MESSAGE_LIMIT_BYTES)
        .on_upgrade(|socket| connection::serve(hall, socket, manner, base_url))
}

async fn schema() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/json")], format!("{:#}\n", cardroom_protocol::schema()))
}

async fn health(State(hall): State<Arc<Hall>>) -> Response {
    match hall.store.check().await {
        Ok(()) if hall.peers.as_ref().is_some_and(|peers| !peers.is_connected()) => {
            (StatusCode::SERVICE_UNAVAILABLE, "NATS is out of reach\n").into_response()
        }
        Ok(()) => "ok\n".into_response(),
        Err(error) => {
            (StatusCode::SERVICE_UNAVAILABLE, format!("storage is failing: {error}\n")).into_response()
        }
    }
}
