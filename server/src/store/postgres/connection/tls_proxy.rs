//! TLS to PostgreSQL that trusts one file of root certificates.
//!
//! sqlx always trusts the system's authorities as well, and takes neither a TLS configuration nor a stream. So the TLS
//! is made here, and sqlx reaches it through a Unix socket that only this user can open.

use std::path::PathBuf;
use std::sync::Arc;

use rustls::ClientConfig;
use rustls::pki_types::ServerName;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use sqlx::{Connection, Error, PgConnection};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;

/// The protocol's SSLRequest: its length, and then its code.
const TLS_REQUEST: [u32; 2] = [8, 80_877_103];

pub(super) struct TlsProxy {
    pub address: (String, u16),
    pub name: ServerName<'static>,
    /// A server that has no TLS will do.
    pub is_optional: bool,
    pub config: Arc<ClientConfig>,
    pub root: PathBuf,
}

impl TlsProxy {
    pub(super) async fn connect(&self, options: &PgConnectOptions) -> sqlx::Result<PgConnection> {
        let plain = options.clone().ssl_mode(PgSslMode::Disable);
        let mut socket = TcpStream::connect(&self.address).await?;
        socket.set_nodelay(true)?;
        socket.write_all(TLS_REQUEST.map(u32::to_be_bytes).as_flattened()).await?;
        match socket.read_u8().await? {
            b'S' => {}
            b'N' if self.is_optional => return PgConnection::connect_with(&plain).await,
            _ => return Err(Error::Tls("the server does not offer TLS".into())),
        }
        let handshake = TlsConnector::from(self.config.clone()).connect(self.name.clone(), socket).await;
        let explain = |why| Error::Tls(format!("{why} (trusting only {})", self.root.display()).into());
        connect_through(handshake.map_err(explain)?, plain).await
    }
}

#[cfg(unix)]
async fn connect_through(
    server: TlsStream<TcpStream>,
    options: PgConnectOptions,
) -> sqlx::Result<PgConnection> {
    use std::os::unix::fs::PermissionsExt;

    use tokio::io::{copy, split};

    let folder = tempfile::Builder::new().permissions(PermissionsExt::from_mode(0o700)).tempdir()?;
    let listener =
        tokio::net::UnixListener::bind(folder.path().join(format!(".s.PGSQL.{}", options.get_port())))?;
    let relaying = async {
        let (mut client, _) = listener.accept().await?;
        tokio::spawn(async move {
            let ((mut from_client, mut to_client), (mut from_server, mut to_server)) =
                (client.split(), split(server));
            // Not `copy_bidirectional`, which would wait for ever for a server that has fallen silent.
            tokio::select! {
                _ = copy(&mut from_client, &mut to_server) => {}
                _ = copy(&mut from_server, &mut to_client) => {}
            }
        });
        Ok(())
    };
    let options = options.socket(folder.path());
    Ok(tokio::try_join!(PgConnection::connect_with(&options), relaying)?.0)
}

#[cfg(not(unix))]
async fn connect_through(_: TlsStream<TcpStream>, _: PgConnectOptions) -> sqlx::Result<PgConnection> {
    Err(Error::Tls(
        "a root certificate file needs Unix. Install it in the system, and give sslrootcert=system".into(),
    ))
}
