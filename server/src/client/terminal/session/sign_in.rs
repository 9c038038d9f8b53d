//! Saying hello as the player that one was, and remembering the token for next time.

use anyhow::{Result, bail};
use cardroom_protocol::{Code, Command, Frame, LinkCode, Name, Refusal, Welcome, You};

use super::{Disconnected, FollowedClub, Login, PlaySession};
use crate::text;

impl PlaySession<'_> {
    pub(super) async fn sign_in(&mut self, name: Option<Name>, code: Option<LinkCode>) -> Result<()> {
        match self.logins.as_ref().map(|logins| logins.find(self.server.name(), name.as_ref())).transpose() {
            Ok(login) => self.login = login.flatten(),
            Err(why) => self.screen.warn(format!("You start as a new player: {why:#}.")),
        }
        self.screen.show(text::greeting(), false);
        let answer = match code {
            Some(_) => self.request(Command::Hello { name: None, token: None, code }).await,
            None => self.hello(name).await,
        };
        match answer? {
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
            match self.request(Command::Hello { name: None, token: Some(token), code: None }).await? {
                Frame::Error(Refusal { code: Code::BadToken, .. }) => {
                    self.screen.warn("This server no longer knows you, so you start as a new player.");
                }
                answer => return Ok(answer),
            }
        }
        let name = name.or(self.login.as_ref().map(|login| login.name.clone())).map(|name| name.to_string());
        self.request(Command::Hello { name, token: None, code: None }).await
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
