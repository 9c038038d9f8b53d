//! A member who follows `you.table` through anything, and while there are faults also leaves, sits out and spies.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::{Code, Frame, LinkCode, Update};
use serde_json::{Value, json};
use tokio::time::sleep;

use super::run::Evening;
use super::{organiser, spy};
use crate::tests::fuzz::dice::Dice;
use crate::tests::fuzz::moves::legal_move;
use crate::tests::simulation::client::{Client, Lost};
use crate::tests::simulation::oracle::secrets_in;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Organises,
    Plays,
    ComesLate,
    /// Stays in the club, and never goes to a table.
    Idles,
    /// The server takes them to each table, where they make no move.
    FollowsInWords,
    /// Comes only with a recovery code.
    NewDevice,
    /// Is a member already when they use a recovery code.
    TakesOver,
}

pub(super) struct Member {
    pub evening: Arc<Evening>,
    pub name: String,
    pub token: String,
    pub role: Role,
}

impl Member {
    pub(super) async fn run(self) {
        let world = self.evening.deployment.world.clone();
        if self.role == Role::ComesLate {
            sleep(world.millis(3000..40_000)).await;
        }
        let path = if self.role == Role::FollowsInWords { "/" } else { "/ws" };
        loop {
            if let Some(node) = self.evening.deployment.any_node()
                && let Ok(mut client) = Client::connect(&world, &node, &self.name, path).await
            {
                let Err(Lost) = self.attend(&mut client).await;
                self.evening.frames.lock().remove(&self.name);
                let chance = world.active_faults().player_faults * 10;
                if world.strikes(chance, "sockets left open", &self.name) {
                    tokio::spawn(async move { (sleep(Duration::from_secs(45)).await, drop(client)) });
                }
            }
            // Nobody can tell from words whether they are in the club, so they could not be checked.
            if self.role == Role::FollowsInWords && self.evening.is_calm() {
                return;
            }
            sleep(world.millis(100..1500)).await;
        }
    }

    async fn attend(&self, client: &mut Client) -> Result<Infallible, Lost> {
        let world = &self.evening.deployment.world;
        if self.role == Role::FollowsInWords {
            let join = json!({ "type": "join_club", "club": self.evening.club });
            client.say(format!("resume {}", self.token)).await?;
            client.say(join.to_string()).await?;
            client.listen_for(world.millis(5000..30_000)).await?;
            return Err(Lost);
        }
        while let Frame::Error(_) = client.call(json!({ "type": "hello", "token": self.token })).await? {
            client.listen_for(world.millis(100..1000)).await?;
        }
        loop {
            self.see_to_club(client).await?;
            self.see_to_table(client).await?;
            client.listen_for(world.millis(20..900)).await?;
            match client.club.clone() {
                Some(frame) => self.evening.frames.lock().insert(self.name.clone(), frame),
                None => self.evening.frames.lock().remove(&self.name),
            };
            if self.misbehaves("players who vanish") {
                return Err(Lost);
            }
            if self.misbehaves("players who stop reading") {
                sleep(world.millis(1000..15_000)).await;
            }
        }
    }

    fn misbehaves(&self, how: &'static str) -> bool {
        let world = &self.evening.deployment.world;
        let chance = world.active_faults().player_faults / 2;
        world.strikes(chance, how, &self.name)
    }

    /// Once all is calm they ask the club nothing, so a frame that never comes is not made up for.
    async fn see_to_club(&self, client: &mut Client) -> Result<(), Lost> {
        let (evening, world) = (&self.evening, &self.evening.deployment.world);
        let may_take_code = matches!(self.role, Role::NewDevice | Role::TakesOver) && !evening.is_calm();
        let code = evening.recovery.lock().take_if(|_| may_take_code);
        let Some(club) = client.club.as_ref().filter(|_| code.is_none()) else {
            return self.join(client, code).await;
        };
        if self.role == Role::Organises {
            let command = organiser::command(&mut world.dice(), club, evening.is_calm());
            if let Some(command) = command {
                if let Frame::Club(answer) = client.call(command).await?
                    && let Some(recovery) = answer.recovery
                {
                    *evening.recovery.lock() = Some(recovery.code);
                }
                return Ok(());
            }
        }
        let (is_playing, seed) = (club.you.member.playing, format!("{}at{}", self.name, club.view.seq));
        let command = match world.below(300) {
            _ if evening.is_calm() => return Ok(()),
            0 => json!({ "type": "enter", "playing": false }),
            1..=20 if !is_playing => json!({ "type": "enter", "playing": true }),
            21..=24 => json!({ "type": "enter", "seed": seed }),
            25 | 26 => json!({ "type": "club_chat", "text": "good luck" }),
            27..=29 => json!({ "type": "club_results" }),
            30..=32 => json!({ "type": "club" }),
            33..=35 => json!({ "type": "leave" }),
            36 | 37 if self.role != Role::Organises => return self.leave(client).await,
            38..=55 => return spy::pry(evening, client).await,
            _ => return Ok(()),
        };
        client.call(command).await.map(drop)
    }

    async fn join(&self, client: &mut Client, code: Option<LinkCode>) -> Result<(), Lost> {
        let (player, has_code) = (client.player.unwrap(), code.is_some());
        let is_known = self.evening.oracle(|club, _| club.head().club.role_of(player).is_some());
        if self.role == Role::NewDevice && !has_code && !is_known {
            return Ok(());
        }
        match client.call(json!({ "type": "join_club", "club": self.evening.club, "code": code })).await? {
            Frame::Error(refusal) if refusal.code == Code::NotAllowed => {
                self.evening.oracle(|club, _| club.note("members kept out"));
                client.listen_for(Duration::from_secs(2)).await?;
            }
            Frame::Club(_) if has_code => self.evening.oracle(|club, _| club.note("recovery codes used")),
            _ => {}
        }
        Ok(())
    }

    async fn leave(&self, client: &mut Client) -> Result<(), Lost> {
        let world = &self.evening.deployment.world;
        let answer = client.call(json!({ "type": "leave_club", "for_good": world.below(2) == 0 })).await?;
        // After this one refusal the connection has left, whatever the club has heard.
        client
            .club
            .take_if(|_| matches!(answer, Frame::Error(refusal) if refusal.code == Code::OutcomeUnknown));
        self.evening.frames.lock().remove(&self.name);
        self.evening.oracle(|club, _| club.note("members who left"));
        client.type_in("leave").await?;
        client.listen_for(world.millis(500..40_000)).await
    }

    /// Someone who has been sent away from the club plays on at their table for as long as it lets them.
    async fn see_to_table(&self, client: &mut Client) -> Result<(), Lost> {
        let wanted = client.club.as_ref().and_then(|club| club.you.table);
        let seated = client.latest.as_ref().filter(|update| update.you.seat.is_some());
        let command = match (wanted, seated) {
            _ if self.role == Role::Idles || self.evening.is_deserted() => return Ok(()),
            (Some(table), _) if seated.is_none_or(|it| it.table != table) => {
                json!({ "type": "join", "table": table })
            }
            (_, Some(update)) => match self.choose_move(update) {
                Some(command) => command,
                None => return Ok(()),
            },
            _ => return Ok(()),
        };
        match (command["prompt"].as_u64(), client.call(command).await?) {
            (Some(prompt), Frame::Update(update)) => {
                let oracle = self.evening.deployment.world.oracle.lock();
                oracle.accepted(client.player.unwrap(), prompt, None, &update)
            }
            (Some(_), Frame::Error(refusal)) if refusal.code == Code::NoTable => client.latest = None,
            (None, Frame::Error(refusal)) if refusal.code == Code::NotAllowed => {
                let is_wanted = client.club.as_ref().is_some_and(|club| club.you.table == wanted);
                assert!(!is_wanted, "{} was sent to a table that turns them away: {refusal}", self.name);
            }
            _ => {}
        }
        Ok(())
    }

    /// At a duplicate table most moves follow from what is on it, so that some members play alike.
    fn choose_move(&self, Update { view, you, .. }: &Update) -> Option<Value> {
        let (world, table) = (&self.evening.deployment.world, view.table());
        let (mut command, _) = if table.tournament?.duplicate && world.below(8) > 0 {
            let position = self.evening.seed * 1000 + table.round * 50 + secrets_in(view).len() as u64;
            legal_move(&mut Dice::new(position), you)?
        } else {
            legal_move(&mut world.dice(), you)?
        };
        command["prompt"] = you.prompt.into();
        Some(command)
    }
}
