//! Saying hello as the player that one was, and remembering the token for next time.

use anyhow::{Result, bail, ensure};
use cardroom_protocol::{Code, Command, Frame, LinkCode, Name, Refusal, Welcome, You};
use tokio::task::spawn_blocking;

use super::{Disconnected, FollowedClub, Login, PlaySession};
use crate::text;

impl PlaySession<'_> {
    pub(super) async fn sign_in(&mut self, name: Option<Name>, code: Option<LinkCode>) -> Result<()> {
        match self.logins.as_ref().map(|logins| logins.find(self.server.name(), name.as_ref())).transpose() {
            Ok(login) => self.login = login.flatten(),
            Err(why) => self.screen.warn(format!("You start as a new player: {why:#}.")),
        }
        self.screen.show(text::greeting(), false);
        let answer = loop {
            let answer = match &code {
                Some(_) => self.greet(None, None, code.clone()).await?,
                None => self.hello(name.clone()).await?,
            };
            let Frame::Error(Refusal { code: Code::BadPassword, message, .. }) = &answer else {
                break answer;
            };
            let why = if self.password.is_some() { message } else { "This card room is private." };
            ensure!(
                self.screen.is_interactive(),
                "{why} Give its password in CARDROOM_PASSWORD, or with --password"
            );
            self.screen.warn(why);
            self.password = Some(spawn_blocking(ask_for_password).await??);
            // The server has given up on a socket that was not read while the player typed.
            self.socket = self.server.connect().await?;
        };
        match answer {
            Frame::Welcome(welcome) if self.server.is_in_process() => {
                self.on_welcome(&welcome);
                self.narrator.narrate(Frame::Welcome(welcome));
            }
            Frame::Error(refusal) => bail!(refusal),
            welcome => self.show(welcome),
        }
        Ok(())
    }

    pub(super) async fn hello(&mut self, name: Option<Name>) -> Result<Frame, Disconnected> {
        if let Some(Login { token, .. }) = self.login.clone() {
            match self.greet(None, Some(token), None).await? {
                Frame::Error(Refusal { code: Code::BadToken, .. }) => {
                    self.screen.warn("This server no longer knows you, so you start as a new player.");
                }
                answer => return Ok(answer),
            }
        }
        let name = name.or(self.login.as_ref().map(|login| login.name.clone())).map(|name| name.to_string());
        self.greet(name, None, None).await
    }

    async fn greet(
        &mut self,
        name: Option<String>,
        token: Option<String>,
        code: Option<LinkCode>,
    ) -> Result<Frame, Disconnected> {
        match (
            self.request(Command::hello(name.clone(), token.clone(), code.clone())).await?,
            self.password.clone(),
        ) {
            (Frame::Error(Refusal { code: Code::BadPassword, .. }), password @ Some(_)) => {
                self.request(Command::Hello { name, token, code, password }).await
            }
            (answer, _) => Ok(answer),
        }
    }

    pub(super) fn on_forgotten(&mut self) {
        self.is_forgotten = true;
        if let Some(Err(why)) =
            self.logins.as_ref().zip(self.login.take()).map(|(logins, login)| logins.remove(&login))
        {
            self.screen.warn(format!("Your name is still on this machine: {why:#}."));
        }
    }

    pub(super) fn on_welcome(&mut self, Welcome { name, token, .. }: &Welcome) {
        if self.login.as_ref().is_none_or(|login| login.token != *token) {
            (self.table, self.you) = (None, You::default());
            self.club.iter_mut().for_each(FollowedClub::start_afresh);
        }
        let login = Login { server: self.server.name().into(), name: name.clone(), token: token.clone() };
        let login = self.login.insert(login);
        if let Some(Err(why)) = self.logins.as_ref().map(|logins| logins.save(login)) {
            self.screen.warn(format!("You will not be remembered: {why:#}. Type token to see the way back."));
            self.logins = None;
        }
    }
}

fn ask_for_password() -> Result<String> {
    let terminal = console::Term::stdout();
    terminal.write_str("Password: ")?;
    let typed = terminal.read_secure_line()?;
    ensure!(!typed.is_empty(), "no password was given");
    Ok(typed)
}
