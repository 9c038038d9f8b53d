//! Connecting to the PostgreSQL that a URL names. Nothing here ever quotes the URL.

mod certificate_check;
mod tls;
mod tls_proxy;

use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};
use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, Connection, PgConnection};
use tls_proxy::TlsProxy;
use url::Url;

/// Any other is refused, since a misspelt `sslmode` would otherwise turn TLS off unnoticed.
const URL_SETTINGS: [&str; 11] = [
    "sslmode",
    "sslrootcert",
    "sslcert",
    "sslkey",
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "options",
];

/// Whatever the database's default: a statement that has waited for a lock must see what its holder wrote.
const ISOLATION: &str = "SET default_transaction_isolation = 'read committed'";

#[derive(Clone)]
pub(super) struct Connector {
    options: PgConnectOptions,
    tls_proxy: Option<Arc<TlsProxy>>,
}

impl Connector {
    pub(super) fn from_url(url: &str) -> Result<Self> {
        let shape = "--database takes a URL such as postgres://USER:PASSWORD@HOST/DATABASE";
        let url = Url::parse(url.trim()).map_err(|why| anyhow!("{shape} ({why})"))?;
        ensure!(matches!(url.scheme(), "postgres" | "postgresql"), shape);
        if let Some((unknown, _)) = url.query_pairs().find(|(setting, _)| !URL_SETTINGS.contains(&&**setting))
        {
            bail!("--database has no setting {unknown:?}. It takes {}", URL_SETTINGS.join(", "));
        }
        let options =
            PgConnectOptions::from_url(&url).map_err(|why| anyhow!("--database cannot be read: {why}"))?;
        let (options, tls_proxy) = tls::configure(options.disable_statement_logging(), &url)?;
        Ok(Self { options, tls_proxy: tls_proxy.map(Arc::new) })
    }

    /// As its connections show in `pg_stat_activity`.
    pub(super) fn for_node(self, node: crate::ids::NodeId) -> Self {
        let name = &format!("cardroom {node}");
        Self { options: self.options.application_name(name), ..self }
    }

    pub(super) fn place(&self) -> String {
        format!("PostgreSQL at {}:{}", self.options.get_host(), self.options.get_port())
    }

    pub(super) async fn connect(&self) -> sqlx::Result<PgConnection> {
        let mut db = match &self.tls_proxy {
            Some(tls_proxy) => tls_proxy.connect(&self.options).await?,
            None => PgConnection::connect_with(&self.options).await?,
        };
        sqlx::raw_sql(ISOLATION).execute(&mut db).await?;
        Ok(db)
    }
}
