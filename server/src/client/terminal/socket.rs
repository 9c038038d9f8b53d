//! The socket to a server, remote or in this process, and reading frames from one that may be newer than this program.

use std::net::Ipv4Addr;
use std::time::Duration;

use anyhow::{Result, anyhow};
use cardroom_protocol::{Action, Event, Frame, Id, Reply, Request};
use futures_util::{Sink, SinkExt, Stream, StreamExt};
use serde::Deserialize;
use serde_json::Value;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{client_async, connect_async_with_config};

use crate::client::connect_error;

use crate::app::App;

const CONNECT_WITHIN: Duration = Duration::from_secs(10);
/// A server pings a quiet client every 20 s, so this long a silence is a dead socket that has not said so.
const IDLE_TIMEOUT: Duration = Duration::from_secs(35);

pub(super) enum Server {
    Remote(String),
    InProcess(Box<App>),
}

trait Transport: Stream<Item = Result<Message, Error>> + Sink<Message, Error = Error> + Unpin {}
impl<T: Stream<Item = Result<Message, Error>> + Sink<Message, Error = Error> + Unpin> Transport for T {}

pub(super) struct ServerSocket {
    transport: Box<dyn Transport>,
    received_at: Instant,
}

#[derive(Debug, thiserror::Error)]
#[error("the server closed the connection")]
pub(super) struct Disconnected;

impl Server {
    pub(super) fn is_in_process(&self) -> bool {
        matches!(self, Self::InProcess(..))
    }

    /// What its logins are filed under.
    pub(super) fn name(&self) -> &str {
        match self {
            Self::Remote(server) => server,
            Self::InProcess(..) => "alone",
        }
    }

    pub(super) async fn connect(&self) -> Result<ServerSocket> {
        let transport: Box<dyn Transport> = match self {
            Self::InProcess(app) => {
                let stream = app.http.connect_in_process(Ipv4Addr::LOCALHOST.into());
                Box::new(client_async("ws://localhost/ws", stream).await?.0)
            }
            Self::Remote(server) => {
                let connecting =
                    timeout(CONNECT_WITHIN, connect_async_with_config(format!("{server}/ws"), None, true));
                let connected = connecting.await.map_or(Err("it does not answer".into()), |it| {
                    it.map_err(|why| connect_error::explain(server, &why))
                });
                Box::new(connected.map_err(|why| anyhow!("cannot reach a cardroom at {server}: {why}"))?.0)
            }
        };
        Ok(ServerSocket { transport, received_at: Instant::now() })
    }
}

impl ServerSocket {
    pub(super) async fn send(&mut self, request: &Request) -> Result<(), Disconnected> {
        let json = serde_json::to_string(request).expect("a command serialises");
        let sent = timeout(IDLE_TIMEOUT, self.transport.send(Message::text(json))).await;
        sent.ok().and_then(Result::ok).ok_or(Disconnected)
    }

    /// Safe to cancel.
    pub(super) async fn receive(&mut self) -> Result<Reply, Disconnected> {
        loop {
            let next = timeout_at(self.received_at + IDLE_TIMEOUT, self.transport.next()).await;
            let Ok(Some(Ok(message))) = next else { return Err(Disconnected) };
            self.received_at = Instant::now();
            if let Some(reply) = message.to_text().ok().and_then(read) {
                return Ok(reply);
            }
        }
    }

    pub(super) async fn close(&mut self) {
        let _ = timeout(Duration::from_secs(1), self.transport.close()).await;
    }
}

/// Leaves out the events and moves that it does not know. A frame that it does not know matters only as an answer.
fn read(text: &str) -> Option<Reply> {
    let mut frame: Value = text.parse().ok()?;
    if let Some(events) = frame.get_mut("events").and_then(Value::as_array_mut) {
        events.retain(|event| Event::deserialize(event).is_ok());
    }
    if let Some(actions) = frame.pointer_mut("/you/actions").and_then(Value::as_array_mut) {
        actions.retain(|action| Action::deserialize(action).is_ok());
    }
    Reply::deserialize(&frame).ok().or_else(|| {
        let line =
            frame["message"].as_str().unwrap_or("This cardroom is too old to show the server's answer.");
        let id = Some(Id::deserialize(&frame["id"]).ok()?);
        Some(Reply { id, frame: Frame::Text { lines: vec![line.into()] } })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_newer_server_adds_is_ignored_unless_it_is_an_answer() {
        assert_eq!(read(r#"{"type":"confetti"}"#), None);
        let answer = read(r#"{"type":"error","id":3,"code":"too_lucky","message":"Calm down."}"#).unwrap();
        assert_eq!(
            (answer.frame, answer.id),
            (Frame::Text { lines: vec!["Calm down.".into()] }, Some(Id::Number(3.into())))
        );

        let update = r#"{"type":"update","table":"MAIN","seq":1,"events":[{"type":"confetti"},{"type":"deal","round":1}],
            "view":{"game":"video-poker","round":1,"locked":false,"stacked":false,"phase":"drawing","cards":[],
                    "paytable":[],"seats":[],"jackpot":7},
            "you":{"prompt":1,"actions":["gamble","draw"]}}"#;
        let Frame::Update(update) = read(update).unwrap().frame else { panic!() };
        assert_eq!((update.events, update.you.actions), (vec![Event::Deal { round: 1 }], vec![Action::Draw]));
    }
}
