//! NATS as the bus. Nothing here ever quotes the URL.

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use async_nats::connection::State;
use async_nats::{Client, ConnectOptions, Event, ServerAddr};
use async_trait::async_trait;
use futures_util::StreamExt;
use percent_encoding::percent_decode_str;
use url::Url;
use uuid::Uuid;

use super::{Bus, Subscription};
use crate::ids::NodeId;

/// NATS's own default. The largest message sent is under this.
const LEAST_PAYLOAD_BYTES: usize = 1 << 20;
const RETRY_EVERY: Duration = Duration::from_millis(200);
const PING_EVERY: Duration = Duration::from_secs(1);

pub(crate) struct NatsBus {
    client: Client,
    /// Keeps apart the nodes of two databases that share a NATS.
    cluster_id: Uuid,
}

impl NatsBus {
    /// `urls` are separated by commas. Credentials come from the last that has any.
    pub(crate) async fn connect(urls: &str, cluster_id: Uuid, node: NodeId) -> Result<(Self, Subscription)> {
        let shape = "--nats takes a URL such as nats://USER:PASSWORD@HOST:4222, or tls://TOKEN@HOST";
        let (mut options, mut servers) = (ConnectOptions::new(), Vec::new());
        for url in urls.split(',') {
            let mut url = Url::parse(url.trim()).map_err(|why| anyhow!("{shape} ({why})"))?;
            ensure!(matches!(url.scheme(), "nats" | "tls") && url.has_host() && url.query().is_none(), shape);
            let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
            options = match (url.username(), url.password()) {
                ("", None) => options,
                (token, None) => options.token(decoded(token)),
                (user, Some(password)) => options.user_and_password(decoded(user), decoded(password)),
            };
            let _ = url.set_username("").and(url.set_password(None));
            servers.push(ServerAddr::from_url(url)?);
        }
        let place = format!("NATS at {}:{}", servers[0].host(), servers[0].port());
        let options = options
            .name(format!("cardroom {node}"))
            .ping_interval(PING_EVERY)
            .reconnect_delay_callback(|attempts| if attempts <= 1 { Duration::ZERO } else { RETRY_EVERY })
            .event_callback(async |event| match event {
                Event::Connected => tracing::info!("connected to NATS"),
                Event::Disconnected => {
                    tracing::error!("NATS is out of reach, and so are the other nodes' tables")
                }
                Event::ServerError(error) => tracing::warn!(%error, "NATS has refused something"),
                _ => {}
            });
        let client = options.connect(servers).await.map_err(|why| anyhow!("cannot reach {place}: {why}"))?;
        ensure!(
            client.server_info().max_payload >= LEAST_PAYLOAD_BYTES,
            "{place} needs a max_payload of at least 1MB"
        );
        let bus = Self { client, cluster_id };
        let subscription = bus.client.subscribe(bus.subject(node)).await?;
        Ok((bus, subscription.map(|message| message.payload.into()).boxed()))
    }

    fn subject(&self, node: NodeId) -> String {
        format!("cardroom.{}.{node}", self.cluster_id.simple())
    }
}

#[async_trait]
impl Bus for NatsBus {
    fn is_connected(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    /// While NATS is away the library would keep the packet, to arrive long after it was given up on.
    async fn publish(&self, to: NodeId, packet: String) {
        if self.is_connected()
            && let Err(error) = self.client.publish(self.subject(to), packet.into()).await
        {
            tracing::warn!(%error, "a message to another node was not sent");
        }
    }
}
