//! `cardroom health`: asks `/healthz`, for containers that have no other HTTP client.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::address;

const TIMEOUT: Duration = Duration::from_secs(4);

#[derive(clap::Args)]
pub(super) struct Args {
    /// Where the server listens [default: as for cardroom serve]
    #[arg(long, env = "CARDROOM_LISTEN", value_name = "HOST:PORT")]
    listen: Option<String>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let server = address::of_local_server(args.listen.clone())?;
    let response = get_healthz(&server).with_context(|| format!("no answer from {server}"))?;
    let body = response.split_once("\r\n\r\n").map_or("", |(_, body)| body.trim());
    ensure!(response.split(' ').nth(1) == Some("200"), "unhealthy: {body}");
    say!("{body}");
    Ok(())
}

fn get_healthz(server: &str) -> Result<String> {
    let mut socket = TcpStream::connect(server)?;
    socket.set_read_timeout(Some(TIMEOUT))?;
    socket.write_all(b"GET /healthz HTTP/1.0\r\n\r\n")?;
    let mut response = String::new();
    socket.take(4096).read_to_string(&mut response)?;
    Ok(response)
}
