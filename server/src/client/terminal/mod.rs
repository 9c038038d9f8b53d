//! The terminal client. It reads the same words as a socket does and tells frames in the same lines, but speaks JSON.

mod address;
mod arrival;
mod auditor;
mod choice;
mod colours;
mod completion;
mod logins;
mod screen;
mod session;
mod wire;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use address::Address;
use anyhow::{Context, Result};
use cardroom_protocol::Name;
pub(crate) use choice::Choice;
use logins::Logins;
use screen::Screen;
use session::Session;
use wire::Route;

use crate::app::{App, Environment, Settings};
use crate::clock::{Clock, system_time};
use crate::random::{Random, system_entropy};
use crate::store::SqliteStore;

pub(crate) struct Options {
    /// None to play alone.
    pub address: Option<Address>,
    pub choice: Choice,
    pub name: Option<Name>,
    /// Where tokens, and games played alone, are kept.
    pub folder: Option<PathBuf>,
}

pub(crate) async fn run(Options { address, choice, name, folder }: Options) -> Result<()> {
    let (mut screen, mut logins) = (Screen::new(), folder.as_deref().map(Logins::in_folder));
    let (table, code) =
        address.as_ref().map(|address| (address.table, address.code.clone())).unwrap_or_default();
    let start = choice.start(table, address.is_none())?;
    let scratch;
    let route = match address {
        Some(address) => Route::Far(address.server),
        None => match folder.context("this user has no home folder").and_then(|folder| own_server(&folder)) {
            Ok(route) => route,
            Err(why) => {
                screen.warn(format!("This game will not be saved: {why:#}."));
                (scratch, logins) = (tempfile::tempdir()?, None);
                own_server(scratch.path())?
            }
        },
    };
    let outcome = async { Session::begin(&route, screen, logins, name, code).await?.play(start).await }.await;
    if let Route::Own(app) = &route {
        app.stop().await;
    }
    outcome
}

fn own_server(folder: &Path) -> Result<Route> {
    let (clock, random) = (Clock::new(system_time), Random::new(system_entropy));
    let environment =
        Environment { clock, random, store: Arc::new(SqliteStore::open(folder)?), cluster: None };
    Ok(Route::Own(Box::new(App::new(environment, Settings::default()))))
}
