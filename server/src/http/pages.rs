//! The lobby, a table and `/ws`: a page for a browser, and a player's connection for a WebSocket.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, State};
use axum::http::HeaderMap;
use axum::response::IntoResponse;
use cardroom_protocol::Refusal;

use super::caller::check_origin;
use super::{Answer, assets, preview};
use crate::connection::{self, Caller, Endpoint, Services};
use crate::limits::{Limiter, Penalty, SocketKind};
use crate::websocket::Upgrade;

pub(crate) struct Sockets {
    pub services: Arc<Services>,
    pub limiter: Arc<Limiter>,
    /// In lower case, and `*` for any.
    pub allowed_origins: Vec<String>,
}

impl Sockets {
    pub(super) fn accept(
        &self,
        caller: Caller,
        headers: &HeaderMap,
        upgrade: Upgrade,
        endpoint: Endpoint,
    ) -> Answer {
        check_origin(&caller, &self.allowed_origins, headers)?;
        let services = self.services.clone();
        let unbanned = services.sanctions.check(Penalty::Ban, None, caller.address);
        Ok(
            match unbanned
                .and_then(|()| self.limiter.admit(SocketKind::WebSocket, Some(caller.limiter.clone())))
            {
                Ok(permit) => {
                    upgrade.accept(|socket| connection::serve(services, socket, endpoint, caller, permit))
                }
                Err(refusal) => {
                    upgrade.accept(|socket| connection::turn_away(services, socket, endpoint, refusal))
                }
            },
        )
    }
}

pub(super) async fn lobby(
    State(sockets): State<Arc<Sockets>>,
    Extension(caller): Extension<Caller>,
    headers: HeaderMap,
    upgrade: Option<Upgrade>,
) -> Answer {
    let Some(upgrade) = upgrade else { return Ok(assets::page("./", &preview::of_lobby(&caller.base_url))) };
    sockets.accept(caller, &headers, upgrade, Endpoint::Text { table: None })
}

pub(super) async fn table(
    State(sockets): State<Arc<Sockets>>,
    Path(code): Path<String>,
    Extension(caller): Extension<Caller>,
    headers: HeaderMap,
    upgrade: Option<Upgrade>,
) -> Answer {
    let Some(upgrade) = upgrade else {
        let page = assets::page("../", &preview::of_table(&caller.base_url, &code));
        // A private table's link, once posted somewhere, should not turn up in a search.
        return Ok(([("x-robots-tag", "noindex")], page).into_response());
    };
    sockets.accept(caller, &headers, upgrade, Endpoint::Text { table: Some(code) })
}

pub(super) async fn json(
    State(sockets): State<Arc<Sockets>>,
    Extension(caller): Extension<Caller>,
    headers: HeaderMap,
    upgrade: Option<Upgrade>,
) -> Answer {
    let what = || Refusal::bad_message("This path is a WebSocket that speaks JSON. See /schema.json.");
    sockets.accept(caller, &headers, upgrade.ok_or_else(what)?, Endpoint::Json)
}
