//! `cardroom serve`.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use cardroom_protocol::ascii_form;
use clap::builder::FalseyValueParser;
use ipnet::IpNet;
use tokio::net::{TcpListener, TcpSocket, lookup_host};
use url::Url;

use super::data_folder::DataFolder;
use super::logs;
use crate::app::{App, Environment, Settings};
use crate::clock::{Clock, system_time};
use crate::cluster::{Cluster, NatsBus};
use crate::config::{Config, MAIN, StandingTable};
use crate::http::Proxies;
use crate::ids::NodeId;
use crate::limits::parse_network;
use crate::random::{Random, system_entropy};
use crate::store::{Health, PostgresStore, SqliteStore};

pub(super) const DEFAULT_ADDRESS: &str = "127.0.0.1:7076";
/// After a restart, everyone comes back at once.
const BACKLOG: u32 = 4096;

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
    /// A TOML file of limits, standing tables and retention
    #[arg(long, env = "CARDROOM_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    /// What the standing table MAIN plays, whatever the config says [default: shark]
    #[arg(long, env = "CARDROOM_TABLE", value_name = "PRESET", value_parser = preset)]
    table: Option<String>,
    /// The address that invites give, such as https://cards.example.org
    #[arg(long, env = "CARDROOM_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    public_url: Option<String>,
    /// A reverse proxy whose X-Forwarded headers are believed: an address, or a range such as 10.0.0.0/8. Repeatable
    #[arg(long, env = "CARDROOM_TRUSTED_PROXY", value_name = "ADDRESS", value_delimiter = ',', value_parser = proxy)]
    trusted_proxy: Vec<IpNet>,
    /// Another site whose pages may connect, such as https://example.org, or * for any. Repeatable
    #[arg(long, env = "CARDROOM_ALLOW_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    allow_origin: Vec<String>,
    /// Turn on `cardroom admin`. Other users of this machine can see a flag, so prefer the variable
    #[arg(long, env = "CARDROOM_ADMIN_SECRET", hide_env_values = true, value_name = "SECRET")]
    admin_secret: Option<String>,
    /// How the log on standard error is written. CARDROOM_LOG=debug adds what each player does
    #[arg(long, env = "CARDROOM_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: logs::Format,
    /// Lift every limit on one connection or one address, for benchmarks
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

fn proxy(text: &str) -> Result<IpNet, &'static str> {
    parse_network(&ascii_form(text), IpNet::from)
        .ok_or("give an address such as 127.0.0.1, or a range such as 10.0.0.0/8")
}

/// As a browser sends it. A page that was opened from a file sends `null`.
fn origin(text: &str) -> Result<String, &'static str> {
    let site = Url::parse(text.trim()).ok().filter(|url| url.has_host());
    let site = site.map(|url| url[..url::Position::AfterPort].to_ascii_lowercase());
    let word = Some(text.trim()).filter(|word| matches!(*word, "*" | "null")).map(String::from);
    site.or(word).ok_or("give a site such as https://example.org, or * for any")
}

pub(super) fn run(args: Args) -> Result<()> {
    let _log = logs::start(args.log_format);
    let runtime = tokio::runtime::Runtime::new()?;
    // As a task, it runs beside those that it starts, and not on a thread that must wake them.
    let outcome = runtime.block_on(runtime.spawn(serve(args)))?;
    // A read stuck on a stalled disk must not hold up the exit.
    runtime.shutdown_background();
    outcome
}

async fn serve(args: Args) -> Result<()> {
    let stop = stop_signal()?;
    let Config { limits, retention, mut tables } = Config::read(args.config.as_deref())?;
    tables.extend(
        args.table.as_deref().map(|preset| (MAIN.parse().expect("a code"), StandingTable::of(preset))),
    );
    // A script may give the flag a variable that is not set.
    let admin_secret = args.admin_secret.as_deref().filter(|secret| !secret.is_empty());
    let settings = Settings {
        proxies: Proxies { trusted: args.trusted_proxy.clone(), public_url: args.public_url.clone() },
        allowed_origins: args.allow_origin.clone(),
        admin_secret: admin_secret.map(str::parse).transpose()?,
        limits,
        rate_limits: !args.no_rate_limits,
        retention,
    };
    let ((environment, kept_in), most_wanted) = (open(&args).await?, settings.limits.connections);
    let app = App::new(environment, settings);
    let serving = async {
        let unusable = || format!("cannot listen on {} (--listen takes another HOST:PORT)", args.listen);
        let listener = bind(&args.listen).await.with_context(unusable)?;
        app.prepare(&tables).await?;
        announce(listener.local_addr()?, args.public_url.as_deref());
        say!("  Tables and banks are kept in {kept_in}");
        let most = app.limiter.most_websockets;
        if most < most_wanted {
            say!("  The limit on open files leaves room for {most} connections");
        }
        tokio::select! {
            never = app.http.listen(listener) => match never {},
            never = app.run_background_work() => match never {},
            () = stop => tracing::info!("stopping"),
        }
        Ok(())
    };
    let outcome = serving.await;
    app.stop().await;
    outcome
}

async fn bind(listen: &str) -> io::Result<TcpListener> {
    let bind = |address: SocketAddr| {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    let none = Err(io::ErrorKind::AddrNotAvailable.into());
    lookup_host(ascii_form(listen)).await?.fold(none, |bound, address| bound.or_else(|_| bind(address)))
}

/// Also says where the store is.
async fn open(args: &Args) -> Result<(Environment, String)> {
    let (clock, random) = (Clock::new(system_time), Random::new(system_entropy));
    let Some(database) = &args.database else {
        let folder = args.data.path()?;
        let store = Arc::new(SqliteStore::open(&folder)?);
        return Ok((Environment { clock, random, store, cluster: None }, folder.display().to_string()));
    };
    let node = NodeId::new(&random);
    let store = Arc::new(PostgresStore::open(database, node, args.nats.is_some()).await?);
    let mut cluster = None;
    if let Some(nats) = &args.nats {
        let bus = NatsBus::connect(nats, store.cluster_id, node).await;
        if bus.is_err() {
            store.close().await;
        }
        cluster = Some(Cluster::join(store.lease.clone(), bus?));
    }
    Ok((Environment { clock, random, store, cluster }, format!("PostgreSQL, where this is node {node}")))
}

fn announce(address: SocketAddr, public_url: Option<&str>) {
    let (ip, port) = (address.ip(), address.port());
    let is_this_machine = ip.is_unspecified() || ip == std::net::Ipv4Addr::LOCALHOST;
    let local =
        if is_this_machine { format!("http://localhost:{port}") } else { format!("http://{address}") };
    let web = public_url.unwrap_or(&local);
    say!("listening on http://{address}");
    say!("  Play in a browser:   {web}");
    say!("  Play in a terminal:  cardroom play {0}, or websocat {0}", web.replacen("http", "ws", 1));
    if ip.is_loopback() && public_url.is_none() {
        say!("  Only this machine can connect. To let friends in: --listen 0.0.0.0:{port}");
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
