//! The server's paths. Each page's path is also a WebSocket that answers in words.

mod assets;
mod caller;
mod club_downloads;
mod credentials;
mod csv;
mod downloads;
mod login_cookie;
mod misspelt;
mod monitoring;
mod operator;
mod pages;
mod preview;
mod redirect;
mod refusals;
mod server;
mod strip_comments;

use std::sync::{Arc, LazyLock};

pub(crate) use assets::web_client_id;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
pub(crate) use caller::Proxies;

pub(crate) use operator::Operator;
pub(crate) use pages::Sockets;
pub(crate) use redirect::HttpsSite;
use refusals::Refused;
pub(crate) use server::HttpServer;
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;

use crate::config::Limited;
use crate::connection::Caller;
use crate::limits::{Penalty, SanctionList};

type Answer = Result<Response, Refused>;

pub(crate) fn routes(sockets: Sockets, operator: Operator) -> Router {
    let (services, operator) = (sockets.services.clone(), Arc::new(operator));
    let for_friends = from_fn_with_state(services.clone(), credentials::keep_strangers_out);
    Router::new()
        .route(
            "/",
            get(pages::lobby).post(login_cookie::read).put(login_cookie::write).delete(login_cookie::clear),
        )
        .route("/plan", get(pages::lobby))
        .route("/t/{code}", get(pages::table))
        .route("/c/{code}", get(pages::club))
        .route("/assets/{*path}", get(assets::file))
        .route("/schema.json", get(schema).layer(for_friends.clone()))
        // Only for the routes above, which are small.
        .layer(CompressionLayer::new().quality(CompressionLevel::Precise(6)))
        .route(
            "/t/{code}/{file}",
            get(downloads::file).layer(for_friends.clone()).with_state(services.clone()),
        )
        .route("/c/{code}/{file}", get(club_downloads::file).layer(for_friends).with_state(services.clone()))
        .route("/export.json", get(downloads::export).with_state(services.clone()))
        .route("/ws", get(pages::json))
        .route("/metrics", get(monitoring::metrics).with_state(operator.clone()))
        .fallback(misspelt::resolve)
        // Not for the routes below: an operator must get in even from an address that is over its limit, or banned.
        .layer(from_fn_with_state(services.sanctions.clone(), guard))
        .route("/healthz", get(monitoring::health).with_state(operator.clone()))
        .route("/admin", get(operator::connect).post(operator::post).with_state(operator))
        .with_state(Arc::new(sockets))
}

async fn guard(
    State(sanctions): State<Arc<SanctionList>>,
    Extension(caller): Extension<Caller>,
    request: Request,
    next: Next,
) -> Answer {
    caller.limiter.take(Limited::Requests)?;
    // The operator's page needs its files, even if they have banned their own address.
    let is_file = request.uri().path().starts_with("/assets/");
    let (Err(banned), false) = (sanctions.check(Penalty::Ban, None, caller.address), is_file) else {
        return Ok(next.run(request).await);
    };
    // A WebSocket is told over the socket, since neither a browser nor websocat shows why a handshake failed.
    if request.headers().contains_key(header::SEC_WEBSOCKET_KEY) {
        let response = next.run(request).await;
        if response.status() == StatusCode::SWITCHING_PROTOCOLS {
            return Ok(response);
        }
    }
    Err(banned.into())
}

async fn schema(Extension(caller): Extension<Caller>) -> Answer {
    static SCHEMA: LazyLock<String> = LazyLock::new(|| format!("{:#}\n", cardroom_protocol::schema()));
    caller.limiter.take(Limited::Lookups)?;
    Ok(([(header::CONTENT_TYPE, "application/json")], SCHEMA.as_str()).into_response())
}
