//! A player who plays any game through anything: they resend, reconnect to any node, and misbehave when the dice say so.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::{Code, Frame, TableCode};
use serde_json::{Value, json};
use tokio::time::sleep;

use super::client::{Client, Lost};
use super::node::Deployment;
use crate::store::PlantedBug;
use crate::tests::fuzz::moves::legal_move;

const ASIDES: [&str; 7] = ["look", "say good luck", "history", "standings", "tables", "mine", "leave"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Plays,
    Watches,
    WatchesInWords,
}

pub(super) struct Player {
    deployment: Arc<Deployment>,
    name: String,
    token: String,
    table: TableCode,
    role: Role,
    /// The latest move, and whether it is known to have been dealt with.
    last_move: Option<(Value, bool)>,
    moves: u64,
    sendings: u64,
}

impl Player {
    pub(super) fn new(
        deployment: Arc<Deployment>,
        name: String,
        token: String,
        table: TableCode,
        role: Role,
    ) -> Self {
        Self { deployment, name, token, table, role, last_move: None, moves: 0, sendings: 0 }
    }

    pub(super) async fn run(mut self) {
        let world = self.deployment.world.clone();
        let path = if self.role == Role::WatchesInWords { "/" } else { "/ws" };
        loop {
            if let Some(node) = self.deployment.any_node()
                && let Ok(mut client) = Client::connect(&world, &node, &self.name, path).await
            {
                let Err(Lost) = self.play(&mut client).await;
                let chance = world.active_faults().player_faults * 10;
                if world.strikes(chance, "sockets left open", &self.name) {
                    tokio::spawn(async move { (sleep(Duration::from_secs(45)).await, drop(client)) });
                }
            }
            sleep(world.millis(100..1500)).await;
        }
    }

    async fn play(&mut self, client: &mut Client) -> Result<Infallible, Lost> {
        let world = self.deployment.world.clone();
        if self.role == Role::WatchesInWords {
            client.say(format!("resume {}\nwatch {}", self.token, self.table)).await?;
            client.listen_for(world.millis(5000..30_000)).await?;
            return Err(Lost);
        }
        while let Frame::Error(_) = client.call(json!({ "type": "hello", "token": self.token })).await? {
            client.listen_for(world.millis(100..1000)).await?;
        }
        loop {
            self.take_turn(client).await?;
            client.listen_for(world.millis(20..1200)).await?;
            if self.misbehaves("players who vanish") {
                return Err(Lost);
            }
            if self.misbehaves("players who stop reading") {
                sleep(world.millis(1000..15_000)).await;
            }
        }
    }

    fn misbehaves(&self, how: &'static str) -> bool {
        let chance = self.deployment.world.active_faults().player_faults;
        self.deployment.world.strikes(chance, how, &self.name)
    }

    async fn take_turn(&mut self, client: &mut Client) -> Result<(), Lost> {
        let world = self.deployment.world.clone();
        let you = client.latest.as_ref().map(|update| update.you.clone());
        let words = match &you {
            None => format!("watch {}", self.table),
            _ if self.role == Role::Watches => return Ok(()),
            Some(you) if you.seat.is_none() => format!("join {}", self.table),
            _ if self.last_move.as_ref().is_some_and(|(_, is_settled)| !is_settled) => {
                return self.send_move(client).await;
            }
            _ if self.last_move.is_some() && self.misbehaves("moves sent again") => {
                return self.send_move(client).await;
            }
            _ if world.below(30) == 0 => (*world.dice().pick(&ASIDES)).into(),
            Some(you) if you.may_start => "start".into(),
            Some(you) => {
                let Some((mut command, _)) = legal_move(&mut world.dice(), you) else { return Ok(()) };
                command["prompt"] = you.prompt.into();
                (self.last_move, self.moves) = (Some((command, false)), self.moves + 1);
                return self.send_move(client).await;
            }
        };
        if let Frame::Error(refusal) = client.type_in(&words).await?
            && refusal.code == Code::NoTable
        {
            client.latest = None;
        }
        Ok(())
    }

    async fn send_move(&mut self, client: &mut Client) -> Result<(), Lost> {
        let (mut command, _) = self.last_move.clone().expect("there is a move to send");
        let prompt = command["prompt"].as_u64().unwrap();
        if self.deployment.world.bug == Some(PlantedBug::NoPromptCheck) {
            command["prompt"].take();
        }
        // A bet's seed is stored with it, so it can mark each sending of each move.
        self.sendings += 1;
        let mark = matches!(command["type"].as_str(), Some("bet" | "deal"))
            .then(|| format!("mark{}m{}s{}", self.name, self.moves, self.sendings));
        mark.iter().for_each(|mark| command["seed"] = json!(mark));
        if self.misbehaves("players who vanish in mid-move") {
            client.say(command.to_string()).await?;
            return Err(Lost);
        }
        let answer = client.call(command.clone()).await?;
        let mut oracle = self.deployment.world.oracle.lock();
        let is_settled = match answer {
            Frame::Update(update) => {
                oracle.accepted(client.player.unwrap(), prompt, mark, &update);
                true
            }
            Frame::Error(refusal) if refusal.code == Code::OutcomeUnknown => false,
            Frame::Error(refusal) => {
                mark.into_iter().for_each(|mark| oracle.refused(mark));
                client.latest.take_if(|_| refusal.code == Code::NoTable);
                refusal.code != Code::Unavailable
            }
            other => panic!("{command} got {other:?}"),
        };
        self.last_move.iter_mut().for_each(|last| last.1 = is_settled);
        Ok(())
    }
}
