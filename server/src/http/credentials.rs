//! Who may download: the operator by their secret, and at a private server those who have its password.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, header};
use axum::middleware::Next;
use axum::response::IntoResponse;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use cardroom_protocol::{Code, Refusal};

use super::refusals::Refused;
use super::{Answer, login_cookie};
use crate::config::Limited;
use crate::connection::{Caller, Services};
use crate::services::admin::AdminSecret;

/// A browser sends one for each server on its host, and each costs a read.
const MOST_COOKIES_TRIED: usize = 8;

/// What follows this scheme in `Authorization`.
pub(super) fn authorization<'a>(headers: &'a HeaderMap, scheme: &str) -> Option<&'a str> {
    let (given, value) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    given.eq_ignore_ascii_case(scheme).then_some(value.trim())
}

pub(super) fn check_secret(
    secret: &AdminSecret,
    caller: &Caller,
    headers: &HeaderMap,
) -> Result<(), Refusal> {
    let refuse = |why| Err(Refusal::new(Code::BadToken, why));
    // No try is counted, so that a scraper without the secret does not lock the operator out.
    let Some(given) = authorization(headers, "Bearer") else {
        return refuse("This needs the admin secret, in the header Authorization: Bearer SECRET");
    };
    caller.limiter.check(Limited::WrongSecrets)?;
    if secret.matches(given.as_bytes()) {
        return Ok(());
    }
    caller.limiter.take(Limited::WrongSecrets)?;
    tracing::warn!(address = %caller.address, "a wrong admin secret was given");
    refuse("That is not this server's admin secret.")
}

pub(super) async fn keep_strangers_out(
    State(services): State<Arc<Services>>,
    Extension(caller): Extension<Caller>,
    request: Request,
    next: Next,
) -> Answer {
    match check_friend(&services, &caller, request.headers()).await {
        Ok(()) => Ok(next.run(request).await),
        // So that a link which was copied from a terminal asks for the password.
        Err(refusal) if refusal.code == Code::BadPassword => Ok((
            [(header::WWW_AUTHENTICATE, r#"Basic realm="cardroom", charset="UTF-8""#)],
            Refused::from(refusal),
        )
            .into_response()),
        Err(refusal) => Err(refusal.into()),
    }
}

async fn check_friend(services: &Services, caller: &Caller, headers: &HeaderMap) -> Result<(), Refusal> {
    let Some(password) = &services.players.password else { return Ok(()) };
    let cookies = login_cookie::tokens_of_any_server(headers).into_iter().take(MOST_COOKIES_TRIED);
    for token in authorization(headers, "Bearer").into_iter().chain(cookies) {
        caller.limiter.take(Limited::Lookups)?;
        if services.players.admits(token).await? {
            return Ok(());
        }
    }
    let login = authorization(headers, "Basic")
        .and_then(|login| String::from_utf8(STANDARD.decode(login).ok()?).ok());
    let why = "This card room is private. Give its password with any user name, or a token as Authorization: Bearer TOKEN";
    let (_, given) = login
        .as_ref()
        .and_then(|it| it.split_once(':'))
        .ok_or_else(|| Refusal::new(Code::BadPassword, why))?;
    password.check(given, &caller.limiter)
}
