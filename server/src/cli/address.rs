//! Where the server listens, and where other commands on its machine find it.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::{env, io};

use anyhow::{Context, Result, anyhow};
use cardroom_protocol::ascii_form;
use socket2::SockRef;
use tokio::net::{TcpListener, TcpSocket, lookup_host};

const DEFAULT_ADDRESS: &str = "127.0.0.1:7076";
/// After a restart, everyone comes back at once.
const BACKLOG: u32 = 4096;

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.trim().is_empty())
}

/// As `HOST:PORT`, where no host means every address. `PORT` is how hosting platforms give one.
pub(super) fn to_listen_on(given: Option<&str>, has_domain: bool) -> Result<String> {
    Ok(match (given, variable("PORT")) {
        (Some(given), _) => ascii_form(given),
        (None, Some(port)) => {
            let number = ascii_form(port.trim()).parse::<u16>().ok();
            format!(
                "0.0.0.0:{}",
                number.with_context(|| format!(
                    "the variable PORT is {port:?}, which is not a port's number"
                ))?
            )
        }
        (None, None) => if has_domain { ":443" } else { DEFAULT_ADDRESS }.into(),
    })
}

/// Of a server that was started with these same variables. One that listens on every address is reached on loopback.
pub(super) fn of_local_server(given: Option<String>) -> Result<String> {
    let given = given.or(variable("CARDROOM_LISTEN"));
    let listen = to_listen_on(given.as_deref(), variable("CARDROOM_DOMAIN").is_some())?;
    Ok(match listen.parse::<SocketAddr>() {
        Ok(SocketAddr::V4(it)) if it.ip().is_unspecified() => {
            format!("{}:{}", Ipv4Addr::LOCALHOST, it.port())
        }
        Ok(SocketAddr::V6(it)) if it.ip().is_unspecified() => {
            format!("[{}]:{}", Ipv6Addr::LOCALHOST, it.port())
        }
        _ if listen.starts_with(':') => format!("{}{listen}", Ipv4Addr::LOCALHOST),
        _ => listen,
    })
}

/// `flag` is the one that sets this address.
pub(super) async fn bind(listen: &str, flag: &str) -> Result<TcpListener> {
    let bound = async {
        let addresses: Vec<SocketAddr> = match listen
            .strip_prefix(':')
            .and_then(|port| port.parse::<u16>().ok())
        {
            Some(port) => vec![(Ipv6Addr::UNSPECIFIED, port).into(), (Ipv4Addr::UNSPECIFIED, port).into()],
            None => lookup_host(listen).await?.collect(),
        };
        let none = Err(io::ErrorKind::AddrNotAvailable.into());
        addresses.into_iter().fold(none, |bound, address| bound.or_else(|_| bind_to(address)))
    };
    bound.await.map_err(|error| {
        let needs_rights = error.kind() == io::ErrorKind::PermissionDenied;
        let advice = if needs_rights {
            ". A port below 1024 needs root, or the capability CAP_NET_BIND_SERVICE"
        } else {
            ""
        };
        anyhow!("cannot listen on {listen} ({flag} takes another HOST:PORT): {error}{advice}")
    })
}

fn bind_to(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    if address.is_ipv6() {
        SockRef::from(&socket).set_only_v6(false)?;
    }
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}
