//! A full table on a peer, where seats take turns and each move comes back to all as one event.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;

use crate::load::SEATS;
use crate::socket::Socket;

// A Colyseus frame is a code byte, then MessagePack. Code 13 is a room message: its name, then its body.
const COLYSEUS_JOIN: u8 = 10;
const COLYSEUS_MOVE: &[u8] = b"\x0d\xa4move";
const COLYSEUS_EVENT: &[u8] = b"\x0d\xa5event";

#[derive(Clone, Copy)]
enum Dialect {
    Json,
    Colyseus,
}

#[derive(Deserialize)]
struct Event {
    seq: usize,
}

pub struct Table {
    dialect: Dialect,
    sockets: Vec<Socket>,
    the_move: Message,
    seq: usize,
}

impl Table {
    pub async fn open_json(port: u16, number: usize) -> Result<Self> {
        let mut sockets = Vec::new();
        for _ in 0..SEATS {
            let mut socket = Socket::open(port, &format!("/t/{number}")).await?;
            receive(&mut socket, Dialect::Json).await?;
            sockets.push(socket);
        }
        let the_move = Message::text(json!({"action": "hit", "amount": 10}).to_string());
        Ok(Self { dialect: Dialect::Json, sockets, the_move, seq: 0 })
    }

    pub async fn open_colyseus(port: u16, number: usize) -> Result<Self> {
        let mut sockets = Vec::new();
        let mut method = "create/table".to_owned();
        for _ in 0..SEATS {
            let Reservation { process_id, room_id, session_id } = reserve(port, &method, number).await?;
            let path = format!("/{process_id}/{room_id}?sessionId={session_id}");
            let mut socket = Socket::open(port, &path).await?;
            ensure!(socket.receive().await?.starts_with(&[COLYSEUS_JOIN]), "Colyseus refused a seat");
            socket.send(vec![COLYSEUS_JOIN]).await?;
            receive(&mut socket, Dialect::Colyseus).await?;
            sockets.push(socket);
            method = format!("joinById/{room_id}");
        }
        let body = rmp_serde::to_vec(&json!({"action": "hit", "amount": 10}))?;
        let the_move = Message::binary([COLYSEUS_MOVE, &body].concat());
        Ok(Self { dialect: Dialect::Colyseus, sockets, the_move, seq: 0 })
    }

    /// Makes one move, and returns when every seat has its event.
    pub async fn play(&mut self) -> Result<()> {
        self.sockets[self.seq % SEATS].send(self.the_move.clone()).await?;
        self.seq += 1;
        for socket in &mut self.sockets {
            ensure!(receive(socket, self.dialect).await?.seq == self.seq, "an event came out of order");
        }
        Ok(())
    }
}

async fn receive(socket: &mut Socket, dialect: Dialect) -> Result<Event> {
    let bytes = socket.receive().await?;
    Ok(match dialect {
        Dialect::Json => serde_json::from_slice(&bytes)?,
        Dialect::Colyseus => {
            rmp_serde::from_slice(bytes.strip_prefix(COLYSEUS_EVENT).context("not an event")?)?
        }
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reservation {
    process_id: String,
    room_id: String,
    session_id: String,
}

/// Asks the Colyseus matchmaker for a seat. HTTP/1.0 keeps the answer unchunked.
async fn reserve(port: u16, method: &str, number: usize) -> Result<Reservation> {
    let body = json!({"number": number}).to_string();
    let request = format!(
        "POST /matchmake/{method} HTTP/1.0\r\nHost: 127.0.0.1\r\n\
         Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    let mut stream = TcpStream::connect(("127.0.0.1", port)).await?;
    stream.write_all(request.as_bytes()).await?;
    let mut response = String::new();
    stream.read_to_string(&mut response).await?;
    let (_, answer) = response.split_once("\r\n\r\n").context("no HTTP body")?;
    serde_json::from_str(answer).with_context(|| format!("no reservation in {response}"))
}
