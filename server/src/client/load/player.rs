//! One player of the load: they bet the minimum and draw to 17, reading no more of each update than that takes.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use futures_util::{SinkExt, StreamExt};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::Value;
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use super::Measurements;

const SEATED_WITHIN: Duration = Duration::from_secs(15);
const READ_BUFFER_BYTES: usize = 4096;
/// Between a refusal and the same move again.
const RETRY_AFTER: Duration = Duration::from_millis(200);

pub(super) struct Player {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    /// What to send next, by the latest update.
    choice: Option<String>,
}

#[derive(Deserialize)]
struct PartialFrame<'a> {
    id: Option<u8>,
    code: Option<&'a str>,
    message: Option<String>,
    table: Option<&'a str>,
    view: Option<View>,
    #[serde(borrow)]
    you: Option<You<'a>>,
}

#[derive(Deserialize)]
struct View {
    seats: Vec<Seat>,
}

#[derive(Deserialize)]
struct Seat {
    seat: u32,
    bet: Option<f64>,
    hands: Vec<Hand>,
}

#[derive(Deserialize)]
struct Hand {
    total: u8,
}

#[derive(Deserialize)]
struct You<'a> {
    seat: u32,
    prompt: u64,
    #[serde(borrow)]
    actions: Vec<&'a str>,
}

fn choose(view: &View, you: &You) -> Option<String> {
    let own = view.seats.iter().find(|seat| seat.seat == you.seat)?;
    let command = match *you.actions.first()? {
        "bet" if own.bet.is_none() => r#""bet","amount":25"#,
        "hit" if own.hands.first()?.total < 17 => r#""hit""#,
        "hit" => r#""stand""#,
        _ => return None,
    };
    Some(format!(r#"{{"id":1,"prompt":{},"type":{command}}}"#, you.prompt))
}

impl Player {
    /// Returns the code of the table that the command led to.
    pub(super) async fn sit(server: &str, command: &Value) -> Result<(Self, String)> {
        let sitting = async {
            let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
            let connected = connect_async_with_config(format!("{server}/ws"), Some(config), true).await;
            let mut player = Self { socket: connected.map_err(|why| anyhow!("{why}"))?.0, choice: None };
            player.socket.send(Message::text(command.to_string())).await?;
            let text = player.receive().await.context("it closed the connection")?;
            let PartialFrame { code, message, table, view, you, .. } = serde_json::from_str(&text)?;
            let (Some(table), Some(view), Some(you)) = (table, view, you) else {
                let why = message.unwrap_or_default();
                ensure!(code != Some("rate_limited"), "{why} Start the server with --no-rate-limits.");
                bail!(why)
            };
            player.choice = choose(&view, &you);
            Ok((player, table.into()))
        };
        timeout(SEATED_WITHIN, sitting).await.context("it does not answer")?
    }

    /// Safe to cancel.
    async fn receive(&mut self) -> Option<Utf8Bytes> {
        loop {
            if let Message::Text(text) = self.socket.next().await?.ok()? {
                return Some(text);
            }
        }
    }

    /// Returns when the socket closes. `ready` turns true once everyone is seated.
    pub(super) async fn play(
        mut self,
        mut ready: watch::Receiver<bool>,
        think: Duration,
        measured: &Mutex<Measurements>,
    ) -> Option<()> {
        let (mut move_at, mut sent_at) = (None, None::<Instant>);
        loop {
            let can_move = *ready.borrow() && sent_at.is_none() && self.choice.is_some();
            let thought = || Instant::now() + think.mul_f64(rand::random_range(0.0..2.0));
            move_at = can_move.then(|| move_at.unwrap_or_else(thought));
            if move_at.is_some_and(|at| at <= Instant::now()) {
                (move_at, sent_at) = (None, Some(Instant::now()));
                self.socket.send(Message::text(self.choice.clone()?)).await.ok()?;
            }
            let is_early = !*ready.borrow();
            let text = tokio::select! {
                text = self.receive() => text?,
                _ = ready.changed(), if is_early => continue,
                () = sleep_until(move_at.unwrap_or_else(Instant::now)), if move_at.is_some() => continue,
            };
            let Ok(frame) = serde_json::from_str::<PartialFrame>(&text) else { continue };
            if let Some((view, you)) = frame.view.zip(frame.you) {
                self.choice = choose(&view, &you);
            }
            match (frame.id.and_then(|_| sent_at.take()), frame.code) {
                (Some(sent_at), None) => measured.lock().latencies_us += sent_at.elapsed().as_micros() as u64,
                (Some(_), Some(code)) => {
                    *measured.lock().troubles.entry(code.into()).or_default() += 1;
                    move_at = Some(Instant::now() + RETRY_AFTER);
                }
                (None, _) => {}
            }
        }
    }
}
