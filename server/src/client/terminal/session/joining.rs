//! Coming to a table, and setting it up for the player.

use anyhow::{Result, bail};
use cardroom_protocol::{
    Action, ClubCommand, Code, Command, Drill, Frame, Refusal, Standard, TableCode, Training,
};

use super::{Disconnected, PlaySession, Start};
use crate::config::TRAINER_PRESET;
use crate::text;

impl PlaySession<'_> {
    pub(super) async fn join_first(&mut self, start: Start) -> Result<()> {
        let lobby = Command::Tables { after: None, follow: false };
        // They are not shown on the way to a table, but Tab should know their codes.
        if self.screen.is_interactive() {
            for list in [Command::YourTables { after: None, hidden: false }, lobby.clone()] {
                let page = self.request(list).await?;
                self.screen.completion.add_codes(&page);
            }
        }
        let answer = match start {
            Start::Table(table) => self.sit_or_watch(table).await,
            Start::Game(join) => self.request(join).await,
            Start::Lists(join) => {
                self.show_your_tables().await?;
                self.request(join.unwrap_or(lobby)).await
            }
        };
        match answer? {
            Frame::Error(refusal) => bail!(refusal),
            answer => Ok(self.show_answer(answer).await?),
        }
    }

    /// If there are any, and likewise their clubs.
    pub(super) async fn show_your_tables(&mut self) -> Result<(), Disconnected> {
        let answer = self.request(Command::YourTables { after: None, hidden: false }).await?;
        if matches!(&answer, Frame::YourTables(page) if !page.tables.is_empty()) {
            self.show(answer);
        }
        let answer = self.request(ClubCommand::YourClubs {}.into()).await?;
        if matches!(&answer, Frame::YourClubs { clubs } if !clubs.is_empty()) {
            self.show(answer);
        }
        Ok(())
    }

    pub(super) async fn sit_or_watch(&mut self, table: TableCode) -> Result<Frame, Disconnected> {
        match self.request(Command::join(table.as_str())).await? {
            Frame::Error(Refusal { code: Code::TableFull | Code::NotAllowed, message, .. }) => {
                let watching = self.request(Command::Watch { table: table.to_string() }).await?;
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
    pub(super) async fn show_answer(&mut self, mut answer: Frame) -> Result<(), Disconnected> {
        if let Frame::Update(update) = &answer
            && let Some(about) = update.about.as_ref().filter(|_| self.table != Some(update.table))
        {
            let is_for_practice = about.rules.table().advice
                && (about.preset == TRAINER_PRESET || update.view.table().drill.is_some());
            let is_counted = update.view.table().drill == Some(Drill::Indices);
            let is_solo = about.rules.table().seats == 1;
            let opening = match cardroom_games::format(update.view.game()).match_of_at_least {
                _ if !self.server.is_in_process() => None,
                Some(fewest) if (1..fewest).contains(&update.view.seats().len()) => {
                    Some(Command::add_bot(None))
                }
                Some(_) if is_solo && update.you.actions.contains(&Action::Again) => Some(Command::Again {}),
                _ => None,
            };
            self.show(answer);
            self.show_recent_chat().await?;
            if !self.has_chosen_grading && (is_for_practice || self.training.is_some()) {
                let usual = if is_counted { Standard::Count } else { Standard::Basic };
                let standard = if is_for_practice { usual } else { Standard::Off };
                match self.request(Command::train(Some(standard), None, None, None)).await? {
                    Frame::Training(Training { standard: Standard::Off, .. }) => {}
                    training => self.show(training),
                }
            }
            let Some(opening) = opening else { return Ok(()) };
            answer = self.request(opening).await?;
        }
        self.show(answer);
        Ok(())
    }

    pub(super) async fn show_recent_chat(&mut self) -> Result<(), Disconnected> {
        let answer = self.request(Command::RecentChat {}).await?;
        if text::has_recent_chat(&answer) {
            self.show(answer);
        }
        Ok(())
    }
}
