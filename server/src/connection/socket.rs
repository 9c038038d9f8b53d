//! A client's WebSocket: frames go out as JSON or as lines of text, each write against a deadline.

use std::time::Duration;

use cardroom_protocol::{Frame, Id, Refusal, Reply};
use futures_util::{SinkExt, StreamExt};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{Error, Message, Utf8Bytes};

use super::Manner;
use crate::http::WebSocket;
use crate::text::Narrator;

const WRITE_WITHIN: Duration = Duration::from_secs(10);
const CLOSE_WITHIN: Duration = Duration::from_millis(500);
const SILENT_BEATS_ALLOWED: u8 = 2;

/// The socket is closed, or as good as.
pub(super) struct Closed;

pub(super) enum Incoming {
    Text(Utf8Bytes),
    NotText,
    /// A ping, a pong or a close, which the next read answers.
    Control,
    /// Past the WebSocket's own limit, after which nothing more can be read.
    TooLong,
}

pub(super) struct Socket {
    socket: Box<WebSocket>,
    /// Present on the sockets that are answered in words.
    narrator: Option<Box<Narrator>>,
    silent_beats: u8,
}

impl Socket {
    pub(super) fn new(socket: Box<WebSocket>, manner: &Manner) -> Self {
        let narrator = matches!(manner, Manner::Text { .. }).then(Box::default);
        Self { socket, narrator, silent_beats: 0 }
    }

    pub(super) fn is_text(&self) -> bool {
        self.narrator.is_some()
    }

    /// Safe to cancel.
    pub(super) async fn receive(&mut self) -> Result<Incoming, Closed> {
        let message = self.socket.next().await.ok_or(Closed)?;
        self.silent_beats = 0;
        match message {
            Ok(Message::Text(text)) => Ok(Incoming::Text(text)),
            Ok(Message::Binary(bytes)) => Ok(bytes.try_into().map_or(Incoming::NotText, Incoming::Text)),
            Ok(_) => Ok(Incoming::Control),
            Err(Error::Capacity(_)) => Ok(Incoming::TooLong),
            Err(_) => Err(Closed),
        }
    }

    /// Pings a peer who has been quiet, and gives up on one who stays so.
    pub(super) async fn beat(&mut self) -> Result<(), Closed> {
        self.silent_beats += 1;
        match self.silent_beats {
            1..=SILENT_BEATS_ALLOWED => self.write(Message::Ping(Default::default())).await,
            _ => Err(Closed),
        }
    }

    pub(super) async fn send(&mut self, frame: Frame, id: Option<Id>) -> Result<(), Closed> {
        match &mut self.narrator {
            Some(narrator) => {
                let lines = narrator.narrate(frame);
                self.say(lines).await
            }
            None => {
                self.send_json(serde_json::to_string(&Reply { frame, id }).expect("a frame serialises")).await
            }
        }
    }

    pub(super) async fn send_json(&mut self, json: String) -> Result<(), Closed> {
        let Some(narrator) = &mut self.narrator else { return self.write(Message::text(json)).await };
        let lines = narrator.narrate(serde_json::from_str(&json).expect("the server reads its own frames"));
        self.say(lines).await
    }

    /// One line a frame: websocat turns a newline inside a frame into a space.
    pub(super) async fn say(&mut self, lines: Vec<String>) -> Result<(), Closed> {
        for line in lines {
            self.write(Message::text(line)).await?;
        }
        Ok(())
    }

    async fn write(&mut self, message: Message) -> Result<(), Closed> {
        timeout(WRITE_WITHIN, self.socket.send(message)).await.map_err(|_| Closed)?.map_err(|_| Closed)
    }

    /// Says why in a frame first, since terminal clients do not show a close frame's reason.
    pub(super) async fn close(&mut self, code: CloseCode, why: &str) -> Result<(), Closed> {
        self.send(Frame::Bye { message: why.into() }, None).await?;
        self.hang_up(code).await
    }

    /// A program is also given the refusal, which can say when to come back.
    pub(super) async fn turn_away(&mut self, refusal: Refusal) -> Result<(), Closed> {
        let code = if refusal.retry_after_ms.is_some() { CloseCode::Again } else { CloseCode::Policy };
        if !self.is_text() {
            self.send(Frame::Error(refusal.clone()), None).await?;
        }
        self.close(code, &refusal.message).await
    }

    pub(super) async fn hang_up(&mut self, code: CloseCode) -> Result<(), Closed> {
        self.write(Message::Close(Some(CloseFrame { code, reason: Default::default() }))).await?;
        // Closing with input unread resets the connection, which can lose the last frames on their way.
        let drained = async {
            while let Some(Ok(_)) = self.socket.next().await {}
            let _ = SinkExt::close(&mut self.socket).await;
        };
        let _ = timeout(CLOSE_WITHIN, drained).await;
        Err(Closed)
    }
}
