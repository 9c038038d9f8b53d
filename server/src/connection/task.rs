//! A connection's loop: it turns each message into commands, and sends each command its one answer.

use std::future::{poll_fn, ready};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::{
    BadRequest, ClubCommand, Command, Frame, PlayerId, Refusal, Request, TableCode, words,
};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::time::{Instant, MissedTickBehavior, interval_at};
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use super::session::Session;
use super::socket::{Closed, Incoming, Socket};
use super::user::User;
use super::{Answer, Caller, Endpoint, Failure, Services, club_session, commands};
use crate::actor::{no_reply, stopping};
use crate::club::ClubActor;
use crate::config::Limited;
use crate::input::{commands_in, is_json};
use crate::limits::{Penalty, Permit};
use crate::outbox::{Changed, Delivery, Reconnect};
use crate::services::password_needed;
use crate::table::TableActor;
use crate::text;
use crate::websocket::WebSocket;

const HEARTBEAT: Duration = Duration::from_secs(10);
const TURNS_A_READ: u8 = 16;

struct Connection {
    user: User,
    session: Session,
    /// Where a person goes once they have given the password.
    destination: Option<Box<Endpoint>>,
    _permit: Permit,
}

enum Woken {
    Outbox(Result<Delivery, Changed>),
    Incoming(Result<Incoming, Closed>),
    Heartbeat,
}

pub(crate) fn serve(
    services: Arc<Services>,
    socket: Box<WebSocket>,
    endpoint: Endpoint,
    Caller { address, limiter, base_url }: Caller,
    permit: Permit,
) -> impl Future<Output = ()> {
    // Made out here, so that the future does not keep room for the arguments as well.
    let socket = Socket::new(socket, endpoint.encoding(), &services.clock);
    let session = Session::new(socket, services.connections.register(), base_url);
    let mut connection = Connection {
        user: User::new(address, limiter, services),
        session,
        destination: (!matches!(endpoint, Endpoint::Json)).then(|| Box::new(endpoint)),
        _permit: permit,
    };
    async move {
        connection.user.log(None, "connected");
        let has_panicked = AssertUnwindSafe(connection.run()).catch_unwind().await.is_err();
        Box::pin(connection.finish(has_panicked)).await;
    }
}

/// For a socket that may not stay.
pub(crate) async fn turn_away(
    services: Arc<Services>,
    socket: Box<WebSocket>,
    endpoint: Endpoint,
    refusal: Refusal,
) {
    let _ = Socket::new(socket, endpoint.encoding(), &services.clock).turn_away(refusal).await;
}

impl Connection {
    async fn run(&mut self) -> Result<(), Closed> {
        if self.destination.is_some() {
            Box::pin(self.greet()).await?;
        }
        let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
        // After the server itself was paused, peers get their full time to answer.
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        for turn in (0..TURNS_A_READ).cycle() {
            if let Some(table) = self.session.club.as_mut().and_then(|club| club.take_call()) {
                Box::pin(self.follow_call(table)).await?;
            }
            // The outbox comes first below, and a busy table must not keep its player from being heard.
            if turn == 0
                && let Some(handling) =
                    self.session.socket.receive().now_or_never().map(|it| self.handle(Woken::Incoming(it)))
            {
                handling.await?;
            }
            // A command is answered before the next is read: a client that closes after its last line gets every answer.
            self.session.begin_direct_writes(None);
            let handling = {
                let woken = tokio::select! {
                    biased;
                    next = self.session.handle.outbox.pop_unless_changed() => Woken::Outbox(next),
                    incoming = self.session.socket.receive() => Woken::Incoming(incoming),
                    _ = poll_fn(|context| heartbeat.poll_tick(context)) => Woken::Heartbeat,
                };
                self.session.end_direct_writes();
                self.handle(woken)
            };
            handling.await?;
        }
        Ok(())
    }

    /// Boxed, so that an idle connection's task is small.
    fn handle(&mut self, woken: Woken) -> BoxFuture<'_, Result<(), Closed>> {
        match woken {
            Woken::Outbox(Ok(delivery)) => self.session.pass_on(delivery).boxed(),
            Woken::Outbox(Err(changed)) => self.read_again(changed).boxed(),
            Woken::Incoming(Ok(incoming)) => self.receive(incoming).boxed(),
            Woken::Incoming(Err(closed)) => ready(Err(closed)).boxed(),
            Woken::Heartbeat => self.session.socket.beat().boxed(),
        }
    }

    /// However a connection ends, its tables must hear of it, or its player would stay present for ever.
    async fn finish(&mut self, has_panicked: bool) {
        self.user.log(self.session.table(), "disconnected");
        self.session.end_direct_writes();
        self.session.detach();
        club_session::detach(&mut self.session);
        if has_panicked {
            tracing::error!(address = %self.user.address, "a connection panicked, and is closed");
            let why = "This connection hit a fault. Connect again: your seat and bank are kept.";
            let _ = self.session.socket.close(CloseCode::Error, why).await;
        }
        self.session.await_training_record().await;
    }

    async fn greet(&mut self) -> Result<(), Closed> {
        self.session.socket.say(text::greeting()).await?;

        if !self.user.is_admitted {
            self.session.socket.say(vec![password_needed().message]).await?;
        }
        self.arrive().await
    }

    /// What a person sees first: the lobby, or the table or club that their link names.
    async fn arrive(&mut self) -> Result<(), Closed> {
        match self.destination.take_if(|_| self.user.is_admitted).map(|it| *it) {
            Some(Endpoint::Text { table }) => self.arrive_at(table).await,
            Some(Endpoint::Club(club)) => {
                self.answer(Ok(Command::from(ClubCommand::JoinClub { club, code: None }).into())).await
            }
            Some(Endpoint::Json) | None => Ok(()),
        }
    }

    async fn arrive_at(&mut self, table: Option<String>) -> Result<(), Closed> {
        let Self { user, session, .. } = self;
        if let Some(table) = table {
            match async { commands::sit_or_watch(user, session, table.parse()?).await }.await {
                Ok(update) => {
                    session.show(update, None).await?;
                    return commands::tell_recent_chat(session).await;
                }
                Err(Failure::Refused(refusal)) => self.refuse(refusal).await?,
                Err(Failure::Closed) => return Err(Closed),
            }
        }
        self.answer(Ok(Command::Tables { after: None, follow: false }.into())).await
    }

    /// Takes a person in a terminal to where their club says that they should be.
    async fn follow_call(&mut self, table: TableCode) -> Result<(), Closed> {
        let Self { user, session, .. } = self;
        session.begin_command();
        match commands::sit_or_watch(user, session, table).await {
            Ok(update) => session.show(update, None).await,
            Err(Failure::Refused(refusal)) => {
                self.refuse(refusal).await?;
                self.session
                    .socket
                    .say(vec![format!("Your club wants you at {table}. To try again: join {table}")])
                    .await
            }
            Err(Failure::Closed) => Err(Closed),
        }
    }

    async fn read_again(&mut self, changed: Changed) -> Result<(), Closed> {
        let Session { socket, lobby_feed, .. } = &mut self.session;
        match changed {
            Changed::Lobby => match lobby_feed.next_page(&self.user.services.lobby).await {
                Some(page) => socket.send(Frame::Tables(page), None).await,
                None => Ok(()),
            },
            Changed::Sanctions if self.user.is_forgotten() => Box::pin(self.close_as_forgotten()).await,
            Changed::Sanctions => match self.user.check_for(Penalty::Ban) {
                Ok(()) => Ok(()),
                Err(refusal) => socket.turn_away(refusal).await,
            },
        }
    }

    async fn close_as_forgotten(&mut self) -> Result<(), Closed> {
        if let Some(player) = self.user.player() {
            self.session.await_training_record().await;
            self.user.services.eraser.repeat(player).await;
        }
        self.session.socket.send(Frame::Forgotten {}, None).await?;
        self.session.socket.hang_up(CloseCode::Normal).await
    }

    async fn receive(&mut self, incoming: Incoming) -> Result<(), Closed> {
        self.close_if_flooding().await?;
        let (longest, socket) = (self.user.limits().message_bytes, &mut self.session.socket);
        let why = match incoming {
            Incoming::Text(text) if text.len() <= longest => return self.read(&text).await,
            Incoming::Text(_) => format!("A message has at most {longest} bytes."),
            Incoming::NotText => "That message is not UTF-8 text.".into(),
            // Or a client that pings and never reads would pile up pongs.
            Incoming::Control => return socket.flush().await,
            Incoming::Close => return socket.flush().await.and(Err(Closed)),
            Incoming::Invalid(code, why) => return Box::pin(socket.close(code, &why)).await,
            Incoming::TooLong => {
                let why = format!("That message is far too long. One has at most {longest} bytes.");
                return Box::pin(socket.close(CloseCode::Size, &why)).await;
            }
        };
        Box::pin(self.refuse(Refusal::bad_message(why))).await
    }

    async fn close_if_flooding(&mut self) -> Result<(), Closed> {
        if !self.user.limiter.is_flooding() {
            return Ok(());
        }
        let why = "Far too many commands. Connect again, and wait whenever one is refused as too many.";
        Box::pin(self.session.socket.close(CloseCode::Policy, why)).await
    }

    async fn read(&mut self, message: &str) -> Result<(), Closed> {
        for (number, command) in commands_in(message).into_iter().enumerate() {
            if number > 0 {
                self.close_if_flooding().await?;
            }
            // Or a command that was queued could store the player again.
            if self.user.is_forgotten() {
                return Box::pin(self.close_as_forgotten()).await;
            }
            let request =
                if is_json(command) { Request::from_json(command) } else { self.read_words(command) };
            self.answer(request).await?;
            if self.destination.is_some() {
                Box::pin(self.arrive()).await?;
            }
        }
        Ok(())
    }

    fn read_words(&self, line: &str) -> Result<Request, BadRequest> {
        let is_quizzed = self.session.trainer.as_ref().is_some_and(|trainer| trainer.is_quizzing());
        let checked = if is_quizzed { text::refuse_doubtful_number(line) } else { Ok(()) };
        let command = checked.and_then(|()| words::parse(line, &self.session.you()));
        // What a stranger types may be the password alone, which should not be quoted back.
        let explain = |refusal| if self.user.is_admitted { refusal } else { password_needed() };
        command.map(Request::from).map_err(|refusal| BadRequest { id: None, refusal: explain(refusal) })
    }

    async fn answer(&mut self, request: Result<Request, BadRequest>) -> Result<(), Closed> {
        let place_before = self.place();
        let Self { user, session, .. } = self;
        session.begin_command();
        let mut allowed = user.limiter.take(Limited::Commands);
        // Idle pages ping, and a class of them must not use up what their address needs for moves.
        if !matches!(request, Ok(Request { command: Command::Ping {}, .. })) {
            allowed = allowed.and_then(|()| user.limiter.take(Limited::AddressCommands));
        }
        let (id, answer) = match (request, allowed) {
            // Refused, it would leave the table waiting for a player who has gone.
            (Ok(Request { id, prompt, command: command @ Command::Quit {} }), _)
            | (Ok(Request { id, prompt, command }), Ok(())) => {
                let answer = commands::carry_out(user, session, command, prompt, id.as_ref()).await;
                (id, answer)
            }
            (Ok(Request { id, .. }), Err(refusal)) | (Err(BadRequest { id, refusal }), _) => {
                (id, Err(refusal.into()))
            }
        };
        let frame = match answer {
            Ok(Answer::Written { is_sent }) => return session.socket.flush_unless(is_sent).await,
            Ok(Answer::Update(update)) if session.is_outdated(&update) => {
                self.refused(no_reply::<TableActor>())
            }
            Ok(Answer::Update(update)) => {
                session.show(update, id.as_ref()).await?;
                if session.socket.is_text() && self.place() != place_before {
                    Box::pin(commands::tell_recent_chat(&mut self.session)).await?;
                }
                return Ok(());
            }
            Ok(Answer::Club(update)) if club_session::is_news(session, &update) => {
                return Box::pin(club_session::show(session, *update, id.as_ref(), true)).await;
            }
            Ok(Answer::Club(_)) => self.refused(no_reply::<ClubActor>()),
            Ok(Answer::Frame(frame)) => *frame,
            // Its client would only try again here, when it should be connecting to another node.
            Err(Failure::Refused(refusal)) if refusal == stopping() => {
                return Box::pin(session.pass_on(Delivery::Closing(Reconnect::Stopping))).await;
            }
            Err(Failure::Refused(refusal)) => self.refused(refusal),
            Err(Failure::Closed) => return Err(Closed),
        };
        let (is_last, socket) =
            (matches!(frame, Frame::Bye { .. } | Frame::Forgotten {}), &mut self.session.socket);
        socket.send(frame, id).await?;
        if is_last { Box::pin(socket.hang_up(CloseCode::Normal)).await } else { Ok(()) }
    }

    /// Who is at which table.
    fn place(&self) -> Option<(PlayerId, TableCode)> {
        self.user.player().zip(self.session.table())
    }

    async fn refuse(&mut self, refusal: Refusal) -> Result<(), Closed> {
        let frame = self.refused(refusal);
        self.session.socket.send(frame, None).await
    }

    fn refused(&self, refusal: Refusal) -> Frame {
        self.user.services.metrics.refused(refusal.code);
        self.user.log(self.session.table(), format_args!("refused: {:?}", refusal.code));
        Frame::Error(refusal)
    }
}
