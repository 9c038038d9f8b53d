//! A second copy of a browser's token, in a cookie, since Safari erases what scripts store after seven days away.
//!
//! The cookie opens no socket and changes nothing. Its only power is to let a link download from a private server.
//!
//! Its requests go to the lobby's own address, for two reasons. A cookie's default path is then the server's, wherever
//! a proxy has put that. And every cookie sent there is in scope for the page too, so the page can tell one that a
//! script on another port or subdomain has planted: that one is not `HttpOnly`.

use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use cardroom_protocol::Refusal;
use sha2::{Digest, Sha256};
use url::Url;

use super::Answer;
use crate::services::is_token;

/// Holds the lobby's address as the browser has it. Another origin's page cannot send such a header without a CORS
/// preflight, which this server never grants.
const LOBBY_HEADER: &str = "cardroom-lobby";
const TOKEN_HEADER: &str = "cardroom-token";
/// The most that browsers allow. Each visit starts it afresh.
const LIFETIME_SECONDS: u32 = 400 * 24 * 60 * 60;

struct Cookie {
    name: String,
    /// What its name's prefix demands.
    attributes: &'static str,
}

impl Cookie {
    fn of(headers: &HeaderMap) -> Result<Self, Refusal> {
        let value = |name| headers.get(name).and_then(|value| value.to_str().ok());
        let lobby = value(LOBBY_HEADER)
            .and_then(|lobby| Url::parse(lobby).ok())
            .filter(|lobby| value("origin") == Some(&lobby.origin().ascii_serialization()))
            .ok_or_else(|| Refusal::not_allowed("Only this server's own page may use its login cookie."))?;
        let (prefix, attributes) = match (lobby.scheme(), lobby.path()) {
            ("https", "/") => ("__Host-", "; Secure; Path=/"),
            ("https", _) => ("__Secure-", "; Secure"),
            _ => ("", ""),
        };
        // A host's ports share their cookies, so each server there needs a name of its own.
        let place = Sha256::digest(lobby.origin().ascii_serialization() + lobby.path());
        Ok(Self { name: format!("{prefix}cardroom-{}", hex::encode(&place[..4])), attributes })
    }
}

/// Every token that the browser holds under the cookie's name, a line each.
pub(super) async fn read(headers: HeaderMap) -> Answer {
    let Cookie { name, .. } = Cookie::of(&headers)?;
    let tokens = Vec::from_iter(tokens(&headers).filter(|&(found, _)| found == name).map(|(_, token)| token));
    Ok(([(header::CACHE_CONTROL, "no-store")], tokens.join("\n")).into_response())
}

/// Each cookie that holds a token, by its name.
fn tokens(headers: &HeaderMap) -> impl Iterator<Item = (&str, &str)> {
    // As bytes, since another program's cookie on this host need not be ASCII.
    let pairs =
        headers.get_all(header::COOKIE).iter().flat_map(|list| list.as_bytes().split(|&byte| byte == b';'));
    pairs
        .filter_map(|pair| str::from_utf8(pair).ok()?.trim().split_once('='))
        .filter(|(_, token)| is_token(token))
}

/// A link sends no header that says where the lobby is, and so which cookie is this server's.
pub(super) fn tokens_of_any_server(headers: &HeaderMap) -> Vec<&str> {
    tokens(headers).filter(|(name, _)| name.contains("cardroom-")).map(|(_, token)| token).collect()
}

pub(super) async fn clear(headers: HeaderMap) -> Answer {
    let Cookie { name, attributes } = Cookie::of(&headers)?;
    let cookie = format!("{name}=; Max-Age=0; HttpOnly; SameSite=Strict{attributes}");
    Ok((StatusCode::NO_CONTENT, [(header::SET_COOKIE, cookie)]).into_response())
}

pub(super) async fn write(headers: HeaderMap) -> Answer {
    let Cookie { name, attributes } = Cookie::of(&headers)?;
    let token =
        headers.get(TOKEN_HEADER).and_then(|token| token.to_str().ok()).filter(|token| is_token(token));
    let token =
        token.ok_or_else(|| Refusal::bad_message(format!("The header {TOKEN_HEADER} must hold a token.")))?;
    let cookie = format!("{name}={token}; Max-Age={LIFETIME_SECONDS}; HttpOnly; SameSite=Strict{attributes}");
    Ok((StatusCode::NO_CONTENT, [(header::SET_COOKIE, cookie)]).into_response())
}
