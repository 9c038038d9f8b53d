//! `cardroom health`: asks `/healthz`, for containers that have no other HTTP client.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::serve::DEFAULT_ADDRESS;

const TIMEOUT: Duration = Duration::from_secs(4);

#[derive(clap::Args)]
pub(super) struct Args {
    /// Where the server listens
    #[arg(long, env = "CARDROOM_LISTEN", value_name = "HOST:PORT", default_value = DEFAULT_ADDRESS)]
    listen: String,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let response = get_healthz(&args.listen).with_context(|| format!("no answer from {}", args.listen))?;
    let body = response.split_once("\r\n\r\n").map_or("", |(_, body)| body.trim());
    ensure!(response.split(' ').nth(1) == Some("200"), "unhealthy: {body}");
    say!("{body}");
    Ok(())
}

fn get_healthz(listen: &str) -> Result<String> {
    let addresses: Vec<_> = cardroom_protocol::ascii_form(listen).to_socket_addrs()?.map(reachable).collect();
    let mut socket = TcpStream::connect(&addresses[..])?;
    socket.set_read_timeout(Some(TIMEOUT))?;
    socket.write_all(b"GET /healthz HTTP/1.0\r\n\r\n")?;
    let mut response = String::new();
    socket.take(4096).read_to_string(&mut response)?;
    Ok(response)
}

/// Where a server that was started with these same variables is reached.
pub(super) fn local_server_address() -> String {
    let listen = std::env::var("CARDROOM_LISTEN").ok().filter(|listen| !listen.is_empty());
    let listen = cardroom_protocol::ascii_form(listen.as_deref().unwrap_or(DEFAULT_ADDRESS));
    listen.parse().map_or(listen, |address| reachable(address).to_string())
}

/// A server that listens on every address is reached on loopback.
fn reachable(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        let loopback =
            if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() };
        address.set_ip(loopback);
    }
    address
}
