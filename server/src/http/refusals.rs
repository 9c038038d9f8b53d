//! A refusal, as HTTP says it.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use cardroom_protocol::{Code, Refusal};

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(super) struct Refused(#[from] Refusal);

fn status(refusal: &Refusal) -> StatusCode {
    match refusal.code {
        Code::NoTable | Code::BadValue => StatusCode::NOT_FOUND,
        Code::BadMessage => StatusCode::BAD_REQUEST,
        Code::BadToken | Code::BadPassword => StatusCode::UNAUTHORIZED,
        Code::NotAllowed => StatusCode::FORBIDDEN,
        Code::RateLimited if refusal.limit.as_deref() != Some("connections") => StatusCode::TOO_MANY_REQUESTS,
        _ => StatusCode::SERVICE_UNAVAILABLE,
    }
}

fn retry_after_seconds(refusal: &Refusal) -> Option<u32> {
    refusal.retry_after_ms.map(|wait_ms| wait_ms.div_ceil(1000))
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let retry = retry_after_seconds(&self.0).map(|seconds| [(header::RETRY_AFTER, seconds)]);
        (status(&self.0), retry, self.0.message + "\n").into_response()
    }
}

/// For a socket that is not worth reading a request from.
pub(super) fn as_bare_response(refusal: &Refusal) -> String {
    let (status, retry) = (status(refusal), retry_after_seconds(refusal).unwrap_or(1));
    let headers = format!("retry-after: {retry}\r\ncontent-length: {}", refusal.message.len() + 1);
    format!("HTTP/1.1 {status}\r\nconnection: close\r\n{headers}\r\n\r\n{refusal}\n")
}
