//! The lobby, a table, a club and `/ws`: a page for a browser, and a player's connection for a WebSocket.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::{IntoResponse, Response};
use cardroom_protocol::{Code, Refusal};

use super::caller::{Call, check_origin, prefixed_root};
use super::{Answer, assets, preview};
use crate::connection::{self, Endpoint, Services};
use crate::limits::{Limiter, Penalty, SocketKind};
use crate::outbox::Reconnect;

pub(crate) struct Sockets {
    pub services: Arc<Services>,
    pub limiter: Arc<Limiter>,
    /// In lower case, and `*` for any.
    pub allowed_origins: Vec<String>,
}

impl Sockets {
    fn page(&self, base: &str, preview: String) -> Response {
        assets::page(base, if self.services.players.password.is_some() { "" } else { &preview })
    }

    /// The link of a private table or a club, once posted somewhere, should not turn up in a search.
    fn unlisted_page(&self, preview: String) -> Response {
        ([("x-robots-tag", "noindex")], self.page("../", preview)).into_response()
    }

    pub(super) fn accept(&self, Call { caller, headers, upgrade }: Call, endpoint: Endpoint) -> Answer {
        let what = || Refusal::bad_message("This path is a WebSocket that speaks JSON. See /schema.json.");
        let (upgrade, services) = (upgrade.ok_or_else(what)?, self.services.clone());
        // In HTTP, so that a proxy tries another node.
        if let Some(why @ Reconnect::CutOff) = services.connections.closing() {
            return Err(Refusal::new(Code::Unavailable, why.message()).into());
        }
        check_origin(&caller, &self.allowed_origins, &headers)?;
        let admit = |()| self.limiter.admit(SocketKind::WebSocket, Some(caller.limiter.clone()));
        Ok(match services.sanctions.check(Penalty::Ban, None, caller.address).and_then(admit) {
            Ok(permit) => upgrade.accept(|it| connection::serve(services, it, endpoint, caller, permit)),
            Err(refusal) => upgrade.accept(|it| connection::turn_away(services, it, endpoint, refusal)),
        })
    }
}

pub(super) async fn lobby(State(sockets): State<Arc<Sockets>>, call: Call) -> Answer {
    if call.upgrade.is_some() {
        return sockets.accept(call, Endpoint::Text { table: None });
    }
    // Under a prefix, the lobby's address may lack its last slash.
    let root = prefixed_root(&call.caller, &call.headers);
    Ok(sockets.page(root.as_deref().unwrap_or("./"), preview::of_lobby(&call.caller.base_url)))
}

pub(super) async fn table(
    State(sockets): State<Arc<Sockets>>,
    Path(code): Path<String>,
    call: Call,
) -> Answer {
    if call.upgrade.is_some() {
        return sockets.accept(call, Endpoint::Text { table: Some(code) });
    }
    Ok(sockets.unlisted_page(preview::of_table(&call.caller.base_url, &code)))
}

pub(super) async fn club(
    State(sockets): State<Arc<Sockets>>,
    Path(code): Path<String>,
    call: Call,
) -> Answer {
    if call.upgrade.is_some() {
        return sockets.accept(call, Endpoint::Club(code));
    }
    Ok(sockets.unlisted_page(preview::of_club(&call.caller.base_url, &code)))
}

pub(super) async fn json(State(sockets): State<Arc<Sockets>>, call: Call) -> Answer {
    sockets.accept(call, Endpoint::Json)
}
