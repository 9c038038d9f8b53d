//! Getting to a table as the player that one was: at the start, and again after the socket drops.

use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use cardroom_protocol::{
    Action, Code, Command, Frame, LinkCode, Name, Refusal, Standard, TableCode, Training, Welcome, You, words,
};
use tokio::time::{Instant, sleep};

use super::choice::Start;
use super::logins::Login;
use super::session::Session;
use super::wire::Lost;
use crate::config::TRAINER_PRESET;
use crate::text;

const FIRST_RETRY: Duration = Duration::from_millis(250);
const LONGEST_RETRY: Duration = Duration::from_secs(8);
/// With nobody at the keyboard to give up.
const SCRIPT_PATIENCE: Duration = Duration::from_secs(30);

fn dropped(_: Lost) -> anyhow::Error {
    anyhow!("the server closed the connection")
}

impl Session<'_> {
    pub(super) async fn sign_in(&mut self, name: Option<Name>, code: Option<LinkCode>) -> Result<()> {
        match self.logins.as_ref().map(|logins| logins.find(self.route.name(), name.as_ref())).transpose() {
            Ok(login) => self.login = login.flatten(),
            Err(why) => self.screen.warn(format!("You start as a new player: {why:#}.")),
        }
        self.screen.show(text::greeting(), false);
        let answer = match code {
            Some(_) => self.ask(Command::Hello { name: None, token: None, code }, None).await,
            None => self.hello(name).await,
        };
        match answer.map_err(dropped)? {
            Frame::Welcome(welcome) if self.route.is_own() => {
                self.note_welcome(&welcome);
                self.narrator.narrate(Frame::Welcome(welcome));
            }
            Frame::Error(refusal) => bail!(refusal),
            welcome => self.show(welcome),
        }
        Ok(())
    }

    async fn hello(&mut self, name: Option<Name>) -> Result<Frame, Lost> {
        if let Some(Login { token, .. }) = self.login.clone() {
            match self.ask(Command::Hello { name: None, token: Some(token), code: None }, None).await? {
                Frame::Error(Refusal { code: Code::BadToken, .. }) => {
                    self.screen.warn("This server no longer knows you, so you start as a new player.");
                }
                answer => return Ok(answer),
            }
        }
        let name = name.or(self.login.as_ref().map(|login| login.name.clone())).map(|name| name.to_string());
        self.ask(Command::Hello { name, token: None, code: None }, None).await
    }

    pub(super) fn note_welcome(&mut self, Welcome { name, token, .. }: &Welcome) {
        if self.login.as_ref().is_none_or(|login| login.token != *token) {
            (self.table, self.you) = (None, You::default());
        }
        self.login =
            Some(Login { server: self.route.name().into(), name: name.clone(), token: token.clone() });
        self.save_login();
    }

    fn save_login(&mut self) {
        if let Some(Err(why)) =
            self.logins.as_ref().zip(self.login.as_ref()).map(|(logins, login)| logins.save(login))
        {
            self.screen.warn(format!("You will not be remembered: {why:#}. Type token to see the way back."));
            self.logins = None;
        }
    }

    pub(super) async fn arrive(&mut self, start: Start) -> Result<()> {
        let lobby = Command::Tables { after: None, follow: false };
        // They are not shown on the way to a table, but Tab should know their codes.
        if self.screen.is_interactive() {
            for list in [Command::YourTables { after: None, hidden: false }, lobby.clone()] {
                let page = self.ask(list, None).await.map_err(dropped)?;
                self.screen.completion.note_codes(&page);
            }
        }
        let answer = match start {
            Start::Table(table) => self.sit_or_watch(table).await,
            Start::Game(join) => self.ask(join, None).await,
            Start::Lists(join) => {
                self.show_your_tables().await.map_err(dropped)?;
                self.ask(join.unwrap_or(lobby), None).await
            }
        };
        match answer.map_err(dropped)? {
            Frame::Error(refusal) => bail!(refusal),
            answer => self.show_answer(answer).await.map_err(dropped),
        }
    }

    /// If there are any.
    pub(super) async fn show_your_tables(&mut self) -> Result<(), Lost> {
        let answer = self.ask(Command::YourTables { after: None, hidden: false }, None).await?;
        if matches!(&answer, Frame::YourTables(page) if !page.tables.is_empty()) {
            self.show(answer);
        }
        Ok(())
    }

    async fn sit_or_watch(&mut self, table: TableCode) -> Result<Frame, Lost> {
        match self.ask(Command::join(table.as_str()), None).await? {
            Frame::Error(Refusal { code: Code::TableFull | Code::NotAllowed, message, .. }) => {
                let watching = self.ask(Command::Watch { table: table.to_string() }, None).await?;
                if let Frame::Update(_) = watching {
                    self.screen.warn(message);
                }
                Ok(watching)
            }
            answer => Ok(answer),
        }
    }

    /// On coming to a table, it first sets the table up: grading if it is for practice, and if alone an opponent
    /// or the next secret.
    pub(super) async fn show_answer(&mut self, mut answer: Frame) -> Result<(), Lost> {
        if let Frame::Update(update) = &mut answer
            && let Some(about) = update.about.as_ref().filter(|_| self.table != Some(update.table))
        {
            let is_for_practice = about.rules.table().advice
                && (about.preset == TRAINER_PRESET || update.view.table().drill.is_some());
            let is_solo = about.rules.table().seats == 1;
            let opening = match cardroom_games::format(update.view.game()).match_of_at_least {
                _ if !self.route.is_own() => None,
                Some(fewest) if (1..fewest).contains(&update.view.seats().len()) => {
                    Some(Command::AddBot { style: None })
                }
                Some(_) if is_solo && update.you.actions.contains(&Action::Again) => Some(Command::Again {}),
                _ => None,
            };
            self.show(answer);
            self.show_recent_chat().await?;
            if !self.has_chosen_grading && (is_for_practice || self.training.is_some()) {
                let standard = Some(if is_for_practice { Standard::Basic } else { Standard::Off });
                let train =
                    Command::Train { standard, test: None, odds: None, warn: None, utc_offset_minutes: None };
                match self.ask(train, None).await? {
                    Frame::Training(Training { standard: Standard::Off, .. }) => {}
                    training => self.show(training),
                }
            }
            let Some(opening) = opening else { return Ok(()) };
            answer = self.ask(opening, None).await?;
        }
        self.show(answer);
        Ok(())
    }

    /// Returns false if the player gives up first.
    pub(super) async fn reconnect(&mut self) -> Result<bool> {
        self.end_if_banned()?;
        self.screen.warn("The connection is lost. Reconnecting…");
        let (lost_at, mut wait) = (Instant::now(), FIRST_RETRY);
        loop {
            let route = self.route;
            let mut attempt = std::pin::pin!(async move {
                // Spread out, so that a restarted server is not met by everyone at once.
                sleep(wait.mul_f64(rand::random_range(0.5..1.0))).await;
                route.connect().await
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
                Ok(wire) => {
                    self.wire = wire;
                    let Err(lost) = self.resume().await else { return Ok(true) };
                    self.end_if_banned()?;
                    dropped(lost)
                }
                Err(why) => why,
            };
            if !self.screen.is_interactive() && lost_at.elapsed() > SCRIPT_PATIENCE {
                return Err(failure);
            }
            wait = LONGEST_RETRY.min(2 * wait);
        }
    }

    fn end_if_banned(&self) -> Result<()> {
        if self.is_banned { Err(dropped(Lost)) } else { Ok(()) }
    }

    /// A refusal that may pass is as good as a drop: it is tried again later.
    async fn resume(&mut self) -> Result<(), Lost> {
        let welcome = match self.hello(None).await? {
            Frame::Welcome(welcome) => welcome,
            Frame::Error(refusal) if refusal.code == Code::NotAllowed => {
                self.screen.warn(refusal.message);
                self.is_banned = true;
                return Err(Lost);
            }
            _ => return Err(Lost),
        };
        self.note_welcome(&welcome);
        if let Some(train) = self.training.clone() {
            self.ask(train, None).await?;
        }
        let answer = match self.table {
            Some(table) if self.you.seat.is_some() => self.sit_or_watch(table).await?,
            Some(table) => self.ask(Command::Watch { table: table.to_string() }, None).await?,
            None => Frame::Text { lines: Vec::new() },
        };
        match answer {
            Frame::Error(Refusal {
                code: Code::Unavailable | Code::OutcomeUnknown | Code::RateLimited,
                ..
            }) => {
                return Err(Lost);
            }
            Frame::Error(_) => (self.table, self.you) = (None, You::default()),
            _ => {}
        }
        self.screen.say("Connected again.");
        self.show(answer);
        self.show_recent_chat().await
    }

    async fn show_recent_chat(&mut self) -> Result<(), Lost> {
        let answer = self.ask(Command::RecentChat {}, None).await?;
        if text::has_recent_chat(&answer) {
            self.show(answer);
        }
        Ok(())
    }
}
