//! The server's certificate: from the operator's files or from an ACME authority, and replaced while it serves.

mod acme;
mod certificate;
mod own_files;

use std::convert::Infallible;
use std::sync::Arc;

pub(crate) use acme::{Acme, Challenges};
use certificate::Certificate;
pub(crate) use own_files::OwnFiles;
use parking_lot::RwLock;
use rustls::ServerConfig;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use tokio_rustls::TlsAcceptor;

pub(crate) enum Source {
    OwnFiles(OwnFiles),
    Acme(Acme),
}

/// The certificate that new connections are given.
#[derive(Debug)]
pub(crate) struct Current(RwLock<Certificate>);

impl Source {
    pub(crate) async fn first(&mut self) -> anyhow::Result<Arc<Current>> {
        let certificate = match self {
            Self::OwnFiles(files) => files.first()?,
            Self::Acme(acme) => acme.first().await?,
        };
        Ok(Arc::new(Current(RwLock::new(certificate))))
    }

    pub(crate) async fn keep_fresh(self, current: Arc<Current>) -> Infallible {
        match self {
            Self::OwnFiles(files) => files.follow(&current).await,
            Self::Acme(acme) => acme.keep_renewing(&current).await,
        }
    }
}

impl Current {
    pub(crate) fn acceptor(self: Arc<Self>) -> TlsAcceptor {
        let builder =
            ServerConfig::builder_with_provider(provider().into()).with_safe_default_protocol_versions();
        let mut config =
            builder.expect("ring has the usual versions").with_no_client_auth().with_cert_resolver(self);
        config.alpn_protocols = vec![b"http/1.1".into(), b"http/1.0".into()];
        Arc::new(config).into()
    }

    fn replace(&self, certificate: Certificate) {
        tracing::info!(until = certificate.expiry(), "serving a new certificate");
        *self.0.write() = certificate;
    }
}

#[expect(deprecated, reason = "ring is the provider that the server is built with")]
fn provider() -> rustls::crypto::CryptoProvider {
    rustls::crypto::ring::default_provider()
}

impl ResolvesServerCert for Current {
    fn resolve(&self, _: ClientHello) -> Option<Arc<CertifiedKey>> {
        Some(self.0.read().key.clone())
    }
}
