//! `/admin`: the operator's page, and orders from whoever has the secret. The page posts them, and `cardroom admin` sends
//! one over a WebSocket. No cookie stands for the secret, so no other site's page can give one.

use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use cardroom_protocol::{Code, Refusal};
use clap::Parser;
use futures_util::{SinkExt, StreamExt};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;

use super::caller::{Call, check_origin};
use super::credentials::check_secret;
use super::{Answer, assets};
use crate::connection::Caller;
use crate::services::admin::{Admin, AdminSecret, ORDER_WITHIN, Order};
use crate::websocket::WebSocket;

pub(crate) struct Operator {
    pub admin: Admin,
    pub secret: Option<AdminSecret>,
    /// The server has a password.
    pub is_private: bool,
}

const LONGEST_ORDER_BYTES: usize = 4096;

/// An order as it follows `cardroom admin`.
#[derive(clap::Parser)]
#[command(name = "cardroom admin", no_binary_name = true)]
struct Words {
    #[command(subcommand)]
    order: Order,
}

impl Operator {
    fn secret(&self) -> Result<&AdminSecret, Refusal> {
        let why = "This server takes no orders, since it was started without an admin secret.";
        self.secret.as_ref().ok_or_else(|| Refusal::bad_value(why))
    }

    /// `--allow-origin` is for players' pages, and does not apply.
    fn check(&self, caller: &Caller, headers: &HeaderMap) -> Result<(), Refusal> {
        let secret = self.secret()?;
        check_origin(caller, &[], headers)
            .map_err(|_| Refusal::not_allowed("Only this server's own page may give orders."))?;
        check_secret(secret, caller, headers)
    }
}

pub(super) async fn connect(State(operator): State<Arc<Operator>>, call: Call) -> Answer {
    let Call { caller, headers, upgrade } = call;
    let wants_page = headers
        .get(header::ACCEPT)
        .and_then(|it| it.to_str().ok())
        .is_some_and(|it| it.contains("text/html"));
    if wants_page && upgrade.is_none() {
        operator.secret()?;
        return Ok(([("x-robots-tag", "noindex")], assets::operator_page()).into_response());
    }
    operator.check(&caller, &headers)?;
    let upgrade = upgrade.ok_or_else(|| Refusal::bad_message("This path is for cardroom admin."))?;
    Ok(upgrade.accept(async move |socket| drop(timeout(ORDER_WITHIN, serve(&operator.admin, socket)).await)))
}

pub(super) async fn post(State(operator): State<Arc<Operator>>, call: Call, body: Body) -> Answer {
    operator.check(&call.caller, &call.headers)?;
    let carry_out = async {
        let body = to_bytes(body, LONGEST_ORDER_BYTES).await.ok();
        let words: Option<Vec<String>> = body.and_then(|body| serde_json::from_slice(&body).ok());
        let words = words.ok_or_else(|| {
            Refusal::bad_message(r#"An order is a short JSON list of words, such as ["close", "MAIN"]."#)
        })?;
        let Words { order } = Words::try_parse_from(words).map_err(|error| {
            let text = error.to_string();
            Refusal::bad_message(text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: "))
        })?;
        operator.admin.carry_out(order).await
    };
    let late =
        |_| Refusal::new(Code::OutcomeUnknown, "That is taking long, so it may or may not have been done.");
    let outcome = timeout(ORDER_WITHIN, carry_out).await.map_err(late)??;
    let headers = [(header::CONTENT_TYPE, "application/json"), (header::CACHE_CONTROL, "no-store")];
    Ok((headers, serde_json::to_string(&outcome).expect("a report serialises")).into_response())
}

async fn serve(admin: &Admin, mut socket: Box<WebSocket>) {
    let Some(Ok(Message::Text(order))) = socket.next().await else { return };
    let outcome = match serde_json::from_str(&order) {
        Ok(order) => admin.carry_out(order).await,
        Err(_) => Err(Refusal::bad_message("The server cannot read that order. It may be an older version.")),
    };
    let _ = socket.send(Message::text(serde_json::to_string(&outcome).expect("a report serialises"))).await;
    let _ = SinkExt::close(&mut socket).await;
}
