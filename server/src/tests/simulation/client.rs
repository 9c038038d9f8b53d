//! One socket to a simulated node. Everything that it hears goes into the digest and past the oracle.

use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::{About, ClubFrame, Frame, Id, PlayerId, Reply, TableCode, Update};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::io::DuplexStream;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{WebSocketStream, client_async};

use super::node::Node;

use super::world::World;

/// The protocol promises an answer within 5 s.
const ANSWER_WITHIN: Duration = Duration::from_secs(5);

/// The socket has closed, or its node has stopped answering.
#[derive(Debug)]
pub(super) struct Lost;

pub(super) struct Client {
    /// While it is at a table.
    pub latest: Option<Update>,
    /// While it is in a club.
    pub club: Option<ClubFrame>,
    pub player: Option<PlayerId>,
    pub token: String,
    /// What a text socket has been sent, and why any socket was closed.
    pub lines: Vec<String>,
    name: String,
    is_text: bool,
    socket: WebSocketStream<DuplexStream>,
    node: Arc<Node>,
    world: Arc<World>,
    sent: u64,
    /// The latest table and `seq` whose events it was shown.
    events_seen: Option<(TableCode, u64)>,
    about: Option<About>,
}

impl Client {
    pub(super) async fn connect(
        world: &Arc<World>,
        node: &Arc<Node>,
        name: &str,
        path: &str,
    ) -> Result<Self, Lost> {
        let connecting =
            async { client_async(format!("ws://cards{path}"), node.connect().await?).await.ok() };
        let (socket, _) = timeout(ANSWER_WITHIN, connecting).await.ok().flatten().ok_or(Lost)?;
        let (name, is_text) = (format!("{name}@{}", node.id), path != "/ws");
        let (latest, club, player, token, lines, sent, events_seen, about) = Default::default();
        Ok(Self {
            latest,
            club,
            player,
            token,
            lines,
            name,
            is_text,
            socket,
            node: node.clone(),
            world: world.clone(),
            sent,
            events_seen,
            about,
        })
    }

    pub(super) async fn say(&mut self, text: String) -> Result<(), Lost> {
        self.world.trace(format_args!("{} > {text}", self.name));
        timeout(ANSWER_WITHIN, self.socket.send(Message::text(text)))
            .await
            .map_err(|_| Lost)?
            .map_err(|_| Lost)
    }

    pub(super) async fn call(&mut self, mut command: Value) -> Result<Frame, Lost> {
        self.sent += 1;
        command["id"] = self.sent.into();
        self.say(command.to_string()).await?;
        let sent_at = Instant::now();
        while let Ok(heard) = timeout_at(sent_at + ANSWER_WITHIN, self.hear()).await {
            if let Some(Reply { frame, id: Some(id) }) = heard? {
                assert_eq!(id, Id::Number(self.sent.into()), "{} got another command's answer", self.name);
                return Ok(frame);
            }
        }
        let was_frozen = self.node.thaws_at.lock().is_some_and(|at| at >= sent_at);
        assert!(was_frozen, "{} got no answer to {command}", self.name);
        Err(Lost)
    }

    pub(super) async fn type_in(&mut self, words: &str) -> Result<Frame, Lost> {
        self.call(json!(cardroom_protocol::words::parse(words, &Default::default()).unwrap())).await
    }

    /// For when nothing is broken.
    pub(super) async fn must(&mut self, words: &str) -> Frame {
        let answer = self.type_in(words).await.unwrap();
        assert!(!matches!(answer, Frame::Error(_)), "{words}: {answer:?}");
        answer
    }

    pub(super) async fn listen_for(&mut self, time: Duration) -> Result<(), Lost> {
        let until = Instant::now() + time;
        while let Ok(heard) = timeout_at(until, self.hear()).await {
            assert!(heard?.is_none_or(|reply| reply.id.is_none()), "{} got a second answer", self.name);
        }
        Ok(())
    }

    /// Safe to cancel.
    async fn hear(&mut self) -> Result<Option<Reply>, Lost> {
        let text = match self.socket.next().await {
            Some(Ok(Message::Text(text))) => text,
            Some(Ok(Message::Ping(_))) => return Ok(None),
            _ => return Err(Lost),
        };
        self.world.note_seen(&self.name, &text);
        let oracle = &mut *self.world.oracle.lock();
        oracle.club.iter().for_each(|club| club.check_text(&self.name, &text, &oracle.tables));
        if self.is_text {
            self.lines.push(text.to_string());
            return Ok(None);
        }
        let reply: Reply = serde_json::from_str(&text).unwrap_or_else(|why| panic!("{why}: {text}"));
        if let Some((club, player)) = oracle.club.as_ref().zip(self.player) {
            club.check_reader(&self.name, player, &reply.frame, &oracle.tables);
        }
        match &reply.frame {
            Frame::Welcome(welcome) => {
                (self.player, self.token) = (Some(welcome.player), welcome.token.clone())
            }
            Frame::Update(update) => {
                let before = self.latest.replace((**update).clone()).filter(|it| it.table == update.table);
                if !update.events.is_empty() {
                    let is_again = self.events_seen.replace((update.table, update.seq))
                        == Some((update.table, update.seq));
                    assert!(
                        !is_again || before.is_none(),
                        "{} saw the events of {} twice",
                        self.name,
                        update.seq
                    );
                }
                let player = self.player.expect("a client says hello first");
                oracle.shown(&self.name, player, update, before.as_ref());
                self.about = update.about.clone().or(self.about.take());
                oracle.check_rules(&self.name, self.about.as_ref().expect("it entered a table"), update);
            }
            Frame::Left { .. } => self.latest = None,
            Frame::Club(frame) => {
                let before = self.club.replace((**frame).clone());
                oracle.club.as_ref().unwrap().shown(&self.name, self.player.unwrap(), frame, before.as_ref());
            }
            Frame::LeftClub { .. } => self.club = None,
            Frame::ClubResults(results) => oracle.club.as_mut().unwrap().read_back(results),
            Frame::Bye { message } => self.lines.push(message.clone()),
            _ => {}
        }
        Ok(Some(reply))
    }
}
