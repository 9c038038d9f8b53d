//! Who sent a request, and to where. Only a trusted proxy is believed about either.

use std::collections::BTreeSet;
use std::net::{IpAddr, SocketAddr};
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use cardroom_protocol::{Refusal, quoted};
use ipnet::IpNet;
use parking_lot::Mutex;
use url::Url;

use crate::connection::Caller;
use crate::limits::Limiter;
use crate::websocket::{BadHandshake, Upgrade};

const FORWARDED_FOR: &str = "x-forwarded-for";
const FORWARDING_HEADERS: [&str; 5] =
    [FORWARDED_FOR, "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "forwarded"];
/// Any client can send those, or any Origin, and must not fill the log.
const MOST_WARNINGS: usize = 100;
/// It goes into frames, which have a size limit.
const LONGEST_BASE_URL_BYTES: usize = 250;

/// A request for a path that may be a WebSocket.
pub(super) struct Call {
    pub caller: Caller,
    pub headers: HeaderMap,
    pub upgrade: Option<Upgrade>,
}

impl<S: Sync> FromRequestParts<S> for Call {
    type Rejection = BadHandshake;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, BadHandshake> {
        let caller = request.extensions.remove().expect("the server notes each request's caller");
        Ok(Self { caller, upgrade: Upgrade::of(request)?, headers: std::mem::take(&mut request.headers) })
    }
}

#[derive(Default)]
pub(crate) struct Proxies {
    pub trusted: Vec<IpNet>,
    /// Where invites point, without a trailing slash. Otherwise they use the address that the client came by.
    pub public_url: Option<String>,
    /// Peers that forward, and are not trusted.
    pub warned_of: Mutex<BTreeSet<IpAddr>>,
}

impl Proxies {
    pub(super) fn trusts(&self, address: IpAddr) -> bool {
        self.trusted.iter().any(|proxies| proxies.contains(&address))
    }

    /// `peer` is the other end of the socket.
    pub(super) fn caller(
        &self,
        limiter: &Limiter,
        peer: IpAddr,
        is_tls: bool,
        headers: &HeaderMap,
    ) -> Caller {
        if !self.trusts(peer) && FORWARDING_HEADERS.iter().any(|&name| headers.contains_key(name)) {
            self.warn_of(peer);
        }
        let address = self.client_address(peer, headers);
        let base_url =
            self.public_url.clone().unwrap_or_else(|| url_used(self.trusts(peer), is_tls, headers));
        Caller { address, limiter: limiter.for_address(address), base_url }
    }

    fn warn_of(&self, peer: IpAddr) {
        let mut warned = self.warned_of.lock();
        if warned.len() < MOST_WARNINGS && warned.insert(peer) {
            let why = "Until --trusted-proxy names it, its clients share one address's limits, and its X-Forwarded headers are ignored";
            tracing::warn!(%peer, "this looks like a proxy. {why}");
        }
    }

    /// Each proxy adds its own client at the end, so anything before the last untrusted address may be made up.
    fn client_address(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lists = headers.get_all(FORWARDED_FOR).iter().rev();
        let mut hops =
            lists.flat_map(|list| list.as_bytes().rsplit(|&byte| byte == b',')).map_while(parse_hop);
        let mut address = peer;
        while self.trusts(address)
            && let Some(before) = hops.next()
        {
            address = before;
        }
        address
    }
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

fn url_used(is_from_proxy: bool, is_tls: bool, headers: &HeaderMap) -> String {
    let forwarded = |name| first_value(headers, name).filter(|_| is_from_proxy);
    let is_secure = is_tls || matches!(forwarded("x-forwarded-proto"), Some("https" | "wss"));
    let host = forwarded("x-forwarded-host").or(first_value(headers, "host")).unwrap_or_default();
    let prefix = forwarded("x-forwarded-prefix").filter(|prefix| prefix.starts_with('/')).unwrap_or_default();
    let url = Url::parse(&format!("{}://{host}{prefix}", if is_secure { "https" } else { "http" })).ok();
    let url = url.filter(|url| url.as_str().len() <= LONGEST_BASE_URL_BYTES);
    url.as_ref().map_or("http://localhost", |url| url.as_str().trim_end_matches('/')).into()
}

/// Keeps other sites' pages from opening sockets through their visitors' browsers. Only a browser sends an Origin.
pub(super) fn check_origin(
    caller: &Caller,
    allowed_origins: &[String],
    headers: &HeaderMap,
) -> Result<(), Refusal> {
    let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
    let origin = String::from_utf8_lossy(origin.as_bytes()).to_ascii_lowercase();
    // A proxy that ends TLS may not say so, so the scheme is not compared.
    let is_own = |url: &str| authority(url).is_some_and(|own| authority(&origin) == Some(own));
    let is_listed = allowed_origins.iter().any(|allowed| allowed == "*" || *allowed == origin);
    if is_listed || is_own(&caller.base_url.to_ascii_lowercase()) || is_own(&url_used(false, false, headers))
    {
        return Ok(());
    }
    static WARNINGS: AtomicUsize = AtomicUsize::new(0);
    if WARNINGS.fetch_add(1, Ordering::Relaxed) < MOST_WARNINGS {
        let (origin, own) = (quoted(&origin), &caller.base_url);
        let why = "If it is this server's own, have the proxy pass Host on, and name it in --trusted-proxy";
        tracing::warn!(origin, own, address = %caller.address, "refused another site's page. {why}");
    }
    let why = "Pages from there may not connect, unless the server is started with --allow-origin.";
    Err(Refusal::not_allowed(format!("This page is from {}. {why}", quoted(&origin))))
}

/// The path of the lobby, if the request shows that a proxy has put it under one.
pub(super) fn prefixed_root(caller: &Caller, headers: &HeaderMap) -> Option<String> {
    let hosts = ["host", "x-forwarded-host"].map(|name| first_value(headers, name));
    let url = Url::parse(&caller.base_url).ok().filter(|_| hosts.contains(&authority(&caller.base_url)))?;
    let prefix = url.path().trim_matches('/');
    (!prefix.is_empty()).then(|| format!("/{prefix}/"))
}

fn authority(url: &str) -> Option<&str> {
    url.split('/').nth(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_client_is_the_last_address_that_is_not_a_trusted_proxy() {
        let proxies = Proxies { trusted: vec!["10.0.0.0/8".parse().unwrap()], ..Proxies::default() };
        for (peer, lists, client) in [
            ("192.0.2.1", &["192.0.2.2"][..], "192.0.2.1"),
            ("10.0.0.1", &[], "10.0.0.1"),
            ("10.0.0.1", &["192.0.2.9, 192.0.2.2"], "192.0.2.2"),
            ("10.0.0.1", &["192.0.2.9", "192.0.2.2:4711 ,10.0.0.2"], "192.0.2.2"),
            ("10.0.0.1", &["é, [2001:db8::1]:80"], "2001:db8::1"),
            ("10.0.0.1", &["192.0.2.9, unknown"], "10.0.0.1"),
        ] {
            let header = |list: &&str| (FORWARDED_FOR.parse().unwrap(), list.as_bytes().try_into().unwrap());
            let found = proxies.client_address(peer.parse().unwrap(), &lists.iter().map(header).collect());
            assert_eq!(found.to_string(), client, "{peer} {lists:?}");
        }
    }
}
