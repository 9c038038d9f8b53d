//! `/metrics` and `/healthz`.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;

use crate::cluster::Cluster;
use crate::limits::{Limiter, SocketKind};
use crate::metrics::Metrics;
use crate::store::Health;
use crate::table::TableRegistry;

pub(crate) struct Monitoring {
    pub metrics: Arc<Metrics>,
    pub limiter: Arc<Limiter>,
    pub tables: TableRegistry,
    pub store: Arc<dyn Health>,
    pub cluster: Arc<Cluster>,
}

pub(super) async fn metrics(State(node): State<Arc<Monitoring>>) -> impl IntoResponse {
    let page = node.metrics.page(node.limiter.count(SocketKind::WebSocket), node.tables.count_loaded());
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], page)
}

pub(super) async fn health(State(node): State<Arc<Monitoring>>) -> (StatusCode, String) {
    match node.store.check().await {
        Ok(()) if node.cluster.is_cut_off() => {
            (StatusCode::SERVICE_UNAVAILABLE, "NATS is out of reach\n".into())
        }
        Ok(()) => (StatusCode::OK, "ok\n".into()),
        Err(error) => (StatusCode::SERVICE_UNAVAILABLE, format!("storage is failing: {error}\n")),
    }
}
