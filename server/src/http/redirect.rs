//! Plain HTTP at a server that speaks HTTPS: it answers the authority's challenges, and sends the rest on.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use crate::connection::Caller;
use crate::tls::Challenges;

const CHALLENGES: &str = "/.well-known/acme-challenge/";
const HTTPS_PORT: u16 = 443;

#[derive(Clone)]
pub(crate) struct HttpsSite {
    pub challenges: Challenges,
    pub public_url: Option<String>,
    pub domain: Option<String>,
    /// That HTTPS is served on.
    pub port: u16,
}

impl HttpsSite {
    /// A client that came to the port of HTTPS itself has the right number, however that is mapped.
    fn url_for(&self, host: Option<Authority>, is_same_port: bool) -> Option<String> {
        let name = self.domain.as_deref().or(host.as_ref().map(Authority::host));
        // Whoever came by port 80 came through the usual ports, whatever those lead to.
        let port = host
            .as_ref()
            .and_then(Authority::port_u16)
            .map(|port| if is_same_port { port } else { self.port });
        let port = port.filter(|&port| port != HTTPS_PORT).map(|port| format!(":{port}")).unwrap_or_default();
        self.public_url.clone().or(name.map(|name| format!("https://{name}{port}")))
    }
}

pub(super) async fn to_https(
    State((site, is_same_port)): State<(Arc<HttpsSite>, bool)>,
    Extension(caller): Extension<Caller>,
    request: Request,
    next: Next,
) -> Response {
    let (path, headers) = (request.uri().path(), request.headers());
    if let Some(token) = path.strip_prefix(CHALLENGES) {
        return site.challenges.lock().get(token).cloned().ok_or(StatusCode::NOT_FOUND).into_response();
    }
    // No certificate is for 127.0.0.1, where `cardroom health` and `cardroom admin` look.
    let is_local_order =
        path == "/admin" && caller.address.is_loopback() && headers.contains_key(header::AUTHORIZATION);
    if path == "/healthz" || is_local_order {
        return next.run(request).await;
    }
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()?.parse().ok());
    let rest =
        request.uri().path_and_query().map(|it| it.as_str()).filter(|it| it.starts_with('/')).unwrap_or("/");
    let redirect = site.url_for(host, is_same_port).map(|url| Redirect::permanent(&(url + rest)));
    redirect.ok_or((StatusCode::BAD_REQUEST, "This server speaks HTTPS.\n")).into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_redirect_goes_to_the_port_that_the_client_can_reach() {
        let site = HttpsSite {
            challenges: Challenges::default(),
            public_url: None,
            domain: Some("cards.test".into()),
            port: 7076,
        };
        let url = |host: &str, is_same_port| site.url_for(host.parse().ok(), is_same_port).unwrap();
        assert_eq!(url("192.0.2.1", false), "https://cards.test");
        assert_eq!(url("cards.test:8080", false), "https://cards.test:7076");
        assert_eq!(url("cards.test:8443", true), "https://cards.test:8443");
    }
}
