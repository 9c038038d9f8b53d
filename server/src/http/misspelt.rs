//! Paths that differ from a route only by a trailing slash or by case, as typed and pasted links often do.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Redirect};

use super::caller::Call;
use super::{Answer, Sockets};
use crate::connection::Endpoint;

pub(super) async fn resolve(State(sockets): State<Arc<Sockets>>, uri: Uri, call: Call) -> Answer {
    let path = uri.path().to_ascii_lowercase();
    let parts: Vec<_> = path.split('/').filter(|part| !part.is_empty()).collect();
    let (meant, endpoint) = match parts[..] {
        [] | ["t" | "c"] => (String::new(), Some(Endpoint::Text { table: None })),
        ["ws"] => ("ws".into(), Some(Endpoint::Json)),
        ["t", code] => {
            let code = code.to_ascii_uppercase();
            (format!("t/{code}"), Some(Endpoint::Text { table: Some(code) }))
        }
        ["c", code] => (format!("c/{}", code.to_ascii_uppercase()), Some(Endpoint::Club(code.into()))),
        [folder @ ("t" | "c"), code, file] => {
            (format!("{folder}/{}/{file}", code.to_ascii_uppercase()), None)
        }
        [page @ ("plan" | "schema.json" | "export.json" | "metrics" | "healthz" | "admin")] => {
            (page.into(), None)
        }
        _ => return Ok((StatusCode::NOT_FOUND, "There is no such page.\n").into_response()),
    };
    // A WebSocket client follows no redirect.
    if let Some(endpoint) = endpoint.filter(|_| call.upgrade.is_some()) {
        return sockets.accept(call, endpoint);
    }
    // Relative, so that it holds wherever a proxy has put the root.
    let root = "../".repeat(path.matches('/').count().saturating_sub(1));
    let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    Ok(Redirect::permanent(&format!("./{root}{meant}{query}")).into_response())
}
