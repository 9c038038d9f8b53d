//! One of the servers that a URL names, and logging in to it.

use std::fmt;

use anyhow::{Result, anyhow};
use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, Connection, PgConnection};

use super::settings::Settings;
use super::tls;
use super::tls_proxy::TlsProxy;

pub(super) struct Host {
    options: PgConnectOptions,
    tls_proxy: Option<TlsProxy>,
}

impl Host {
    pub(super) fn new(settings: &Settings) -> Result<Self> {
        let options = PgConnectOptions::from_url(&settings.url)
            .map_err(|why| anyhow!("--database cannot be read: {why}"))?;
        // PgBouncer refuses a client that sends it, and since PostgreSQL 12 the default loses no digits.
        let options = options.extra_float_digits(None).disable_statement_logging();
        let (options, tls_proxy) = tls::configure(options, settings)?;
        Ok(Self { options, tls_proxy })
    }

    /// Sends no statement.
    pub(super) async fn log_in(&self, application_name: &str) -> Result<PgConnection> {
        let options = self.options.clone().application_name(application_name);
        let connected = match &self.tls_proxy {
            Some(tls_proxy) => tls_proxy.connect(options).await,
            None => PgConnection::connect_with(&options).await,
        };
        connected.map_err(super::without_sources)
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "PostgreSQL at {}:{}", self.options.get_host(), self.options.get_port())
    }
}
