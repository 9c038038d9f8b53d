//! Getting back to the club and the table after the socket drops.

use std::time::Duration;

use anyhow::{Result, ensure};
use cardroom_protocol::Code::{BadPassword, NotAllowed, OutcomeUnknown, RateLimited, Unavailable};
use cardroom_protocol::{Command, Frame, Refusal, You, words};
use tokio::time::{Instant, sleep};

use super::{Disconnected, PlaySession};

const FIRST_RETRY: Duration = Duration::from_millis(250);
const LONGEST_RETRY: Duration = Duration::from_secs(8);
/// With nobody at the keyboard to give up.
const SCRIPT_GIVES_UP_AFTER: Duration = Duration::from_secs(30);

impl PlaySession<'_> {
    /// Returns false if the player gives up first.
    pub(super) async fn reconnect(&mut self) -> Result<bool> {
        if self.is_forgotten {
            return Ok(false);
        }
        ensure!(!self.is_shut_out, Disconnected);
        self.screen.warn("The connection is lost. Reconnecting…");
        let (lost_at, mut wait) = (Instant::now(), FIRST_RETRY);
        loop {
            let server = self.server;
            let mut attempt = std::pin::pin!(async move {
                // Spread out, so that a restarted server is not met by everyone at once.
                sleep(wait.mul_f64(rand::random_range(0.5..1.0))).await;
                server.connect().await
            });
            let connected = loop {
                tokio::select! {
                    connected = &mut attempt => break connected,
                    line = self.screen.next_line(), if self.screen.is_interactive() => match line {
                        Some(line) if words::parse(&line, &self.you) != Ok(Command::Quit {}) => {
                            self.screen.warn("Not connected yet, so nothing was sent. To give up: exit");
                        }
                        _ => return Ok(false),
                    },
                }
            };
            let failure = match connected {
                Ok(socket) => {
                    self.socket = socket;
                    let Err(lost) = self.resume().await else { return Ok(true) };
                    ensure!(!self.is_shut_out, Disconnected);
                    lost.into()
                }
                Err(why) => why,
            };
            if !self.screen.is_interactive() && lost_at.elapsed() > SCRIPT_GIVES_UP_AFTER {
                return Err(failure);
            }
            wait = LONGEST_RETRY.min(2 * wait);
        }
    }

    /// A refusal that may pass is as good as a drop: it is tried again later.
    async fn resume(&mut self) -> Result<(), Disconnected> {
        let welcome = match self.hello(None).await? {
            Frame::Welcome(welcome) => welcome,
            Frame::Error(Refusal { code: code @ (NotAllowed | BadPassword), message, .. }) => {
                let changed = "The server's password has changed. Start again to give the new one: your seat and banks are kept.";
                self.screen.warn(if code == BadPassword { changed.into() } else { message });
                self.is_shut_out = true;
                return Err(Disconnected);
            }
            _ => return Err(Disconnected),
        };
        self.on_welcome(&welcome);
        if let Some(train) = self.training.clone() {
            self.request(train).await?;
        }
        match self.rejoin_club().await? {
            Some(Refusal { code: Unavailable | OutcomeUnknown | RateLimited, .. }) => {
                return Err(Disconnected);
            }
            Some(refusal) => {
                self.club = None;
                self.screen.warn(refusal.message);
            }
            None => {}
        }
        // The club has moved on meanwhile, and the session follows it from here.
        if self.club.as_ref().is_some_and(|club| club.call().is_some()) {
            (self.table, self.you) = (None, You::default());
        }
        let answer = match self.table {
            Some(table) if self.you.seat.is_some() => self.sit_or_watch(table).await?,
            Some(table) => self.request(Command::Watch { table: table.to_string() }).await?,
            None => Frame::Text { lines: Vec::new() },
        };
        match answer {
            Frame::Error(Refusal { code: Unavailable | OutcomeUnknown | RateLimited, .. }) => {
                return Err(Disconnected);
            }
            Frame::Error(_) => (self.table, self.you) = (None, You::default()),
            _ => {}
        }
        self.screen.show(vec!["Connected again.".into()], false);
        self.show(answer);
        self.show_recent_chat().await
    }
}
