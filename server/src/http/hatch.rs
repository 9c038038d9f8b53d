//! A way into a server from its own process, with no port open.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use tokio::io::{DuplexStream, duplex};

use crate::hall::Hall;

const BUFFER_BYTES: usize = 4096;

pub(crate) struct Hatch {
    routes: Router,
    handshake: Duration,
}

impl Hatch {
    pub(crate) fn to(hall: Arc<Hall>) -> Self {
        Self { handshake: hall.settings.limits.handshake, routes: super::routes(hall) }
    }

    /// A connection that speaks HTTP.
    pub(crate) fn connect(&self) -> DuplexStream {
        self.connect_from(Ipv4Addr::LOCALHOST.into())
    }

    pub(crate) fn connect_from(&self, address: IpAddr) -> DuplexStream {
        let (near, far) = duplex(BUFFER_BYTES);
        tokio::spawn(super::listener::speak(far, address, self.routes.clone(), self.handshake));
        near
    }
}
