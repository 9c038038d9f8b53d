//! One of the fuzzer's sockets. Everything that it hears is checked on the way in.

use std::time::Duration;

use cardroom_protocol::{ClubFrame, Frame, Id, Reply, Update};
use futures_util::{SinkExt, StreamExt};
use tokio::io::DuplexStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{WebSocketStream, client_async};

use super::oracle::{Views, check_line, read_frame};
use crate::tests::House;

const ANSWER_WITHIN: Duration = Duration::from_secs(5);
/// No input has it, so its answer marks the end of an input's own.
const FENCE: &str = "end-of-input-7076";

pub(super) struct Client {
    socket: WebSocketStream<DuplexStream>,
    pub is_text: bool,
    /// The token that a JSON socket was last welcomed with.
    pub token: Option<String>,
    /// The latest update, while a JSON socket is at a table.
    pub latest: Option<Update>,
    /// The latest frame of the club that a JSON socket is in.
    pub club: Option<ClubFrame>,
    /// After a `quit`.
    pub is_closed: bool,
    /// Its player has been deleted, perhaps from another socket.
    pub is_forgotten: bool,
}

/// What came between an input and its fence.
#[derive(Default)]
pub(super) struct Heard {
    pub replies: Vec<Reply>,
    pub lines: Vec<String>,
}

impl Client {
    pub(super) async fn connect(house: &House, path: &str) -> Self {
        let (socket, _) =
            client_async(format!("ws://house{path}"), house.connect_from("127.0.0.1")).await.unwrap();
        Self {
            socket,
            is_text: path != "/ws",
            token: None,
            latest: None,
            club: None,
            is_closed: false,
            is_forgotten: false,
        }
    }

    /// On a JSON socket the fence is a `look`, which brings `latest` up to date.
    pub(super) async fn exchange(&mut self, input: Message, views: &mut Views) -> Heard {
        let kind = if self.is_text { FENCE } else { "look" };
        let fence = Message::text(format!(r#"{{"type":"{kind}","id":"{FENCE}"}}"#));
        let mut heard = Heard::default();
        let exchange = async {
            self.socket.send(input).await.unwrap();
            self.socket.send(fence).await.unwrap();
            while !self.is_closed {
                let message = self.receive().await;
                self.take(message, views, &mut heard);
                let id = Some(Id::Text(FENCE.into()));
                if heard.replies.pop_if(|reply| reply.id == id).is_some()
                    || heard.lines.pop_if(|line| line.contains(FENCE)).is_some()
                {
                    break;
                }
            }
        };
        timeout(ANSWER_WITHIN, exchange).await.expect("an answer comes within 5 s");
        heard
    }

    /// Safe to cancel. Reading also answers pings.
    pub(super) async fn receive(&mut self) -> Option<Result<Message, Error>> {
        if self.is_closed { std::future::pending().await } else { self.socket.next().await }
    }

    pub(super) fn take(
        &mut self,
        message: Option<Result<Message, Error>>,
        views: &mut Views,
        heard: &mut Heard,
    ) {
        match message {
            Some(Ok(Message::Text(line))) if self.is_text => {
                check_line(&line);
                self.is_forgotten |= line.starts_with("You are forgotten");
                heard.lines.push(line.to_string());
            }
            Some(Ok(Message::Text(text))) => {
                let reply = read_frame(&text);
                self.follow(&reply, views);
                heard.replies.push(reply);
            }
            Some(Ok(Message::Ping(_))) => {}
            Some(Ok(Message::Close(Some(close)))) if close.code == CloseCode::Normal => self.is_closed = true,
            other => panic!("the socket was dropped: {other:?}"),
        }
    }

    fn follow(&mut self, reply: &Reply, views: &mut Views) {
        match &reply.frame {
            Frame::Update(update) => {
                views.check(update);
                if let Some(before) = self.latest.replace((**update).clone()) {
                    assert!(before.table != update.table || before.seq <= update.seq, "seq went down");
                }
            }
            Frame::Welcome(welcome) => self.token = Some(welcome.token.clone()),
            Frame::Left { .. } => self.latest = None,
            Frame::Forgotten {} => (self.is_forgotten, self.latest, self.club) = (true, None, None),
            Frame::Club(frame) => {
                if let Some(ClubFrame { view, .. }) = self.club.replace((**frame).clone()) {
                    assert!(
                        view.club != frame.view.club || view.seq <= frame.view.seq,
                        "a club's seq went down"
                    );
                }
                // At no table, `look` shows the club.
                self.latest.take_if(|_| reply.id == Some(Id::Text(FENCE.into())));
            }
            Frame::LeftClub { .. } => self.club = None,
            Frame::Error(_) if reply.id == Some(Id::Text(FENCE.into())) => self.latest = None,
            _ => {}
        }
    }
}
