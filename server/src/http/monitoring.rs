//! `/metrics` and `/healthz`.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;

use crate::actor::Runtime;
use crate::club::ClubRegistry;
use crate::limits::{Limiter, SocketKind};
use crate::table::TableRegistry;

pub(crate) struct Monitoring {
    pub runtime: Arc<Runtime>,
    pub limiter: Arc<Limiter>,
    pub tables: TableRegistry,
    pub clubs: ClubRegistry,
}

pub(super) async fn metrics(State(node): State<Arc<Monitoring>>) -> impl IntoResponse {
    let sockets = node.limiter.count(SocketKind::WebSocket);
    node.runtime.metrics.set_clubs(node.clubs.count_loaded());
    let page = node.runtime.metrics.page(sockets, node.tables.count_loaded());
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], page)
}

pub(super) async fn health(State(node): State<Arc<Monitoring>>) -> (StatusCode, String) {
    // A node that is cut off has no lease either, and the bus is the cause.
    let fault = match (node.runtime.cluster.fault(), node.runtime.health.check().await) {
        (None, Ok(())) => return (StatusCode::OK, "ok\n".into()),
        (Some(why), _) => format!("{why}\n"),
        (None, Err(error)) => format!("storage is failing: {error}\n"),
    };
    (StatusCode::SERVICE_UNAVAILABLE, fault)
}
