//! A client's WebSocket: frames go out as JSON or as lines of text, each write against a deadline.

use std::time::Duration;

use cardroom_protocol::{ClubCommand, Frame, Id, Refusal, Reply};
use futures_util::{SinkExt, StreamExt};
use tokio::io::{self, AsyncWriteExt};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{Error, Message, Utf8Bytes};

use crate::clock::Clock;
use crate::outbox::{ClubUpdate, EncodedUpdate, Encoding};
use crate::text::Narrator;
use crate::websocket::{SharedStream, WebSocket};

const WRITE_WITHIN: Duration = Duration::from_secs(10);
const CLOSE_WITHIN: Duration = Duration::from_millis(500);
/// So a dead peer is dropped at the fourth beat after it was last heard.
const SILENT_BEATS_ALLOWED: u8 = 3;

const TOO_NEW: &str =
    "This table is on a newer server than yours, which cannot show it. Connect again shortly.";

/// The socket is closed, or as good as.
pub(super) struct Closed;

pub(super) enum Incoming {
    Text(Utf8Bytes),
    NotText,
    /// A ping or a pong. A flush sends any answer.
    Control,
    /// Nothing may follow the answer to this.
    Close,
    /// Past the WebSocket's own limit, after which nothing more can be read.
    TooLong,
    /// It breaks RFC 6455, and the connection must fail with this code and reason.
    Invalid(CloseCode, String),
}

pub(super) struct Socket {
    socket: Box<WebSocket>,
    /// Present on the sockets that are answered in words.
    narrator: Option<Box<Narrator>>,
    silent_beats: u8,
}

impl Socket {
    pub(super) fn new(socket: Box<WebSocket>, encoding: Encoding, clock: &Clock) -> Self {
        let narrator = (encoding == Encoding::Text).then(|| Box::new(Narrator::new(clock.clone())));
        Self { socket, narrator, silent_beats: 0 }
    }

    pub(super) fn is_text(&self) -> bool {
        self.narrator.is_some()
    }

    pub(super) fn encoding(&self) -> Encoding {
        if self.is_text() { Encoding::Text } else { Encoding::Json }
    }

    /// A program chooses its commands, so this is false for JSON.
    pub(super) fn is_at_finished_stage(&self) -> bool {
        self.narrator.as_ref().is_some_and(|narrator| narrator.is_at_finished_stage())
    }

    /// For direct writes.
    pub(super) fn json_stream(&self) -> Option<&SharedStream> {
        self.narrator.is_none().then(|| self.socket.get_ref())
    }

    /// Safe to cancel.
    pub(super) async fn receive(&mut self) -> Result<Incoming, Closed> {
        let message = self.socket.next().await.ok_or(Closed)?;
        self.silent_beats = 0;
        match message {
            Ok(Message::Text(text)) => Ok(Incoming::Text(text)),
            Ok(Message::Binary(bytes)) => Ok(bytes.try_into().map_or(Incoming::NotText, Incoming::Text)),
            Ok(Message::Close(_)) => Ok(Incoming::Close),
            Ok(_) => Ok(Incoming::Control),
            Err(Error::Capacity(_)) => Ok(Incoming::TooLong),
            Err(Error::Utf8(_)) => {
                Ok(Incoming::Invalid(CloseCode::Invalid, "A text frame must be UTF-8.".into()))
            }
            Err(Error::Protocol(error)) if error != ProtocolError::ResetWithoutClosingHandshake => {
                Ok(Incoming::Invalid(
                    CloseCode::Protocol,
                    format!("That frame breaks the WebSocket protocol: {error}."),
                ))
            }
            Err(_) => Err(Closed),
        }
    }

    /// Pings a peer who has been quiet, and gives up on one who stays so.
    pub(super) async fn beat(&mut self) -> Result<(), Closed> {
        self.silent_beats += 1;
        match self.silent_beats {
            1 => Ok(()),
            2..=SILENT_BEATS_ALLOWED => self.write(Message::Ping(Default::default())).await,
            _ => Err(Closed),
        }
    }

    pub(super) async fn send(&mut self, frame: Frame, id: Option<Id>) -> Result<(), Closed> {
        let is_sent = match &mut self.narrator {
            Some(narrator) => say(&self.socket, narrator.narrate(frame)),
            None => self.socket.get_ref().send_text(|text| {
                serde_json::to_writer(text, &Reply { frame, id }).expect("a frame serialises")
            }),
        };
        self.flush_unless(is_sent).await
    }

    pub(super) async fn show(&mut self, update: &EncodedUpdate, id: Option<&Id>) -> Result<(), Closed> {
        let is_sent = match &mut self.narrator {
            Some(narrator) => match update.to_update() {
                Some(update) => say(&self.socket, narrator.narrate(Frame::Update(Box::new(update)))),
                None => say(&self.socket, vec![TOO_NEW.into()]),
            },
            None => self.socket.get_ref().send_text(|text| update.write_json(id, text)),
        };
        self.flush_unless(is_sent).await
    }

    /// In words, a club's answer depends on what it was asked.
    pub(super) fn note_asked(&mut self, command: &ClubCommand) {
        self.narrator.iter_mut().for_each(|narrator| narrator.note_asked(command));
    }

    pub(super) async fn show_club(
        &mut self,
        update: &ClubUpdate,
        invite: &str,
        id: Option<&Id>,
        is_answer: bool,
    ) -> Result<(), Closed> {
        let is_sent = match &mut self.narrator {
            Some(narrator) => match update.to_frame(invite) {
                Some(frame) => say(&self.socket, narrator.narrate_club(frame, is_answer)),
                None => say(&self.socket, vec![TOO_NEW.replace("table", "club")]),
            },
            None => self.socket.get_ref().send_text(|text| update.write_json(id, invite, text)),
        };
        self.flush_unless(is_sent).await
    }

    pub(super) async fn say(&mut self, lines: Vec<String>) -> Result<(), Closed> {
        self.flush_unless(say(&self.socket, lines)).await
    }

    pub(super) async fn flush_unless(&mut self, is_sent: bool) -> Result<(), Closed> {
        if is_sent { Ok(()) } else { self.flush().await }
    }

    pub(super) async fn flush(&mut self) -> Result<(), Closed> {
        in_time(self.socket.flush()).await
    }

    async fn write(&mut self, message: Message) -> Result<(), Closed> {
        in_time(self.socket.send(message)).await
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
            let mut last = None;
            while let Some(Ok(message)) = self.socket.next().await {
                last = Some(message);
            }
            // After a message that was too long or invalid, the rest can be read only as bytes.
            if !matches!(last, Some(Message::Close(_))) {
                let stream = self.socket.get_mut();
                let _ = (AsyncWriteExt::shutdown(stream).await, io::copy(stream, &mut io::sink()).await);
            }
        };
        let _ = timeout(CLOSE_WITHIN, drained).await;
        Err(Closed)
    }
}

/// One line a frame: websocat turns a newline inside a frame into a space. False if a flush must follow.
fn say(socket: &WebSocket, lines: Vec<String>) -> bool {
    let send = |line: &String| socket.get_ref().send_text(|text| text.extend(line.as_bytes()));
    lines.iter().filter(|line| !send(line)).count() == 0
}

async fn in_time(writing: impl Future<Output = Result<(), Error>>) -> Result<(), Closed> {
    Box::pin(timeout(WRITE_WITHIN, writing)).await.map_err(|_| Closed)?.map_err(|_| Closed)
}
