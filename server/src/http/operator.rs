//! `/admin`: a WebSocket that takes one order from whoever has the secret, and sends one report.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header;
use cardroom_protocol::{Code, Refusal};
use futures_util::{SinkExt, StreamExt};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;

use super::Answer;
use super::caller::Call;
use crate::config::Limited;
use crate::services::admin::{Admin, AdminSecret, ORDER_WITHIN};
use crate::websocket::WebSocket;

pub(crate) struct Operator {
    pub admin: Admin,
    pub secret: Option<AdminSecret>,
}

pub(super) async fn connect(State(operator): State<Arc<Operator>>, call: Call) -> Answer {
    let Call { caller, headers, upgrade } = call;
    let off =
        || Refusal::bad_value("This server takes no orders, since it was started without an admin secret.");
    let secret = operator.secret.as_ref().ok_or_else(off)?;
    caller.limiter.check(Limited::WrongSecrets)?;
    let given =
        headers.get(header::AUTHORIZATION).and_then(|value| value.as_bytes().strip_prefix(b"Bearer "));
    if !given.is_some_and(|given| secret.matches(given)) {
        caller.limiter.take(Limited::WrongSecrets)?;
        tracing::warn!(address = %caller.address, "a wrong admin secret was given");
        return Err(Refusal::new(Code::BadToken, "That is not this server's admin secret.").into());
    }
    let upgrade = upgrade.ok_or_else(|| Refusal::bad_message("This path is for cardroom admin."))?;
    Ok(upgrade.accept(async move |socket| drop(timeout(ORDER_WITHIN, serve(&operator.admin, socket)).await)))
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
