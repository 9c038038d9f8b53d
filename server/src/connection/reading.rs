//! Turns each message into commands, and sends each command its one answer.

use cardroom_protocol::{BadRequest, Command, Frame, PlayerId, Refusal, Request, TableCode, words};
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use super::socket::Incoming;
use super::{ANSWER_WITHIN, Closed, Connection, Failure, no_answer};
use crate::config::Limited;
use crate::input::{commands_in, is_json};
use crate::tables::Answer;

impl Connection {
    pub(super) async fn take(&mut self, incoming: Incoming) -> Result<(), Closed> {
        self.stem_flood().await?;
        let longest = self.hall.settings.limits.message_bytes;
        let why = match incoming {
            Incoming::Text(text) if text.len() <= longest => return self.read(&text).await,
            Incoming::Text(_) => format!("A message has at most {longest} bytes."),
            Incoming::NotText => "That message is not UTF-8 text.".into(),
            // Or a client that pings and never reads would pile up pongs.
            Incoming::Control => return self.socket.flush().await,
            Incoming::Close => return self.socket.flush().await.and(Err(Closed)),
            Incoming::Invalid(code, why) => return Box::pin(self.socket.close(code, &why)).await,
            Incoming::TooLong => {
                let why = format!("That message is far too long. One has at most {longest} bytes.");
                return Box::pin(self.socket.close(CloseCode::Size, &why)).await;
            }
        };
        Box::pin(self.refuse(Refusal::bad_message(why))).await
    }

    async fn stem_flood(&mut self) -> Result<(), Closed> {
        if !self.allowance.is_flooding() {
            return Ok(());
        }
        let why = "Far too many commands. Connect again, and wait whenever one is refused as too many.";
        Box::pin(self.socket.close(CloseCode::Policy, why)).await
    }

    async fn read(&mut self, message: &str) -> Result<(), Closed> {
        for (number, command) in commands_in(message).into_iter().enumerate() {
            if number > 0 {
                self.stem_flood().await?;
            }
            let request =
                if is_json(command) { Request::from_json(command) } else { self.read_words(command) };
            self.obey(request).await?;
        }
        Ok(())
    }

    fn read_words(&self, line: &str) -> Result<Request, BadRequest> {
        let command = self.refuse_doubtful_number(line).and_then(|()| words::parse(line, &self.you.read()));
        command.map(Request::from).map_err(|refusal| BadRequest { id: None, refusal })
    }

    pub(super) async fn refuse(&mut self, refusal: Refusal) -> Result<(), Closed> {
        self.socket.send(self.refused(refusal), None).await
    }

    /// Who is at which table.
    fn place(&self) -> Option<(PlayerId, TableCode)> {
        self.player_id().zip(self.table.as_ref().map(|address| address.table))
    }

    fn refused(&self, refusal: Refusal) -> Frame {
        self.hall.metrics.refused(refusal.code);
        self.log(format_args!("refused: {:?}", refusal.code));
        Frame::Error(refusal)
    }

    pub(super) async fn obey(&mut self, request: Result<Request, BadRequest>) -> Result<(), Closed> {
        self.answer_by = Instant::now() + ANSWER_WITHIN;
        let mut allowed = self.allowance.take(Limited::Commands);
        // Idle pages ping, and a class of them must not use up what their address needs for moves.
        if !matches!(request, Ok(Request { command: Command::Ping {}, .. })) {
            allowed = allowed.and_then(|()| self.allowance.take(Limited::AddressCommands));
        }
        let place_before = self.place();
        let (id, answer) = match (request, allowed) {
            // Refused, it would leave the table waiting for a player who has gone.
            (Ok(Request { id, prompt, command: command @ Command::Quit {}, .. }), _)
            | (Ok(Request { id, prompt, command, .. }), Ok(())) => {
                (id, self.carry_out(command, prompt).await)
            }
            (Ok(Request { id, .. }), Err(refusal)) | (Err(BadRequest { id, refusal }), _) => {
                (id, Err(refusal.into()))
            }
        };
        let frame = match answer {
            Ok(Answer::Update(shown)) if self.is_outdated(&shown) => self.refused(no_answer()),
            Ok(Answer::Update(shown)) => {
                self.show(shown, id.as_ref()).await?;
                if self.socket.is_text() && self.place() != place_before {
                    Box::pin(self.tell_recent_chat()).await?;
                }
                return Ok(());
            }
            Ok(Answer::Frame(frame)) => *frame,
            Ok(Answer::Refused(refusal)) | Err(Failure::Refused(refusal)) => self.refused(refusal),
            Ok(
                Answer::Done
                | Answer::Observation(_)
                | Answer::Lookup(_)
                | Answer::Inspection(_)
                | Answer::Summary(_),
            ) => {
                unreachable!("every command has an answer of its own")
            }
            Err(Failure::Closed) => return Err(Closed),
        };
        let is_last = matches!(frame, Frame::Bye { .. });
        self.socket.send(frame, id).await?;
        if is_last { self.socket.hang_up(CloseCode::Normal).await } else { Ok(()) }
    }
}
