//! One session: each line typed becomes a command, and each frame becomes lines.

mod club;
mod joining;
mod reconnect;
mod sign_in;

use std::time::Duration;

use anyhow::Result;
use cardroom_protocol::{
    Code, Command, Event, Frame, Id, LinkCode, Name, Refusal, Reply, Request, TableCode, Topic, Update, You,
    words,
};

use self::club::FollowedClub;
use super::game_choice::{self, Start};
use super::proof_check::ProofChecker;
use super::saved_logins::{Login, SavedLogins};
use super::screen::Screen;
use super::socket::{Disconnected, Server, ServerSocket};
use crate::clock::{Clock, system_time};
use crate::text::{self, Narrator};

const LONGEST_WAIT_MS: u32 = 2500;

pub(super) struct PlaySession<'a> {
    server: &'a Server,
    socket: ServerSocket,
    screen: Screen,
    /// None where nothing can be remembered.
    logins: Option<SavedLogins>,
    login: Option<Login>,
    /// Sent only when the server asks, and never stored.
    password: Option<String>,
    narrator: Narrator,
    /// The table to return to after a drop.
    table: Option<TableCode>,
    club: Option<FollowedClub>,
    you: You,
    /// The trainer's settings, which a new socket must be given again.
    training: Option<Command>,
    /// The player has said how to be graded, so no table changes that.
    has_chosen_grading: bool,
    /// So there is no use in reconnecting.
    is_shut_out: bool,
    is_forgotten: bool,
    is_quizzed: bool,
    proofs: ProofChecker,
    last_id: u64,
}

impl<'a> PlaySession<'a> {
    /// Returns when the player is done. Ending the input keeps their seat, and `exit` gives it up.
    pub(super) async fn run(
        server: &'a Server,
        screen: Screen,
        logins: Option<SavedLogins>,
        name: Option<Name>,
        password: Option<String>,
        code: Option<LinkCode>,
        start: Start,
    ) -> Result<()> {
        let mut session = Self {
            socket: server.connect().await?,
            server,
            screen,
            logins,
            login: None,
            password,
            narrator: Narrator::for_client(Clock::new(system_time)),
            table: None,
            club: None,
            you: You::default(),
            training: None,
            has_chosen_grading: false,
            is_shut_out: false,
            is_forgotten: false,
            is_quizzed: false,
            proofs: ProofChecker::default(),
            last_id: 0,
        };
        session.sign_in(name, code).await?;
        session.join_first(start).await?;
        session.play().await
    }

    async fn play(mut self) -> Result<()> {
        self.screen.listen();
        loop {
            if self.follow_club().await.is_err() {
                if self.reconnect().await? {
                    continue;
                }
                return Ok(());
            }
            let line = tokio::select! {
                // Frames first, so that a line is read in the light of all that has been heard.
                biased;
                received = self.socket.receive() => match received {
                    Ok(reply) => {
                        self.show_pushed(reply.frame);
                        continue;
                    }
                    Err(Disconnected) if self.reconnect().await? => continue,
                    Err(Disconnected) => return Ok(()),
                },
                line = self.screen.next_line() => line,
            };
            let Some(line) = line else { break };
            match self.read(&line) {
                Ok(Some(command)) if !self.run_command(command.clone()).await? => break,
                Ok(_) => {}
                Err(refusal) => self.screen.warn(refusal.message),
            }
        }
        self.socket.close().await;
        Ok(())
    }

    fn read(&self, line: &str) -> Result<Option<Command>, Refusal> {
        let line = line.trim();
        if self.is_quizzed {
            text::refuse_doubtful_number(line)?;
        }
        match (!line.is_empty()).then(|| words::parse(line, &self.you)).transpose()? {
            Some(Command::Link {} | Command::Qr { .. }) if self.server.is_in_process() => {
                Err(Refusal::not_allowed(
                    "Nobody else can reach a game played alone. To play with others, run cardroom serve.",
                ))
            }
            command => {
                let command =
                    if self.server.is_in_process() { command.map(game_choice::alone) } else { command };
                let is_between_tables = self.table.is_none() || self.narrator.is_at_finished_stage();
                Ok(if self.club.is_some() && is_between_tables {
                    command.map(Command::for_club)
                } else {
                    command
                })
            }
        }
    }

    /// Returns whether the session goes on.
    async fn run_command(&mut self, mut command: Command) -> Result<bool> {
        match &mut command {
            Command::History { limit, .. } => *limit = limit.or(Some(text::ROUNDS_SHOWN)),
            Command::Train { standard, test, .. } => {
                self.has_chosen_grading |= standard.is_some() || *test == Some(true)
            }
            Command::Count { .. } => self.is_quizzed = false,
            Command::Practise { .. } => self.has_chosen_grading = true,
            _ => {}
        }
        let seed = self.proofs.add_seed(&mut command);
        // With its prompt a move cannot act twice, so it is safe to send again.
        let prompt = is_move(&command).then_some(self.you.prompt);
        let mut is_resent = false;
        let answer = loop {
            match self.request_at(command.clone(), prompt).await {
                Ok(Frame::Error(Refusal { code: Code::Stale, .. })) if is_resent => return Ok(true),
                // A piped script outruns the limit on commands, and should lose none of them.
                Ok(Frame::Error(Refusal { retry_after_ms: Some(wait_ms @ ..=LONGEST_WAIT_MS), .. }))
                    if !self.screen.is_interactive() =>
                {
                    tokio::time::sleep(Duration::from_millis(wait_ms.into())).await
                }
                Ok(answer) => break answer,
                Err(Disconnected) if command == (Command::Quit {}) || !self.reconnect().await? => {
                    return Ok(false);
                }
                Err(Disconnected) if prompt.is_some() => is_resent = true,
                Err(Disconnected) => {
                    self.screen.warn("Your last command got no answer. Check whether it took effect.");
                    return Ok(true);
                }
            }
        };
        if let (Some(seed), Frame::Update(_)) = (seed, &answer) {
            self.proofs.seed = Some(seed);
        }
        let is_welcome = matches!(answer, Frame::Welcome(_));
        if let (Frame::Club(frame), Command::Club(asked)) = (&answer, &command) {
            self.narrator.note_asked(asked);
            self.show_club(*frame.clone(), true);
            return Ok(true);
        }
        // A drop shows itself at the next read.
        let _ = self.show_answer(answer).await;
        if matches!(
            command,
            Command::Hello { name: None, token: Some(_), .. } | Command::Hello { code: Some(_), .. }
        ) && is_welcome
        {
            match self.rejoin_club().await {
                Ok(Some(refusal)) => {
                    self.club = None;
                    self.screen.warn(refusal.message);
                }
                Ok(None) if self.club.is_none() => drop(self.show_your_tables().await),
                _ => {}
            }
        }
        Ok(command != Command::Quit {} && !self.is_forgotten)
    }

    /// Returns the answer unshown, having shown all that came before it.
    async fn request(&mut self, command: Command) -> Result<Frame, Disconnected> {
        self.request_at(command, None).await
    }

    async fn request_at(&mut self, command: Command, prompt: Option<u64>) -> Result<Frame, Disconnected> {
        self.last_id += 1;
        let id = Some(Id::Number(self.last_id.into()));
        self.socket.send(&Request { id: id.clone(), prompt, command }).await?;
        loop {
            match self.socket.receive().await? {
                Reply { frame, id: answered, .. } if answered == id => return Ok(frame),
                Reply { frame, .. } => self.show_pushed(frame),
            }
        }
    }

    /// Live odds come with every card, but a terminal has room only for those of the player's own choices.
    fn show_pushed(&mut self, frame: Frame) {
        let has_choice = self.you.actions.iter().any(|action| !action.is_banking());
        match &frame {
            // It turns the socket away, and the farewell that follows says the same.
            Frame::Error(refusal) => self.is_shut_out = refusal.code == Code::NotAllowed,
            Frame::Advice(advice) if advice.topic != Topic::Odds || !has_choice => {}
            _ => self.show(frame),
        }
    }

    fn show(&mut self, mut frame: Frame) {
        if let Frame::Club(frame) = frame {
            return self.show_club(*frame, false);
        }
        self.screen.completion.add_codes(&frame);
        let mut warning = None;
        match &mut frame {
            Frame::Welcome(welcome) => self.on_welcome(welcome),
            Frame::Update(update) => warning = self.on_update(update),
            Frame::Left { .. } => (self.table, self.you) = (None, You::default()),
            Frame::LeftClub { .. } => self.club = None,
            Frame::Forgotten {} => self.on_forgotten(),
            Frame::ClubResults(page) if self.server.is_in_process() => page.csv.clear(),
            Frame::ClubResults(page) => self.correct_link(&mut page.csv, "/c/"),
            Frame::Quiz(_) => self.is_quizzed = true,
            Frame::Training(training) => self.training = Some(Command::from(training.clone())),
            Frame::History(history) if self.server.is_in_process() => history.csv.clear(),
            _ => {}
        }
        let is_warning = matches!(frame, Frame::Error(_));
        self.screen.show(self.narrator.narrate(frame), is_warning);
        self.screen.show(warning.into_iter().collect(), true);
    }

    fn on_update(&mut self, update: &mut Update) -> Option<String> {
        match &mut update.about {
            Some(about) if self.server.is_in_process() => about.invite.clear(),
            Some(about) => self.correct_link(&mut about.invite, "/t/"),
            None => {}
        }
        self.club.iter_mut().for_each(|club| club.duplicates.note_table(update));
        self.is_quizzed &= !update.events.iter().any(|event| matches!(event, Event::Deal { .. }));
        (self.table, self.you) = (Some(update.table), update.you.clone());
        self.proofs.check(update)
    }

    /// Behind a proxy, a server that has no public URL cannot know how it was reached. `route` begins the link's own part.
    fn correct_link(&self, link: &mut String, route: &str) {
        if let Server::Remote(server) = self.server
            && server.starts_with("wss")
            && link.starts_with("http:")
            && let Some(at) = link.rfind(route)
        {
            link.replace_range(..at, &server.replacen("wss", "https", 1));
        }
    }
}

fn is_move(command: &Command) -> bool {
    matches!(command, Command::Bet { .. } | Command::Move(_) | Command::TopUp { .. } | Command::Again {})
}
