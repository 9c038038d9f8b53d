//! A few players at one server, each with a JSON socket and a text one, taking turns to send it something.

use std::time::Duration;

use cardroom_protocol::{ClubCode, Code, Event, Frame, TableCode, Update};
use futures_util::FutureExt;
use futures_util::future::select_all;
use serde_json::{Value, json};
use tokio::task::{unconstrained, yield_now};
use tokio::time::{Instant, timeout_at};
use tokio_tungstenite::tungstenite::Message;

use super::client::{Client, Heard};
use super::commands::{PRESETS, club_command, command};
use super::dice::Dice;
use super::lines::line;
use super::moves::{aside, legal_move};
use super::mutations::{any_input, mutate};
use super::oracle::{Views, check_club_reload, check_reload, ids_in};
use super::trail::Trail;
use super::{clubs, setting};

use crate::config::{MAIN, StandingTable};
use crate::store::{Journal, Journals};
use crate::tests::House;

pub(super) const NAMES: [&str; 3] = ["Ada", "Bob", "漢字 é👩‍👩‍👧"];
/// An autopilot with no pace would play thousands of rounds in a long wait.
const FRAMES_A_WAIT: usize = 20;
/// More than a bot's move passes through before it reaches a socket.
const TASKS_IN_A_ROW: usize = 16;

pub(super) struct Party {
    house: House,
    /// Each player's JSON socket, at an even index, and then their text one.
    clients: Vec<Client>,
    /// Where players who have wandered off come back to.
    home: TableCode,
    club: Option<ClubCode>,
    views: Views,
    dice: Dice,
    trail: Trail,
}

impl Party {
    pub(super) async fn gather(seed: u64, trail: Trail) -> Self {
        let (house, mut dice) = (House::seeded(seed, Default::default()), Dice::new(seed));
        let preset = &PRESETS[seed as usize % PRESETS.len()];
        let create = json!(setting::create(&mut dice, preset));
        trail.note(format!(
            "the table: {} {} {} {}",
            preset.preset, create["rules"], create["drill"], create["stack"]
        ));
        let (home, views) = (MAIN.parse().unwrap(), Views::default());
        house.app.prepare(&[(home, StandingTable::of(&preset.preset))].into()).await.unwrap();
        let mut party = Self { house, clients: Vec::new(), home, club: None, views, dice, trail };
        let players = 1 + party.dice.below(NAMES.len());
        for (json, name) in (0..).step_by(2).zip(&NAMES[..players]) {
            party.clients.push(Client::connect(&party.house, "/ws").await);
            party.say(json, format!("name {name}")).await;
            if json == 0 {
                party.say(json, create.to_string()).await;
                party.home = party.clients[json].latest.as_ref().expect("the table opens").table;
            }
            party.clients.push(Client::connect(&party.house, &format!("/t/{}", party.home)).await);
            party.come_home(json + 1).await;
            party.come_home(json).await;
        }
        // Past eight seats, updates take another path.
        for _ in 0..*party.dice.pick(&[0, 0, 1, 2, 10]) {
            party.say(0, "add bot".into()).await;
        }
        party
    }

    pub(super) async fn take_turn(&mut self) {
        let who = self.dice.below(self.clients.len());
        let is_away = self.latest(who).is_none_or(|latest| latest.table != self.home_of(who));
        if self.dice.one_in(if is_away { 3 } else { 15 }) {
            return self.come_home(who).await;
        }
        match self.dice.below(20) {
            0..=6 => self.play(who).await,
            7 | 8 => {
                let words = aside(&mut self.dice);
                self.say(who, words).await;
            }
            9..=11 => {
                self.trail.count("from the schema");
                let command = command(&mut self.dice);
                let command = self.with_id(command);
                self.say(who, command).await;
            }
            12..=14 => {
                self.trail.count("from the grammar");
                let line = line(&mut self.dice);
                self.say(who, line).await;
            }
            15..=17 => self.send_mutant(who).await,
            18 if self.dice.one_in(5) => self.reconnect(who).await,
            _ => self.wait().await,
        }
    }

    pub(super) async fn found_club(&mut self) {
        self.say(0, json!({ "type": "create_club" }).to_string()).await;
        self.club = Some(self.clients[0].club.as_ref().expect("the club is founded").view.club);
        for who in 1..self.clients.len() {
            self.come_home(who).await;
        }
    }

    /// Most of the club's commands come from its owner, or they would only be refused.
    pub(super) async fn take_club_turn(&mut self) {
        let who = if self.dice.one_in(3) { self.dice.below(self.clients.len()) } else { 0 };
        let command = match (self.dice.below(8), &self.clients[who & !1].club) {
            (0..=3, _) => return self.take_turn().await,
            (_, Some(club)) if Some(club.view.club) != self.club => return self.come_home(who).await,
            (_, None) => return self.come_home(who).await,
            (4 | 5, Some(club)) => clubs::next_step(&mut self.dice, club),
            _ => club_command(&mut self.dice),
        };
        self.trail.count("for the club");
        let command = self.with_id(command);
        self.say(who, command).await;
    }

    /// Stopping writes snapshots, which must give the views that the steps did.
    pub(super) async fn break_up(mut self) {
        self.rest().await;
        self.house.app.tables.stop().await;
        for latest in self.clients.iter().filter_map(|client| client.latest.as_ref()) {
            check_reload(&self.house.store, latest).await;
        }
    }

    /// A text socket is taken to be wherever its player's JSON one is.
    fn latest(&self, who: usize) -> Option<&Update> {
        self.clients[who & !1].latest.as_ref()
    }

    fn home_of(&self, who: usize) -> TableCode {
        self.clients[who & !1].club.as_ref().and_then(|club| club.you.table).unwrap_or(self.home)
    }

    fn with_id(&mut self, mut command: Value) -> String {
        if command.get("id").is_none() {
            command["id"] = self.dice.below(1_000_000).into();
        }
        if self.dice.one_in(10) { format!("{command:#}") } else { command.to_string() }
    }

    /// Moves for this player, or for the next who can.
    async fn play(&mut self, first: usize) {
        let count = self.clients.len();
        let is_due = |who: &usize| {
            self.latest(*who)
                .is_some_and(|latest| latest.you.actions.iter().any(|action| !action.is_banking()))
        };
        let who = (first..first + count).step_by(2).map(|who| who % count).find(is_due).unwrap_or(first);
        let you = self.latest(who).map(|latest| latest.you.clone()).unwrap_or_default();
        let Some((command, words)) = legal_move(&mut self.dice, &you) else {
            return match self.dice.below(3) {
                0 => self.wait().await,
                1 if you.host => {
                    self.say(who, if you.may_start { "start" } else { "add bot" }.into()).await;
                }
                _ => self.come_home(who).await,
            };
        };
        self.trail.count("legal moves");
        let input = if self.dice.one_in(2) { words } else { self.with_id(command) };
        self.say(who, input).await;
    }

    async fn send_mutant(&mut self, who: usize) {
        self.trail.count("mutants");
        let you = self.latest(who).map(|latest| latest.you.clone()).unwrap_or_default();
        let input = match (legal_move(&mut self.dice, &you), self.dice.below(4)) {
            (Some((command, _)), 0) => self.with_id(command),
            (Some((_, words)), 1) => words,
            _ => any_input(&mut self.dice),
        };
        let message = match String::from_utf8(mutate(&mut self.dice, input)) {
            Ok(text) if self.dice.one_in(4) => Message::binary(text),
            Ok(text) => Message::text(text),
            Err(not_text) => Message::binary(not_text.into_bytes()),
        };
        self.send(who, message).await;
    }

    async fn come_home(&mut self, who: usize) {
        if let Some(token) = self.clients[who & !1].token.clone().filter(|_| self.clients[who].is_text) {
            self.say(who, format!("resume {token}")).await;
        }
        // Left on, live odds would take most of the run's time.
        self.say(who, "odds off".into()).await;
        if let Some(club) = self.club {
            self.say(who, json!({ "type": "join_club", "club": club }).to_string()).await;
        }
        let home = self.home_of(who);
        if self.say(who, format!("join {home}")).await {
            self.say(who, format!("watch {home}")).await;
        }
    }

    async fn reconnect(&mut self, who: usize) {
        let path = match self.dice.below(4) {
            _ if !self.clients[who].is_text => "/ws".into(),
            0 => "/".into(),
            1 => format!("/t/{}", self.dice.pick(&["main", "NONE", "%1b%5b2J", "%0a", "%E6%BC%A2"])),
            _ => format!("/t/{}", self.home),
        };
        self.trail.note(format!("{who} connects to {path}"));
        let token = self.clients[who & !1].token.clone();
        self.clients[who] = Client::connect(&self.house, &path).await;
        if let Some(token) = token {
            self.clients[who].exchange(Message::text(format!("resume {token}")), &mut self.views).await;
        }
    }

    async fn say(&mut self, who: usize, input: String) -> bool {
        self.send(who, Message::text(input)).await
    }

    /// Returns whether the input was seen to be refused, which only a JSON socket shows.
    async fn send(&mut self, who: usize, input: Message) -> bool {
        self.rest().await;
        if self.clients[who].is_closed {
            self.reconnect(who).await;
        }
        let bytes = input.clone().into_data();
        let kind = if input.is_binary() { " as binary" } else { "" };
        let shown = str::from_utf8(&bytes).map_or_else(|_| format!("{bytes:?}"), |text| format!("{text:?}"));
        self.trail.note(format!("{who} sends{kind} {shown}"));
        self.trail.count("inputs");
        let before = (self.journal(who).await, Instant::now());
        let heard = self.clients[who].exchange(input, &mut self.views).await;

        self.learn_from(&heard);
        if self.clients[who].is_closed {
            self.reconnect(who).await;
            return false;
        }
        if self.clients[who].is_text {
            return false;
        }
        let answered: Vec<_> = heard.replies.iter().filter_map(|reply| reply.id.clone()).collect();
        assert_eq!(answered, ids_in(&bytes), "each id is answered once, in order");
        let commands = str::from_utf8(&bytes).map_or(1, |text| crate::input::commands_in(text).len());
        let (is_blank, is_one_command) = (commands == 0, commands == 1);
        assert!(is_blank || !heard.replies.is_empty(), "there was no answer");
        let refusal = heard.replies.iter().find_map(|reply| match &reply.frame {
            Frame::Error(refusal) if is_one_command => Some(refusal),
            _ => None,
        });
        if let Some(refusal) = refusal {
            self.trail.count(if refusal.code == Code::BadMessage { "unreadable" } else { "refused" });
            assert!(
                (self.journal(who).await, Instant::now()) == before,
                "a refusal changed the table or the club: {refusal}"
            );
        }
        if let Some(look) = &self.clients[who].latest
            && check_reload(&self.house.store, look).await
        {
            self.trail.count("reloads");
        }
        if let Some(club) = &self.clients[who].club {
            check_club_reload(&self.house.store, &club.view).await;
        }
        refusal.is_some()
    }

    /// All that is stored of this socket's table and of the party's club, which stands for their `seq`s.
    async fn journal(&self, who: usize) -> Vec<Option<Journal>> {
        let mut journals = Vec::new();
        for code in self.clients[who].latest.iter().map(|it| it.table).chain(self.club) {
            journals.push(self.house.store.load(code).await.unwrap());
        }
        journals
    }

    fn learn_from(&mut self, heard: &Heard) {
        for reply in &heard.replies {
            match &reply.frame {
                Frame::Welcome(welcome) => {
                    self.dice.learn(&welcome.token);
                    self.dice.learn(&welcome.name);
                    self.dice.learn(welcome.player);
                }
                Frame::Link(link) => self.dice.learn(&link.code),
                Frame::Club(club) => {
                    self.dice.learn(club.view.club);
                    club.recovery.iter().for_each(|it| self.dice.learn(&it.code));
                    if club.you.table.is_some() {
                        self.trail.count("answers with you.table");
                    }
                }
                Frame::Update(update) => {
                    self.dice.learn(update.table);
                    if update.events.iter().any(|event| matches!(event, Event::Deal { .. })) {
                        self.trail.count("deals in answer");
                    }
                }
                _ => {}
            }
        }
    }

    /// Lets clocks run out and bots move.
    async fn wait(&mut self) {
        let milliseconds = *self.dice.pick(&[5, 700, 700, 3000, 31_000, 130_000]);
        self.trail.note(format!("up to {milliseconds} ms pass"));
        let until = Instant::now() + Duration::from_millis(milliseconds);
        for _ in 0..FRAMES_A_WAIT {
            let Ok(()) = timeout_at(until, self.overhear()).await else { break };
        }
    }

    /// Takes the next frame from any socket. Safe to cancel.
    async fn overhear(&mut self) {
        let (message, who, _) =
            select_all(self.clients.iter_mut().map(|client| Box::pin(client.receive()))).await;
        let mut heard = Heard::default();
        self.clients[who].take(message, &mut self.views, &mut heard);
        let client = &self.clients[who];
        assert!(!client.is_closed || client.is_forgotten, "socket {who} was closed unasked");
        assert!(heard.replies.iter().all(|reply| reply.id.is_none()), "a second answer: {:?}", heard.replies);
    }

    /// Returns once nothing more will happen unless time passes, so that the next change is the next input's doing.
    async fn rest(&mut self) {
        let mut is_quiet = false;
        while !is_quiet {
            is_quiet = true;
            for _ in 0..TASKS_IN_A_ROW {
                yield_now().await;
            }
            while unconstrained(self.overhear()).now_or_never().is_some() {
                is_quiet = false;
            }
        }
    }
}
