//! A full table of players speaking cardroom's JSON: bet 25, hit under 17, otherwise stand.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::load::SEATS;
use crate::socket::Socket;

pub struct Table {
    players: Vec<Player>,
}

impl Table {
    pub async fn open(port: u16, number: usize) -> Result<Self> {
        let rules = json!({"seats": SEATS, "pace_ms": 0, "turn_seconds": null, "bank": 1_000_000_000});
        let mut sit_down = json!({"type": "create", "preset": "casino", "rules": rules});
        let mut table = Self { players: Vec::new() };
        for seat in 0..SEATS {
            let mut player = Player::arrive(port, &format!("Player{}", number * SEATS + seat)).await?;
            let update = player.ask(sit_down).await?;
            sit_down = json!({"type": "join", "table": update.table});
            let seq = update.seq;
            table.players.push(player);
            table.catch_up(seq).await?;
        }
        Ok(table)
    }

    /// Makes one move, and returns when every seat has its update.
    pub async fn play(&mut self) -> Result<()> {
        loop {
            let newest = self.players.iter().map(|player| player.latest.seq).max().unwrap_or(0);
            self.catch_up(newest).await?;
            for player in &mut self.players {
                if let Some(command) = player.decide()? {
                    let seq = player.ask(command).await?.seq;
                    ensure!(seq > newest, "a move did not raise `seq`");
                    return self.catch_up(seq).await;
                }
            }
            // Nobody can move, so the server owes a step of its own.
            self.catch_up(newest + 1).await?;
        }
    }

    async fn catch_up(&mut self, seq: u64) -> Result<()> {
        for player in &mut self.players {
            while player.latest.seq < seq {
                player.receive().await?;
            }
        }
        Ok(())
    }
}

struct Player {
    socket: Socket,
    last_id: u64,
    latest: Frame,
    /// `bet` stays on offer after a bet, so remember the `round` in which this player last did.
    bet_after_round: Option<u64>,
}

impl Player {
    async fn arrive(port: u16, name: &str) -> Result<Self> {
        let socket = Socket::open(port, "/ws").await?;
        let mut player = Self { socket, last_id: 0, latest: Frame::default(), bet_after_round: None };
        player.ask(json!({"type": "hello", "name": name})).await?;
        Ok(player)
    }

    /// Sends a command, waits for its answer, and returns the newest update.
    async fn ask(&mut self, mut command: Value) -> Result<&Frame> {
        self.last_id += 1;
        command["id"] = self.last_id.into();
        self.socket.send(command.to_string()).await?;
        while self.receive().await? != Some(self.last_id) {}
        Ok(&self.latest)
    }

    /// Reads one frame and returns its `id`.
    async fn receive(&mut self) -> Result<Option<u64>> {
        let bytes = self.socket.receive().await?;
        let text = str::from_utf8(&bytes)?;
        let frame: Frame = serde_json::from_str(text).with_context(|| format!("cannot read {text}"))?;
        let id = frame.id;
        match frame.r#type {
            FrameType::Update => self.latest = frame,
            FrameType::Error => bail!("refused: {text}"),
            FrameType::Other => {}
        }
        Ok(id)
    }

    fn decide(&mut self) -> Result<Option<Value>> {
        let view = self.latest.view.as_ref().context("an update has no `view`")?;
        let you = self.latest.you.as_ref().context("an update has no `you`")?;
        if you.actions.contains(&Action::Stand) {
            let total = view.total_at(you.seat).context("asked to play without a hand")?;
            let hit = total < 17 && you.actions.contains(&Action::Hit);
            return Ok(Some(json!({"type": if hit { "hit" } else { "stand" }})));
        }
        if you.actions.contains(&Action::Bet) && self.bet_after_round != Some(view.round) {
            self.bet_after_round = Some(view.round);
            return Ok(Some(json!({"type": "bet", "amount": 25})));
        }
        Ok(None)
    }
}

/// The parts of a frame that play depends on. Anything else is skipped.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Frame {
    r#type: FrameType,
    id: Option<u64>,
    table: Option<String>,
    seq: u64,
    view: Option<View>,
    you: Option<You>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum FrameType {
    Update,
    Error,
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
struct View {
    round: u64,
    seats: Vec<Option<Seat>>,
}

impl View {
    fn total_at(&self, number: usize) -> Option<u8> {
        let seat = self.seats.iter().flatten().find(|seat| seat.seat == number)?;
        seat.hands.first()?.total
    }
}

#[derive(Deserialize)]
struct Seat {
    seat: usize,
    #[serde(default)]
    hands: Vec<Hand>,
}

#[derive(Deserialize)]
struct Hand {
    total: Option<u8>,
}

#[derive(Deserialize)]
struct You {
    seat: usize,
    #[serde(default)]
    actions: Vec<Action>,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    Bet,
    Hit,
    Stand,
    #[serde(other)]
    Other,
}
