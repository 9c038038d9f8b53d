//! The floor: bare axum with a task per socket and a task per table, relaying what `peers/table.mjs` does.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::UNIX_EPOCH;

use anyhow::Result;
use axum::Router;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use axum::routing::get;
use axum::serve::ListenerExt;
use serde::{Deserialize, Serialize};
use tokio::net::TcpListener;
use tokio::sync::{mpsc, oneshot};

const SEATS: usize = 5;
const QUEUE_LENGTH: usize = 64;

type Lobby = Arc<Mutex<HashMap<u32, mpsc::Sender<Command>>>>;

enum Command {
    Sit(mpsc::Sender<Utf8Bytes>, oneshot::Sender<usize>),
    Play(usize, Move),
}

#[derive(Deserialize)]
struct Move {
    action: String,
    amount: u64,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "acted")]
struct Event<'a> {
    table: &'a str,
    seq: u64,
    seat: usize,
    action: &'a str,
    card: &'a str,
    total: u32,
    pot: u64,
    next: usize,
    deadline: u128,
}

#[tokio::main]
async fn main() -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("listening on http://{}", listener.local_addr()?);
    let listener = listener.tap_io(|stream| stream.set_nodelay(true).expect("a fresh TCP socket"));
    let routes = Router::new().route("/t/{number}", get(upgrade));
    Ok(axum::serve(listener, routes.with_state(Lobby::default())).await?)
}

async fn upgrade(Path(number): Path<u32>, State(lobby): State<Lobby>, request: WebSocketUpgrade) -> Response {
    let mut tables = lobby.lock().expect("nothing panics under this lock");
    let table = tables.entry(number).or_insert_with(|| {
        let (table, inbox) = mpsc::channel(QUEUE_LENGTH);
        tokio::spawn(run_table(number, inbox));
        table
    });
    let table = table.clone();
    request.read_buffer_size(4096).write_buffer_size(0).on_upgrade(|socket| async {
        // An error only means that the client has gone.
        let _ = run_connection(socket, table).await;
    })
}

async fn run_connection(mut socket: WebSocket, table: mpsc::Sender<Command>) -> Result<()> {
    let (outbox, mut events) = mpsc::channel(QUEUE_LENGTH);
    let (reply, seat) = oneshot::channel();
    table.send(Command::Sit(outbox, reply)).await?;
    let seat = seat.await?;
    socket.send(Message::text(r#"{"type":"seated","seq":0}"#)).await?;
    loop {
        tokio::select! {
            message = socket.recv() => match message.transpose()? {
                Some(Message::Text(text)) => {
                    table.send(Command::Play(seat, serde_json::from_str(&text)?)).await?;
                }
                Some(_) => {}
                None => return Ok(()),
            },
            Some(event) = events.recv() => socket.send(Message::Text(event)).await?,
        }
    }
}

async fn run_table(number: u32, mut inbox: mpsc::Receiver<Command>) -> Result<()> {
    let name = format!("table-{number:06}");
    let mut outboxes = Vec::new();
    let mut totals = [0; SEATS];
    let (mut turn, mut seq, mut pot) = (0, 0, 0);
    while let Some(command) = inbox.recv().await {
        match command {
            Command::Sit(outbox, reply) => {
                if reply.send(outboxes.len()).is_ok() {
                    outboxes.push(outbox);
                }
            }
            Command::Play(seat, _) if seat != turn => {}
            Command::Play(seat, Move { action, amount }) => {
                seq += 1;
                pot += amount;
                totals[seat] = (totals[seat] + 7) % 22;
                turn = (seat + 1) % SEATS;
                let event = Utf8Bytes::from(serde_json::to_string(&Event {
                    table: &name,
                    seq,
                    seat,
                    action: &action,
                    card: "7h",
                    total: totals[seat],
                    pot,
                    next: turn,
                    deadline: UNIX_EPOCH.elapsed()?.as_millis() + 30_000,
                })?);
                for outbox in &outboxes {
                    // A seat that has gone or fallen behind misses the event.
                    let _ = outbox.try_send(event.clone());
                }
            }
        }
    }
    Ok(())
}
