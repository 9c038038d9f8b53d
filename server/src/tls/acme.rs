//! `--domain`: gets and renews a certificate by ACME's http-01 challenge, and keeps it in the data folder.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use instant_acme::{
    Account, AuthorizationStatus, ChallengeType, Error, Identifier, NewAccount, NewOrder, Order, OrderStatus,
    RetryPolicy,
};
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;
use tokio::time::{sleep, timeout};

use super::{Certificate, Current};
use crate::clock::Clock;

const ACCOUNT: &str = "account.json";
const FAILURES: &str = "failures.json";
/// Let's Encrypt allows five.
const FAILURES_AN_HOUR: usize = 4;
const HOUR_MS: u64 = 60 * 60 * 1000;
const ORDER_WITHIN: Duration = Duration::from_secs(120);
const POLLING: RetryPolicy = RetryPolicy::new().timeout(Duration::from_secs(50));

const FIRST_RETRY: Duration = Duration::from_secs(5 * 60);
const LONGEST_RETRY: Duration = Duration::from_secs(4 * 60 * 60);
/// The machine may have slept, or its clock been set.
const LONGEST_BETWEEN_CHECKS: Duration = Duration::from_secs(10 * 60);

/// The answer to each open challenge, by its token.
pub(crate) type Challenges = Arc<Mutex<BTreeMap<String, String>>>;

pub(crate) struct Acme {
    pub domain: String,
    pub directory: String,
    /// For this authority alone, so that a certificate from a trial is never served for real.
    pub folder: PathBuf,
    pub challenges: Challenges,
    pub clock: Clock,
}

impl Acme {
    /// One that is stored is used even if it has expired, so that the server starts while the authority is down.
    pub(super) async fn first(&self) -> Result<Certificate> {
        if let Ok(pem) = fs::read(self.folder.join(self.file_name())) {
            match Certificate::from_pem(&pem, &pem) {
                Ok(certificate) => return Ok(certificate),
                Err(why) => tracing::warn!("the stored certificate cannot be used: {why:#}"),
            }
        }
        // Whatever restarts a server that has exited must not use up the authority's patience.
        let now = self.clock.wall_time();
        let mut failures: Vec<(u64, String)> = self.read(FAILURES).unwrap_or_default();
        failures.retain(|&(at_ms, _)| now.0.abs_diff(at_ms) < HOUR_MS);
        if let [(first_ms, _), .., (_, why)] = &failures[..]
            && failures.len() >= FAILURES_AN_HOUR
        {
            let (minutes, file) = ((first_ms + HOUR_MS - now.0).div_ceil(60_000), self.folder.join(FAILURES));
            bail!(
                "{why}. That has failed {FAILURES_AN_HOUR} times, so it is not tried for another {minutes} min, unless you delete {}",
                file.display()
            );
        }
        self.obtain().await.inspect_err(|why| {
            failures.push((now.0, format!("{why:#}")));
            let _ = self.store(FAILURES, &serde_json::json!(failures).to_string());
        })
    }

    pub(super) async fn keep_renewing(self, current: &Current) -> Infallible {
        let mut retry_after = FIRST_RETRY;
        loop {
            let Certificate { valid_from, valid_until, .. } = *current.0.read();
            let (life, now) =
                (valid_until.saturating_sub(valid_from), Duration::from_millis(self.clock.wall_time().0));
            let wait = (valid_until - life / 3).saturating_sub(now);
            if !wait.is_zero() {
                sleep(wait.min(LONGEST_BETWEEN_CHECKS)).await;
                continue;
            }
            match self.obtain().await {
                Ok(certificate) => {
                    current.replace(certificate);
                    retry_after = FIRST_RETRY;
                    // By a clock that is far ahead, the new one is due as well.
                    sleep((life / 3).min(LONGEST_RETRY)).await;
                }
                Err(why) => {
                    tracing::error!(expires = current.0.read().expiry(), "{why:#}");
                    sleep(retry_after).await;
                    retry_after = LONGEST_RETRY.min(2 * retry_after);
                }
            }
        }
    }

    fn file_name(&self) -> String {
        format!("{}.pem", self.domain)
    }

    async fn obtain(&self) -> Result<Certificate> {
        tracing::info!(domain = self.domain, "asking for a certificate");
        let ordered =
            timeout(ORDER_WITHIN, self.order()).await.unwrap_or_else(|_| Err(Error::Timeout(None).into()));
        self.challenges.lock().clear();
        let pem = ordered.map_err(|why| {
            anyhow!("cannot get a certificate for {}: {why:#}.{}", self.domain, self.advice(&why))
        })?;
        let certificate = Certificate::from_pem(pem.as_bytes(), pem.as_bytes())?;
        // Authorities give only a few a week, so one that cannot be stored is still served.
        if let Err(why) = self.store(&self.file_name(), &pem) {
            tracing::error!("the certificate will be lost at the next start: {why:#}");
        }
        Ok(certificate)
    }

    /// Returns the key and then the chain.
    async fn order(&self) -> Result<String> {
        let names = [Identifier::Dns(self.domain.clone())];
        let mut order = match self.account().await?.new_order(&NewOrder::new(&names)).await {
            Err(error) if kind_of(&error) == "accountDoesNotExist" => {
                self.new_account().await?.new_order(&NewOrder::new(&names)).await?
            }
            order => order?,
        };
        let mut authorizations = order.authorizations();
        while let Some(mut authorization) = authorizations.next().await.transpose()? {
            if authorization.status == AuthorizationStatus::Pending {
                let mut challenge = authorization
                    .challenge(ChallengeType::Http01)
                    .context("the authority offers no http-01 challenge")?;
                self.challenges
                    .lock()
                    .insert(challenge.token.clone(), challenge.key_authorization().as_str().into());
                challenge.set_ready().await?;
            }
        }
        if order.poll_ready(&POLLING).await? != OrderStatus::Ready {
            bail!(failure_of(&mut order).await);
        }
        let key = order.finalize().await?;
        Ok(key + &order.poll_certificate(&POLLING).await?)
    }

    async fn account(&self) -> Result<Account> {
        match self.read(ACCOUNT) {
            Some(credentials) => Ok(Account::builder()?.from_credentials(credentials).await?),
            None => self.new_account().await,
        }
    }

    async fn new_account(&self) -> Result<Account> {
        let new = NewAccount { contact: &[], terms_of_service_agreed: true, only_return_existing: false };
        let (account, credentials) = Account::builder()?.create(&new, self.directory.clone(), None).await?;
        self.store(ACCOUNT, &serde_json::to_string(&credentials)?).map(|()| account)
    }

    fn read<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_slice(&fs::read(self.folder.join(name)).ok()?).ok()
    }

    /// Whole or not at all, and readable by this user alone.
    fn store(&self, name: &str, text: &str) -> Result<()> {
        let write = || -> Result<()> {
            let mut draft = NamedTempFile::new_in(&self.folder)?;
            draft.write_all(text.as_bytes())?;
            draft.as_file().sync_all()?;
            Ok(draft.persist(self.folder.join(name)).map(drop)?)
        };
        write().with_context(|| format!("cannot write {name} in {}", self.folder.display()))
    }

    fn advice(&self, why: &anyhow::Error) -> String {
        let Self { domain, directory, .. } = self;
        match why.downcast_ref::<Error>().map(|error| (error, kind_of(error))) {
            None => String::new(),
            Some((_, "rateLimited")) => {
                " Wait as long as it says, and keep the data folder between starts".into()
            }
            Some((_, "caa")) => format!(" Check that the CAA records of {domain} allow this authority"),
            Some((_, "rejectedIdentifier")) => " Check that --domain is a public name of yours".into(),
            Some((Error::Api(_), _)) => format!(
                " Check that every A and AAAA record of {domain} points to this machine, and that its port 80 reaches this server through any firewall"
            ),
            Some(_) => format!(
                " Check that this machine can reach {directory}, has root certificates to trust it by, and has the right time"
            ),
        }
    }
}

/// As in RFC 8555, section 6.7.
fn kind_of(error: &Error) -> &str {
    let Error::Api(problem) = error else { return "" };
    problem.r#type.as_deref().and_then(|urn| urn.rsplit(':').next()).unwrap_or_default()
}

/// An order that is invalid need not say why, but its challenge does.
async fn failure_of(order: &mut Order) -> Error {
    let mut authorizations = order.authorizations();
    while let Some(Ok(mut authorization)) = authorizations.next().await {
        if let Ok(state) = authorization.refresh().await
            && let Some(problem) = state.challenges.iter().find_map(|challenge| challenge.error.clone())
        {
            return problem.into();
        }
    }
    Error::Str("the authority refused the order, and gave no reason")
}
