//! `cardroom admin`.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use axum::http::header::AUTHORIZATION;
use cardroom_protocol::{Refusal, TournamentPhase};
use futures_util::{SinkExt, StreamExt};
use humantime::format_duration;
use tokio::time::timeout;
use tokio_tungstenite::connect_async_with_config;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::{address, say_json};
use crate::client::{ServerUrl, connect_error};
use crate::clock::system_time;
use crate::club::{ClubInspection, Member, TournamentProgress};
use crate::limits::Sanction;
use crate::services::BackupReport;
use crate::services::admin::{AdminSecret, ORDER_WITHIN, Order, Outcome, Report, Status};
use crate::table::{Inspection, Person};
use crate::text::columns;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    order: Order,
    /// The server [default: the one on this machine, by CARDROOM_LISTEN, PORT or CARDROOM_DOMAIN]
    #[arg(long, global = true, env = "CARDROOM_URL", value_name = "URL")]
    url: Option<ServerUrl>,
    /// The secret that the server was started with. Other users of this machine can see a flag, so prefer the variable
    #[arg(long, global = true, env = "CARDROOM_ADMIN_SECRET", hide_env_values = true, value_name = "SECRET")]
    admin_secret: Option<String>,
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
}

#[tokio::main(flavor = "current_thread")]
pub(super) async fn run(args: Args) -> Result<()> {
    let unset = "set CARDROOM_ADMIN_SECRET to the secret that the server was started with";
    let secret = args.admin_secret.context(unset)?;
    let server = match args.url {
        Some(url) => url.server,
        None => format!("ws://{}", address::of_local_server(None)?),
    };
    let outcome = timeout(ORDER_WITHIN, give(&server, &secret.parse()?, &args.order)).await;
    let outcome = outcome.with_context(|| format!("{server} does not answer"))??;
    if args.json {
        return say_json(&outcome);
    }
    let lines = match outcome.report {
        Report::Tables(tables) => listing(["TABLE", "PRESET", "KIND", "SEATED", "CONNECTED"], &tables, table),
        Report::Clubs(clubs) => {
            listing(["CLUB", "NAME", "KIND", "MEMBERS", "PRESENT", "TOURNAMENT"], &clubs, club)
        }
        Report::Players(people) => players(&people, &outcome.members),
        Report::Bans(all) => listing(["KIND", "WHO", "NAME", "LASTS"], &all, sanction),
        Report::Done(what) => vec![what],
        Report::Status(it) => status(&it),
        Report::Backups(it) => backups(&it),
        Report::Export(it) => vec![format!("{it:#}")],
    };
    lines.iter().for_each(|line| say!("{line}"));
    outcome.warnings.iter().for_each(|warning| eprintln!("{warning}"));
    Ok(())
}

async fn give(server: &str, secret: &AdminSecret, order: &Order) -> Result<Outcome> {
    let mut request = format!("{server}/admin").into_client_request()?;
    request.headers_mut().insert(AUTHORIZATION, format!("Bearer {}", secret.as_str()).parse()?);
    // An export comes as one message.
    let config = WebSocketConfig::default().max_message_size(None).max_frame_size(None);
    let (mut socket, _) = connect_async_with_config(request, Some(config), false)
        .await
        .map_err(|error| explain(server, error))?;
    socket.send(Message::text(serde_json::to_string(order)?)).await?;
    let Some(Ok(Message::Text(answer))) = socket.next().await else {
        bail!("{server} hung up, so that may or may not have been done")
    };
    Ok(serde_json::from_str::<Result<_, Refusal>>(&answer).context("cannot read the server's answer")??)
}

/// By the status, since the body may not have come with the head.
fn explain(server: &str, error: Error) -> anyhow::Error {
    let Error::Http(response) = &error else {
        return anyhow!("cannot reach a cardroom at {server}: {}", connect_error::explain(server, &error));
    };
    match response.status().as_u16() {
        308 => anyhow!("{server} speaks HTTPS. Give its https:// address as --url"),
        401 => anyhow!("that is not the admin secret of {server}"),
        404 => anyhow!("{server} takes no orders. Start it with CARDROOM_ADMIN_SECRET set"),
        429 => {
            let wait = response.headers().get("retry-after").and_then(|seconds| seconds.to_str().ok());
            let wait = wait.unwrap_or("10");
            anyhow!("too many wrong secrets or connections from this address. Try again in {wait} s")
        }
        _ => anyhow!("{server} answered {}", response.status()),
    }
}

fn listing<T, const N: usize>(heading: [&str; N], items: &[T], row: fn(&T) -> [String; N]) -> Vec<String> {
    if items.is_empty() {
        return vec!["There are none.".into()];
    }
    columns([heading.map(String::from)].into_iter().chain(items.iter().map(row)))
}

fn status(it: &Status) -> Vec<String> {
    let uptime = format_duration(Duration::from_secs((it.now_ms - it.started_at_ms) / 1000));
    let moves = it.samples.last().zip(it.samples.first()).map_or(0, |(last, first)| last.moves - first.moves);
    columns(
        [
            ["health", it.fault.as_deref().unwrap_or("ok")],
            ["version", &it.version],
            ["up for", &uptime.to_string()],
            ["connections", &it.connections.to_string()],
            ["tables in use", &it.tables.to_string()],
            ["clubs in use", &it.clubs.to_string()],
            ["recent moves", &moves.to_string()],
        ]
        .map(|row| row.map(String::from)),
    )
}

fn backups(BackupReport { folder, every_seconds, keep, failure, copies }: &BackupReport) -> Vec<String> {
    let schedule = match keep {
        0 => format!("No backups are scheduled. The folder is {folder}."),
        _ => format!(
            "A backup is taken every {}, and {keep} are kept, in {folder}.",
            format_duration(Duration::from_secs(*every_seconds))
        ),
    };
    let failure = failure.as_ref().map(|why| format!("The last one failed: {why}."));
    let copies = listing(["FILE", "BYTES"], copies, |copy| [copy.name.clone(), copy.bytes.to_string()]);
    [schedule].into_iter().chain(failure).chain(copies).collect()
}

fn players(people: &[Person], members: &[Member]) -> Vec<String> {
    let at_tables = listing(["TABLE", "SEAT", "NAME", "PLAYER", "ADDRESS"], people, person);
    let in_clubs = listing(["CLUB", "ROLE", "NAME", "PLAYER", "ADDRESS"], members, member);
    match (people, members) {
        (_, []) => at_tables,
        ([], _) => in_clubs,
        _ => [at_tables, vec![String::new()], in_clubs].concat(),
    }
}

fn club(it: &ClubInspection) -> [String; 6] {
    let kinds = [(it.closed, "closed"), (it.locked, "locked")];
    let kind = kinds.iter().find(|(is, _)| *is).map_or("open", |(_, kind)| kind);
    let [members, present] = [it.member_count, it.present_count].map(|count| count.to_string());
    let tournament = it.tournament.as_ref().map_or("none".into(), tournament);
    [it.club.to_string(), it.name.to_string(), kind.into(), members, present, tournament]
}

fn tournament(
    &TournamentProgress { phase, stage, stages, paused, cancelled }: &TournamentProgress,
) -> String {
    let paused = if paused { ", paused" } else { "" };
    match phase {
        TournamentPhase::Open => "not started".into(),
        TournamentPhase::Playing => format!("playing {stage}/{stages}{paused}"),
        TournamentPhase::Break => format!("break after {stage}/{stages}{paused}"),
        TournamentPhase::Over if cancelled => "cancelled".into(),
        TournamentPhase::Over => "over".into(),
    }
}

fn member(Member { club, row, address }: &Member) -> [String; 5] {
    let role = format!("{}{}", row.role, if row.present { "" } else { ", away" });
    let address = address.map_or(String::new(), |address| address.to_string());
    [club.to_string(), role, row.name.to_string(), row.player.to_string(), address]
}

fn table(Inspection { listing, private, closed, connections, .. }: &Inspection) -> [String; 5] {
    let kinds = [(*closed, "closed"), (listing.standing, "standing"), (*private, "private")];
    let kind = kinds.iter().find(|(is, _)| *is).map_or("public", |(_, kind)| kind);
    let seated = format!("{}/{}", listing.players, listing.seats);
    [listing.table.to_string(), listing.preset.clone(), kind.into(), seated, connections.to_string()]
}

fn person(Person { table, player, name, seat, connected, address }: &Person) -> [String; 5] {
    let seat =
        seat.map_or("watching".into(), |seat| format!("{seat}{}", if *connected { "" } else { ", away" }));
    let address = address.map_or(String::new(), |address| address.to_string());
    [table.to_string(), seat, name.to_string(), player.to_string(), address]
}

fn sanction(it: &Sanction) -> [String; 4] {
    let lasts = it.until.map_or("until lifted".into(), |_| it.term(system_time()).trim().into());
    [it.penalty.as_str().into(), it.target.to_string(), it.name.clone().unwrap_or_default(), lasts]
}
