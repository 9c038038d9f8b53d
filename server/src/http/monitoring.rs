//! `/metrics` and `/healthz`.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use cardroom_protocol::{Code, Refusal};

use super::credentials::check_secret;
use super::{Answer, Operator};
use crate::connection::Caller;

pub(super) async fn metrics(
    State(operator): State<Arc<Operator>>,
    Extension(caller): Extension<Caller>,
    headers: HeaderMap,
) -> Answer {
    if operator.is_private {
        let why = "A private server shows its metrics only for an admin secret, and this one has none.";
        check_secret(
            operator.secret.as_ref().ok_or_else(|| Refusal::new(Code::BadToken, why))?,
            &caller,
            &headers,
        )?;
    }
    let kind = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(([(header::CONTENT_TYPE, kind)], operator.admin.monitor.metrics()).into_response())
}

pub(super) async fn health(State(operator): State<Arc<Operator>>) -> (StatusCode, String) {
    match operator.admin.monitor.fault().await {
        None => (StatusCode::OK, "ok\n".into()),
        Some(why) => (StatusCode::SERVICE_UNAVAILABLE, why + "\n"),
    }
}
