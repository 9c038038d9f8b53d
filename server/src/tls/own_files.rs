//! `--tls-cert` and `--tls-key`, read again whenever they change.

use std::convert::Infallible;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::time::sleep;

use super::{Certificate, Current};
use crate::clock::Clock;
use crate::tasks;

/// Their contents are compared, since renewal may swap a link, or keep a file's date.
const READ_EVERY: Duration = Duration::from_secs(1);

type Contents = [Vec<u8>; 2];

pub(crate) struct OwnFiles {
    paths: [PathBuf; 2],
    clock: Clock,
    /// None if they could not be read.
    last_read: Option<Contents>,
}

impl OwnFiles {
    pub(crate) fn new(chain: PathBuf, key: PathBuf, clock: Clock) -> Self {
        Self { paths: [chain, key], clock, last_read: None }
    }

    pub(super) fn first(&mut self) -> Result<Certificate> {
        let contents = read(&self.paths)?;
        self.last_read = Some(contents.clone());
        self.parse(&contents)
    }

    pub(super) async fn follow(mut self, current: &Current) -> Infallible {
        loop {
            sleep(READ_EVERY).await;
            let paths = self.paths.clone();
            let contents = tasks::spawn_blocking(move || read(&paths)).await.expect("reading does not panic");
            if contents.as_ref().ok() == self.last_read.as_ref() {
                continue;
            }
            self.last_read = contents.as_ref().ok().cloned();
            match contents.and_then(|contents| self.parse(&contents)) {
                Ok(certificate) => current.replace(certificate),
                Err(why) => tracing::warn!("the earlier certificate stays in use: {why:#}"),
            }
        }
    }

    fn parse(&self, [chain, key]: &Contents) -> Result<Certificate> {
        let [chain_path, key_path] = self.paths.each_ref().map(|path| path.display());
        let certificate = Certificate::from_pem(chain, key)
            .with_context(|| format!("cannot use --tls-cert {chain_path} with --tls-key {key_path}"))?;
        if certificate.valid_until < Duration::from_millis(self.clock.wall_time().0) {
            tracing::warn!("{chain_path} expired at {}, so browsers will refuse it", certificate.expiry());
        }
        Ok(certificate)
    }
}

fn read([chain, key]: &[PathBuf; 2]) -> Result<Contents> {
    let read = |flag, path: &PathBuf| {
        fs::read(path).with_context(|| format!("cannot read {flag} {}", path.display()))
    };
    Ok([read("--tls-cert", chain)?, read("--tls-key", key)?])
}
