//! Who sent a request, and to where. Only a trusted proxy is believed about either.

use std::convert::Infallible;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Once};

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use cardroom_protocol::{Refusal, quoted};
use url::Url;

use crate::door::Allowance;
use crate::hall::{Hall, Settings};

const FORWARDED_FOR: &str = "x-forwarded-for";
/// It goes into frames, which have a size limit.
const LONGEST_BASE_URL_BYTES: usize = 250;

/// The other end of the socket.
#[derive(Clone, Copy)]
pub(super) struct Peer(pub IpAddr);

pub(crate) struct Caller {
    pub address: IpAddr,
    pub allowance: Arc<Allowance>,
    /// Where invites point, without a trailing slash.
    pub base_url: String,
}

impl FromRequestParts<Arc<Hall>> for Caller {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, hall: &Arc<Hall>) -> Result<Self, Infallible> {
        let &Peer(peer) = request.extensions.get().expect("the listener notes each request's peer");
        let address = client_address(&hall.settings, peer, &request.headers);
        let base_url = hall.settings.public_url.clone();
        let base_url =
            base_url.unwrap_or_else(|| url_used(is_trusted(&hall.settings, peer), &request.headers));
        Ok(Self { address, allowance: hall.door.allowance(address), base_url })
    }
}

pub(super) fn is_trusted(settings: &Settings, address: IpAddr) -> bool {
    settings.trusted_proxies.iter().any(|proxies| proxies.contains(&address))
}

/// Each proxy adds its own client at the end, so anything before the last untrusted address may be made up.
fn client_address(settings: &Settings, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
    if settings.trusted_proxies.is_empty() && headers.contains_key(FORWARDED_FOR) {
        static WARNED: Once = Once::new();
        WARNED.call_once(|| {
            tracing::warn!(%peer, "this looks like a proxy. Until --trusted-proxy names it, its clients share one address's limits");
        });
    }
    let lists = headers.get_all(FORWARDED_FOR).iter().rev();
    let mut hops = lists.flat_map(|list| list.as_bytes().rsplit(|&byte| byte == b',')).map_while(parse_hop);
    let mut address = peer;
    while is_trusted(settings, address)
        && let Some(before) = hops.next()
    {
        address = before;
    }
    address
}

/// Some proxies add the port.
fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let address = hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip()));
    Some(address.ok()?.to_canonical())
}

fn first_value<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    Some(headers.get(name)?.to_str().ok()?.split(',').next()?.trim())
}

fn url_used(is_from_proxy: bool, headers: &HeaderMap) -> String {
    let forwarded = |name| first_value(headers, name).filter(|_| is_from_proxy);
    let is_secure = matches!(forwarded("x-forwarded-proto"), Some("https" | "wss"));
    let host = forwarded("x-forwarded-host").or(first_value(headers, "host")).unwrap_or_default();
    let prefix = forwarded("x-forwarded-prefix").filter(|prefix| prefix.starts_with('/')).unwrap_or_default();
    let url = Url::parse(&format!("{}://{host}{prefix}", if is_secure { "https" } else { "http" })).ok();
    let url = url.filter(|url| url.as_str().len() <= LONGEST_BASE_URL_BYTES);
    url.as_ref().map_or("http://localhost", |url| url.as_str().trim_end_matches('/')).into()
}

impl Caller {
    /// Keeps other sites' pages from opening sockets through their visitors' browsers. Only a browser sends an Origin.
    pub(super) fn check_origin(&self, settings: &Settings, headers: &HeaderMap) -> Result<(), Refusal> {
        let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
        let origin = String::from_utf8_lossy(origin.as_bytes()).to_ascii_lowercase();
        // A proxy that ends TLS may not say so, so the scheme is not compared.
        let is_own = |url: &str| authority(url).is_some_and(|own| authority(&origin) == Some(own));
        let is_listed = settings.allowed_origins.iter().any(|allowed| allowed == "*" || *allowed == origin);
        if is_listed || is_own(&self.base_url.to_ascii_lowercase()) || is_own(&url_used(false, headers)) {
            return Ok(());
        }
        tracing::debug!(origin, address = %self.address, "refused another site's page");
        let why = "Pages from there may not connect, unless the server is started with --allow-origin.";
        Err(Refusal::not_allowed(format!("This page is from {}. {why}", quoted(&origin))))
    }
}

fn authority(url: &str) -> Option<&str> {
    url.split('/').nth(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_client_is_the_last_address_that_is_not_a_trusted_proxy() {
        let settings =
            Settings { trusted_proxies: vec!["10.0.0.0/8".parse().unwrap()], ..Settings::default() };
        for (peer, lists, client) in [
            ("192.0.2.1", &["192.0.2.2"][..], "192.0.2.1"),
            ("10.0.0.1", &[], "10.0.0.1"),
            ("10.0.0.1", &["192.0.2.9, 192.0.2.2"], "192.0.2.2"),
            ("10.0.0.1", &["192.0.2.9", "192.0.2.2:4711 ,10.0.0.2"], "192.0.2.2"),
            ("10.0.0.1", &["é, [2001:db8::1]:80"], "2001:db8::1"),
            ("10.0.0.1", &["192.0.2.9, unknown"], "10.0.0.1"),
        ] {
            let header = |list: &&str| (FORWARDED_FOR.parse().unwrap(), list.as_bytes().try_into().unwrap());
            let found = client_address(&settings, peer.parse().unwrap(), &lists.iter().map(header).collect());
            assert_eq!(found.to_string(), client, "{peer} {lists:?}");
        }
    }
}
