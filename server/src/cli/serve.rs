//! `cardroom serve`.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use cardroom_protocol::ascii_form;
use clap::builder::FalseyValueParser;
use ipnet::IpNet;

use url::Url;

use super::data_folder::DataFolder;
use super::{address, https, logs};
use crate::app::{App, Environment, Settings};
use crate::clock::{Clock, system_time};
use crate::cluster::{Cluster, NatsBus};
use crate::config::{BackupSchedule, Config, MAIN, StandingTable};
use crate::http::Proxies;
use crate::ids::NodeId;
use crate::limits::parse_network;
use crate::random::{Random, system_entropy};
use crate::store::{BackupFolder, Health, PostgresStore, SqliteStore};

#[derive(clap::Args)]
#[group(id = "serve")]
pub(super) struct Args {
    /// Where to listen. Port 0 picks a free one; 0.0.0.0:7076 lets other machines in [default: 0.0.0.0:$PORT if PORT is set, port 443 with --domain, or else 127.0.0.1:7076]
    #[arg(long, env = "CARDROOM_LISTEN", value_name = "HOST:PORT")]
    listen: Option<String>,
    #[command(flatten)]
    https: https::Args,
    /// Let in only those who know it. Other users of this machine can see a flag, so prefer the variable
    #[arg(
        long,
        env = "CARDROOM_PASSWORD",
        hide_env_values = true,
        value_name = "TEXT",
        allow_hyphen_values = true
    )]
    password: Option<String>,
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
    /// A TOML file of limits, standing tables, retention and backups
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
    /// Turn on `cardroom admin` and the page /admin. Other users of this machine can see a flag, so prefer the variable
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
    let Config { limits, retention, backups, mut tables } = Config::read(args.config.as_deref())?;
    tables.extend(
        args.table.as_deref().map(|preset| (MAIN.parse().expect("a code"), StandingTable::of(preset))),
    );
    // A script may give the flag a variable that is not set.
    let admin_secret = args.admin_secret.as_deref().filter(|secret| !secret.is_empty());
    let listen = address::to_listen_on(args.listen.as_deref(), args.https.domain.is_some())?;
    let folder = args
        .database
        .is_none()
        .then(|| args.data.path())
        .transpose()?
        .map(|data| BackupFolder::new(&data, &backups));
    let settings = Settings {
        proxies: Proxies {
            trusted: args.trusted_proxy.clone(),
            public_url: args.public_url.clone(),
            ..Proxies::default()
        },
        password: args.password.as_deref().map(str::parse).transpose()?,
        backups: folder.clone().map(|folder| (folder, backups.clone())),
        allowed_origins: args.allow_origin.clone(),
        admin_secret: admin_secret.map(str::parse).transpose()?,
        limits,
        rate_limits: !args.no_rate_limits,
        retention,
    };
    let ((environment, kept_in), most_wanted) =
        (open(&args, folder.as_ref()).await?, settings.limits.connections);
    let app = App::new(environment, settings);
    let serving = async {
        let listener = address::bind(&listen, "--listen").await?;
        let address = listener.local_addr()?;
        // Now, and not on the night when it is first needed. The usual one is in a folder that has just been used.
        if let Some(folder) =
            folder.filter(|_| backups.keep > 0 && backups.folder != BackupSchedule::default().folder)
        {
            folder.create()?;
        }
        app.prepare(&tables).await?;
        let listening =
            args.https.start(&app.http, (listener, &listen), &args.data, app.runtime.clock.clone()).await?;
        announce(address, &args);
        say!("  Tables and banks are kept in {kept_in}");
        let most = app.limiter.most_websockets;
        if most < most_wanted {
            say!("  The limit on open files leaves room for {most} connections");
        }
        tokio::select! {
         never = listening => match never {},
         never = app.run_background_work() => match never {},
        }
    };
    // A first certificate can take a minute, and a signal must not wait for it.
    let outcome = tokio::select! {
     biased;
     failure = serving => failure,
     () = stop => {
      tracing::info!("stopping");
      Ok(())
     }
    };
    app.stop().await;
    outcome
}

/// Also says where the store is.
async fn open(args: &Args, sqlite: Option<&BackupFolder>) -> Result<(Environment, String)> {
    let (clock, random) = (Clock::new(system_time), Random::new(system_entropy));
    if let Some(backups) = sqlite {
        let store = Arc::new(SqliteStore::open_beside(backups)?);
        return Ok((Environment { clock, random, store, cluster: None }, backups.data.display().to_string()));
    }
    let database = args.database.as_deref().expect("the store is in one or the other");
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

fn announce(address: SocketAddr, args: &Args) {
    let (ip, port, scheme) =
        (address.ip(), address.port(), if args.https.is_on() { "https" } else { "http" });
    let local = match &args.https.domain {
        // A port that was not asked for by --listen may be mapped to any other.
        Some(domain) if port == 443 || args.listen.is_none() => format!("https://{domain}"),
        Some(domain) => format!("https://{domain}:{port}"),
        None if ip.is_unspecified() || ip == std::net::Ipv4Addr::LOCALHOST => {
            format!("{scheme}://localhost:{port}")
        }
        None => format!("{scheme}://{address}"),
    };
    let web = args.public_url.as_ref().unwrap_or(&local);
    say!("listening on {scheme}://{address}");
    say!("  Play in a browser:   {web}");
    say!("  Play in a terminal:  cardroom play {0}, or websocat {0}", web.replacen("http", "ws", 1));
    if args.admin_secret.as_ref().is_some_and(|secret| !secret.is_empty()) {
        say!("  Operate it:          {web}/admin");
    }
    if args.password.is_some() {
        say!("  Only those who know the password can play");
    }
    if ip.is_loopback() && args.public_url.is_none() {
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
