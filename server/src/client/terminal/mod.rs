//! The terminal client. It reads the same words as a socket does and shows frames as the same lines, but speaks JSON.

mod colours;
mod completion;
mod duplicate_check;
mod game_choice;
mod proof_check;
mod saved_logins;
mod screen;
mod session;
mod socket;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use cardroom_protocol::Name;
pub(crate) use game_choice::GameChoice;
use saved_logins::SavedLogins;
use screen::Screen;
use session::PlaySession;
use socket::Server;

use super::ServerUrl;
use crate::app::{App, Environment, Settings};
use crate::clock::{Clock, system_time};
use crate::random::{Random, system_entropy};
use crate::store::SqliteStore;

/// With no `url` the player is alone. `folder` is where tokens, and games played alone, are kept.
pub(crate) async fn run(
    url: Option<ServerUrl>,
    choice: GameChoice,
    name: Option<Name>,
    password: Option<String>,
    folder: Option<PathBuf>,
) -> Result<()> {
    let (mut screen, mut logins) = (Screen::new(), folder.as_deref().map(SavedLogins::in_folder));
    let code = url.as_ref().and_then(|url| url.code.clone());
    let start = choice.start(url.as_ref())?;
    let scratch;
    let server = match url {
        Some(url) => Ok(Server::Remote(url.server)),
        None => folder.context("this user has no home folder").and_then(|folder| start_in_process(&folder)),
    };
    let server = match server {
        Ok(server) => server,
        Err(why) => {
            screen.warn(format!("This game will not be saved: {why:#}."));
            (scratch, logins) = (tempfile::tempdir()?, None);
            start_in_process(scratch.path())?
        }
    };
    let outcome = PlaySession::run(&server, screen, logins, name, password, code, start).await;
    if let Server::InProcess(app) = &server {
        app.stop().await;
    }
    outcome
}

fn start_in_process(folder: &Path) -> Result<Server> {
    let (clock, random) = (Clock::new(system_time), Random::new(system_entropy));
    let store = Arc::new(SqliteStore::open(folder)?);
    let app = App::new(Environment { clock, random, store, cluster: None }, Settings::default());
    Ok(Server::InProcess(Box::new(app)))
}
