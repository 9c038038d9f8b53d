//! `cardroom serve`.

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::builder::FalseyValueParser;
use tokio::net::TcpListener;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

use super::data::DataFolder;
use super::say;
use crate::cluster::{NodeId, Peers};
use crate::hall::{Hall, Settings};
use crate::store::{PostgresStore, SqliteStore, Store};
use crate::{lobby, server};

pub(super) const DEFAULT_ADDRESS: &str = "127.0.0.1:7076";

#[derive(clap::Args)]
#[group(id = "serve")]
pub(super) struct Args {
    /// Where to listen. Port 0 picks a free one; 0.0.0.0:7076 lets other machines in
    #[arg(long, env = "CARDROOM_LISTEN", value_name = "HOST:PORT", default_value = DEFAULT_ADDRESS)]
    listen: String,
    #[command(flatten)]
    data: DataFolder,
    /// Keep everything in PostgreSQL, and not in the data folder
    #[arg(long, env = "CARDROOM_DATABASE", hide_env_values = true, value_name = "postgres://…")]
    database: Option<String>,
    /// Be one of several nodes on that database, which reach each other through NATS
    #[arg(
        long,
        env = "CARDROOM_NATS",
        hide_env_values = true,
        value_name = "nats://…",
        requires = "database"
    )]
    nats: Option<String>,
    /// What the standing table MAIN plays
    #[arg(long, env = "CARDROOM_TABLE", value_name = "PRESET", default_value = lobby::DEFAULT_PRESET, value_parser = preset)]
    table: String,
    /// The address that invites give, such as https://cards.example.org
    #[arg(long, env = "CARDROOM_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    public_url: Option<String>,
    /// Lift every per-client limit, for benchmarks
    #[arg(long, env = "CARDROOM_NO_RATE_LIMITS", value_parser = FalseyValueParser::new())]
    no_rate_limits: bool,
}

pub(super) fn preset(name: &str) -> Result<String, cardroom_protocol::Refusal> {
    Ok(cardroom_games::preset(name)?.preset)
}

fn public_url(url: &str) -> Result<String, &'static str> {
    let url = url.trim().trim_end_matches('/');
    let uri = url.parse::<axum::http::Uri>().ok();
    let is_web =
        uri.is_some_and(|uri| matches!(uri.scheme_str(), Some("http" | "https")) && uri.query().is_none());
    if is_web { Ok(url.into()) } else { Err("give a web address that starts with http:// or https://") }
}

pub(super) fn run(args: Args) -> Result<()> {
    let filter =
        EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).with_env_var("CARDROOM_LOG");
    // These log what they send, which has passwords, seeds and hidden cards in it.
    let silenced = ["sqlx=off", "async_nats=off", "tungstenite=off"]
        .map(|library| library.parse().expect("a directive"));
    let filter = silenced.into_iter().fold(filter.from_env_lossy(), EnvFilter::add_directive);
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(io::stderr);
    // A log that cannot be written must not take the server with it.
    logs.with_ansi(io::stderr().is_terminal()).with_target(false).log_internal_errors(false).init();

    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(serve(args));
    // A read stuck on a stalled disk must not hold up the exit.
    runtime.shutdown_background();
    outcome
}

async fn serve(args: Args) -> Result<()> {
    let stop = stop_signal()?;
    let (hall, kept_in) = open(&args).await?;
    let listening = async {
        let listener = TcpListener::bind(&args.listen).await;
        let listener = listener.with_context(|| {
            format!("cannot listen on {} (--listen takes another HOST:PORT)", args.listen)
        })?;
        for (code, preset) in [(lobby::MAIN, args.table.as_str()), ("CASINO", "casino")] {
            lobby::open_standing(&*hall.store, code, preset).await?;
        }
        announce(listener.local_addr()?, args.public_url.as_deref());
        say(format_args!("  Tables and banks are kept in {kept_in}"));
        Ok(server::run(listener, hall.clone(), stop).await?)
    };
    let outcome = listening.await;
    if outcome.is_err() {
        server::stop(&hall).await;
    }
    outcome
}

/// The server, and where its store is.
async fn open(args: &Args) -> Result<(Arc<Hall>, String)> {
    let settings = Settings { public_url: args.public_url.clone(), rate_limits: !args.no_rate_limits };
    let Some(database) = &args.database else {
        let folder = args.data.path()?;
        return Ok((
            Hall::new(Arc::new(SqliteStore::open(&folder)?), settings),
            folder.display().to_string(),
        ));
    };
    let node = NodeId::random();
    let store = Arc::new(PostgresStore::open(database, node, args.nats.is_some()).await?);
    let joined = match &args.nats {
        Some(nats) => Peers::join(nats, store.cluster_id, node, store.membership()).await.map(Some),
        None => Ok(None),
    };
    if joined.is_err() {
        store.close().await;
    }
    let (peers, inbound) = joined?.unzip();
    let hall = Hall::of_node(node, peers, store, settings);
    if let Some(inbound) = inbound {
        tokio::spawn(inbound.run(hall.clone()));
    }
    Ok((hall, format!("PostgreSQL, where this is node {node}")))
}

fn announce(address: SocketAddr, public_url: Option<&str>) {
    let is_this_machine = address.ip().is_unspecified() || address.ip() == std::net::Ipv4Addr::LOCALHOST;
    let local = if is_this_machine {
        format!("http://localhost:{}", address.port())
    } else {
        format!("http://{address}")
    };
    let web = public_url.unwrap_or(&local);
    say(format_args!("listening on http://{address}"));
    say(format_args!("  Play in a browser:   {web}"));
    say(format_args!(
        "  Play in a terminal:  cardroom play {0}, or websocat {0}",
        web.replacen("http", "ws", 1)
    ));
    if address.ip().is_loopback() && public_url.is_none() {
        say(format_args!(
            "  Only this machine can connect. To let friends in: --listen 0.0.0.0:{}",
            address.port()
        ));
    }
}

/// Listens from the moment it is called, so that a signal during start-up is not missed.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    // Once it has a handler, a write past the file size limit fails like one to a full disk, and kills nothing.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
