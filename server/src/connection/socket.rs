//! A client's WebSocket: frames go out as JSON or as lines of text, each write against a deadline.

use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket};
use cardroom_protocol::{Frame, Id, Reply};
use futures_util::SinkExt;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite;

use crate::text::Narrator;

const WRITE_WITHIN: Duration = Duration::from_secs(10);
const CLOSE_WITHIN: Duration = Duration::from_millis(500);
const SILENT_BEATS_ALLOWED: u8 = 2;

/// The socket is closed, or as good as.
pub(super) struct Closed;

pub(super) enum Incoming {
    Text(Utf8Bytes),
    NotText,
    /// Past the WebSocket's own limit, after which nothing more can be read.
    TooLong,
}

pub(super) struct Socket {
    socket: WebSocket,
    /// Present on the sockets that are answered in words.
    narrator: Option<Box<Narrator>>,
    silent_beats: u8,
}

impl Socket {
    pub(super) fn new(socket: WebSocket, narrator: Option<Box<Narrator>>) -> Self {
        Self { socket, narrator, silent_beats: 0 }
    }

    pub(super) fn is_text(&self) -> bool {
        self.narrator.is_some()
    }

    /// Safe to cancel.
    pub(super) async fn receive(&mut self) -> Result<Incoming, Closed> {
        loop {
            let message = match self.socket.recv().await.ok_or(Closed)? {
                Ok(message) => message,
                Err(error) => {
                    let is_too_long =
                        matches!(error.into_inner().downcast_ref(), Some(tungstenite::Error::Capacity(_)));
                    return if is_too_long { Ok(Incoming::TooLong) } else { Err(Closed) };
                }
            };
            self.silent_beats = 0;
            match message {
                Message::Text(text) => return Ok(Incoming::Text(text)),
                Message::Binary(bytes) => {
                    return Ok(bytes.try_into().map_or(Incoming::NotText, Incoming::Text));
                }
                // Reading on sends the reply to a close.
                Message::Ping(_) | Message::Pong(_) | Message::Close(_) => {}
            }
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
    pub(super) async fn close(&mut self, code: u16, why: &str) -> Result<(), Closed> {
        self.send(Frame::Bye { message: why.into() }, None).await?;
        self.hang_up(code).await
    }

    pub(super) async fn hang_up(&mut self, code: u16) -> Result<(), Closed> {
        self.write(Message::Close(Some(CloseFrame { code, reason: Default::default() }))).await?;
        // Closing with input unread resets the connection, which can lose the last frames on their way.
        let drained = async {
            while let Some(Ok(_)) = self.socket.recv().await {}
            let _ = self.socket.close().await;
        };
        let _ = timeout(CLOSE_WITHIN, drained).await;
        Err(Closed)
    }
}
