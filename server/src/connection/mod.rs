//! One task for each socket: it reads commands, answers them in order, and passes on what its table shows.

mod coach;
mod commands;
mod devices;
mod identity;
mod limits;
mod outbox;
mod socket;
mod switchboard;
mod visit;

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{WebSocket, close_code};
use cardroom_protocol::{Departure, Frame, Refusal, Request, TableCode, Tables, Unreadable, You, words};
use coach::Coach;
use identity::Identity;
use limits::Limits;
pub(crate) use outbox::{Delivery, Outbox};
use socket::{Closed, Incoming, Socket};
pub(crate) use switchboard::{ConnectionId, Line, Switchboard, no_answer};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};

use crate::hall::Hall;
use crate::lobby;
use crate::tables::{Address, Answer, Shown};
use crate::text::Narrator;

/// Longer messages are refused, with the socket left open.
const LONGEST_MESSAGE_BYTES: usize = 16 * 1024;
/// A peer that is silent for three of these, pinged after the first two, is dead: at most 42 s.
const HEARTBEAT: Duration = Duration::from_secs(14);
const ANSWER_WITHIN: Duration = Duration::from_millis(4500);

/// How a socket is answered, chosen by its path.
pub(crate) enum Manner {
    Json,
    /// For people, and seated at this table if one is named.
    Text {
        table: Option<String>,
    },
}

struct Connection {
    hall: Arc<Hall>,
    socket: Socket,
    line: Line,
    /// Where invites point.
    base_url: String,
    identity: Option<Identity>,
    table: Option<Address>,
    /// From the latest update. It gives meaning to words such as `bet all`.
    you: You,
    /// Of the latest update. When a table changes its owner, an older one can come after it.
    sent: Option<(TableCode, u64)>,
    following: Option<Box<Following>>,
    limits: Limits,
    coach: Option<Box<Coach>>,
    /// When the command in hand must be answered.
    answer_by: Instant,
}

/// The page of the lobby that a connection follows, as last sent.
struct Following {
    after: Option<TableCode>,
    sent: Tables,
}

/// Why a command got no answer of its own kind.
enum Failure {
    Refused(Refusal),
    Closed,
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Closed> for Failure {
    fn from(_: Closed) -> Self {
        Self::Closed
    }
}

pub(crate) async fn serve(hall: Arc<Hall>, socket: WebSocket, manner: Manner, base_url: String) {
    let narrator = matches!(manner, Manner::Text { .. }).then(|| Box::new(Narrator::default()));
    let mut connection = Connection {
        line: hall.switchboard.connect(),
        limits: Limits::new(hall.settings.rate_limits),
        hall,
        socket: Socket::new(socket, narrator),
        base_url,
        identity: None,
        table: None,
        you: You::default(),
        sent: None,
        following: None,
        coach: None,
        answer_by: Instant::now() + ANSWER_WITHIN,
    };
    let _ = connection.converse(manner).await;
    connection.detach().await;
    Box::pin(connection.await_record()).await;
}

impl Connection {
    async fn converse(&mut self, manner: Manner) -> Result<(), Closed> {
        if let Manner::Text { table } = manner {
            Box::pin(self.greet(table)).await?;
        }
        let mut heartbeat = heartbeat();
        loop {
            // A command is answered before the next is read: a client that closes after its last line gets every answer.
            tokio::select! {
                delivery = self.line.outbox.pop() => self.pass_on(delivery).await?,
                incoming = self.socket.receive() => match incoming? {
                    Incoming::Text(text) => self.read(&text).await?,
                    Incoming::NotText => self.refuse(Refusal::bad_message("That message is not UTF-8 text.")).await?,
                    Incoming::TooLong => return self.socket.close(close_code::SIZE, "That message is far too long.").await,
                },
                _ = heartbeat.tick() => self.socket.beat().await?,
            }
        }
    }

    async fn read(&mut self, message: &str) -> Result<(), Closed> {
        if message.len() > LONGEST_MESSAGE_BYTES {
            return self
                .refuse(Refusal::bad_message(format!("A message has at most {LONGEST_MESSAGE_BYTES} bytes.")))
                .await;
        }
        let message = message.trim_start_matches('\u{feff}').trim();
        // One JSON command may span lines; otherwise each line is a command.
        if is_json(message) && !message.contains("}\n{") && !message.contains("}\r\n{") {
            return self.obey(Request::from_json(message)).await;
        }
        for line in message.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
            let request = if is_json(line) { Request::from_json(line) } else { self.read_words(line) };
            self.obey(request).await?;
        }
        Ok(())
    }

    fn read_words(&self, line: &str) -> Result<Request, Unreadable> {
        let command = self.refuse_doubtful_number(line).and_then(|()| words::parse(line, &self.you));
        command.map(Request::from).map_err(|refusal| Unreadable { id: None, refusal })
    }

    async fn refuse(&mut self, refusal: Refusal) -> Result<(), Closed> {
        self.socket.send(Frame::Error(refusal), None).await
    }

    async fn obey(&mut self, request: Result<Request, Unreadable>) -> Result<(), Closed> {
        self.answer_by = Instant::now() + ANSWER_WITHIN;
        let (id, answer) = match request {
            Ok(Request { id, prompt, command }) => (id, self.carry_out(command, prompt).await),
            Err(Unreadable { id, refusal }) => (id, Err(refusal.into())),
        };
        let frame = match answer {
            Ok(Answer::Update(shown)) if self.is_outdated(&shown) => Frame::Error(no_answer()),
            Ok(Answer::Update(shown)) => return self.show(shown, id.as_ref()).await,
            Ok(Answer::Frame(frame)) => *frame,
            Ok(Answer::Refused(refusal)) | Err(Failure::Refused(refusal)) => Frame::Error(refusal),
            Ok(Answer::Done | Answer::Puzzle(_) | Answer::Lookup(_)) => {
                unreachable!("every command has an answer of its own")
            }
            Err(Failure::Closed) => return Err(Closed),
        };
        let is_last = matches!(frame, Frame::Bye { .. });
        self.socket.send(frame, id).await?;
        if is_last { self.socket.hang_up(close_code::NORMAL).await } else { Ok(()) }
    }

    async fn show(
        &mut self,
        mut shown: Box<Shown>,
        id: Option<&cardroom_protocol::Id>,
    ) -> Result<(), Closed> {
        if self.is_outdated(&shown) {
            return Ok(());
        }
        let sent = Some((shown.public.table, shown.public.seq));
        shown.skipped &= std::mem::replace(&mut self.sent, sent) != sent;
        if let Some(about) = &mut shown.about {
            about.invite = self.url_of(shown.public.table);
        }
        let json = shown.to_json(id);
        self.you = std::mem::take(&mut shown.you);
        if shown.puzzle.is_none() {
            return self.socket.send_json(json).await;
        }
        Box::pin(self.show_coached(*shown, json)).await
    }

    fn is_outdated(&self, shown: &Shown) -> bool {
        self.sent.is_some_and(|(table, seq)| table == shown.public.table && shown.public.seq < seq)
    }

    fn url_of(&self, table: TableCode) -> String {
        format!("{}/t/{table}", self.base_url)
    }

    fn is_at(&self, table: TableCode) -> bool {
        self.table.as_ref().is_some_and(|address| address.table == table)
    }

    async fn pass_on(&mut self, delivery: Delivery) -> Result<(), Closed> {
        match delivery {
            // An answer that came after its time was up is still news of the table.
            Delivery::Update(shown) | Delivery::Answer { answer: Answer::Update(shown), .. }
                if self.is_at(shown.public.table) =>
            {
                self.show(shown, None).await
            }
            Delivery::Answer { answer: Answer::Frame(frame), .. } if matches!(*frame, Frame::Left { table, .. } if self.is_at(table)) =>
            {
                (self.table, self.you) = (None, You::default());
                self.socket.send(*frame, None).await
            }
            Delivery::Chat(chat) if self.is_at(chat.table) => {
                self.socket.send(Frame::Chat(Arc::unwrap_or_clone(chat)), None).await
            }
            Delivery::Coaching(frame) if self.still_wants(&frame) => self.socket.send(*frame, None).await,
            Delivery::Kicked(table) if self.is_at(table) => {
                (self.table, self.you) = (None, You::default());
                self.socket.send(Frame::Left { table, why: Departure::Kicked, bank: None }, None).await
            }
            Delivery::LobbyChanged => Box::pin(self.refresh_lobby()).await,
            Delivery::Closing => {
                self.socket
                    .close(close_code::RESTART, "The server is stopping. Your seat and bank are kept.")
                    .await
            }
            _ => Ok(()),
        }
    }

    async fn refresh_lobby(&mut self) -> Result<(), Closed> {
        let Some(following) = &mut self.following else { return Ok(()) };
        match lobby::page(&self.hall, following.after).await {
            Ok(page) if page != following.sent => {
                following.sent = page.clone();
                self.socket.send(Frame::Tables(page), None).await
            }
            _ => Ok(()),
        }
    }
}

fn is_json(text: &str) -> bool {
    text.starts_with(['{', '['])
}

fn heartbeat() -> Interval {
    let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
    // After the server itself was paused, peers get their full time to answer.
    heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    heartbeat
}
