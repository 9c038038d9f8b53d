//! TLS to PostgreSQL that can trust one file of root certificates, and bind the login to itself.
//!
//! sqlx always trusts the system's authorities as well, and takes neither a TLS configuration nor a stream. So the TLS
//! is made here, and sqlx reaches it through a Unix socket that only this user can open.

use std::path::PathBuf;
use std::sync::Arc;

use percent_encoding::percent_decode_str;
use rustls::ClientConfig;
use rustls::pki_types::ServerName;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use sqlx::{ConnectOptions, Connection, Error, PgConnection};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, copy, split};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;

use super::channel_binding::{ChannelBinding, Login, read_rest};

/// The protocol's SSLRequest: its length, and then its code.
const TLS_REQUEST: [u32; 2] = [8, 80_877_103];

pub(super) struct TlsProxy {
    pub address: (String, u16),
    pub name: ServerName<'static>,
    /// A server that has no TLS will do.
    pub is_optional: bool,
    pub config: Arc<ClientConfig>,
    pub binding: ChannelBinding,
    pub root: Option<PathBuf>,
}

impl TlsProxy {
    pub(super) async fn connect(&self, options: PgConnectOptions) -> sqlx::Result<PgConnection> {
        let plain = options.ssl_mode(PgSslMode::Disable);
        let mut socket = TcpStream::connect(&self.address).await?;
        socket.set_nodelay(true)?;
        socket.write_all(TLS_REQUEST.map(u32::to_be_bytes).as_flattened()).await?;
        match socket.read_u8().await? {
            b'S' => {}
            b'N' if self.binding == ChannelBinding::Require => {
                return Err(Error::Tls(
                    "channel binding is required, but the server does not offer TLS".into(),
                ));
            }
            b'N' if self.is_optional => return PgConnection::connect_with(&plain).await,
            _ => return Err(Error::Tls("the server does not offer TLS".into())),
        }
        let handshake = TlsConnector::from(self.config.clone()).connect(self.name.clone(), socket).await;
        let explain = |why: std::io::Error| match &self.root {
            Some(root) => Error::Tls(format!("{why} (trusting only {})", root.display()).into()),
            None => Error::Tls(why.into()),
        };
        self.connect_through(handshake.map_err(explain)?, plain).await
    }

    #[cfg(unix)]
    async fn connect_through(
        &self,
        server: TlsStream<TcpStream>,
        options: PgConnectOptions,
    ) -> sqlx::Result<PgConnection> {
        use std::os::unix::fs::PermissionsExt;

        let folder = tempfile::Builder::new().permissions(PermissionsExt::from_mode(0o700)).tempdir()?;
        let listener =
            tokio::net::UnixListener::bind(folder.path().join(format!(".s.PGSQL.{}", options.get_port())))?;
        let password = password(&options);
        let relaying = async {
            let (client, _) = listener.accept().await?;
            self.relay(client, server, &password).await.map_err(|why| Error::Tls(why.into()))
        };
        let options = options.socket(folder.path());
        Ok(tokio::try_join!(PgConnection::connect_with(&options), relaying)?.0)
    }

    #[cfg(not(unix))]
    async fn connect_through(
        &self,
        _: TlsStream<TcpStream>,
        _: PgConnectOptions,
    ) -> sqlx::Result<PgConnection> {
        Err(Error::Tls(
            "a root certificate file and channel binding need Unix. Install the file in the system, and give sslrootcert=system alone".into(),
        ))
    }

    /// Returns once it has done its part of the login. The client hears nothing of the server before then.
    #[cfg_attr(not(unix), expect(dead_code, reason = "there is no socket for sqlx to reach it by"))]
    async fn relay(
        &self,
        mut client: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        mut server: TlsStream<TcpStream>,
        password: &[u8],
    ) -> anyhow::Result<()> {
        let length = client.read_u32().await?;
        server.write_all(&read_rest(&mut client, length).await?).await?;
        server.flush().await?;
        let chain = server.get_ref().1.peer_certificates().unwrap_or_default();
        let certificate = chain.first().map(|it| it.to_vec()).unwrap_or_default();
        match self.binding.log_in(&mut server, &certificate, password).await? {
            Login::Refused(error) => return Ok(client.write_all(&error).await?),
            Login::Continues(request) => client.write_all(&request).await?,
        }
        tokio::spawn(async move {
            let ((mut from_client, mut to_client), (mut from_server, mut to_server)) =
                (split(client), split(server));
            // Not `copy_bidirectional`, which would wait for ever for a server that has fallen silent.
            tokio::select! {
                _ = copy(&mut from_client, &mut to_server) => {}
                _ = copy(&mut from_server, &mut to_client) => {}
            }
        });
        Ok(())
    }
}

/// From the URL, `PGPASSWORD` or `.pgpass`. sqlx gives it up only in a URL, and panics at a host or user that spoils one.
#[cfg_attr(not(unix), expect(dead_code, reason = "there is no socket for sqlx to reach the relay by"))]
fn password(options: &PgConnectOptions) -> Vec<u8> {
    let url = options.clone().host("host").username("user").to_url_lossy();
    percent_decode_str(url.password().unwrap_or_default()).collect()
}
