//! A certificate chain with its key, read from PEM.

use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use anyhow::{Context, Result, anyhow};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::CertifiedKey;
use x509_cert::der::Decode;

#[derive(Debug)]
pub(super) struct Certificate {
    pub key: Arc<CertifiedKey>,
    /// Since 1970.
    pub valid_from: Duration,
    pub valid_until: Duration,
}

impl Certificate {
    /// No error quotes the text, which holds the key.
    pub(super) fn from_pem(chain: &[u8], key: &[u8]) -> Result<Self> {
        let chain =
            CertificateDer::pem_slice_iter(chain).collect::<Result<Vec<_>, _>>().ok().unwrap_or_default();
        let own = chain
            .first()
            .context("there is no whole certificate in PEM form, which starts -----BEGIN CERTIFICATE-----")?;
        let own = x509_cert::Certificate::from_der(own).context("the certificate is damaged")?;
        let key = PrivateKeyDer::from_pem_slice(key)
            .ok()
            .context("there is no private key in PEM form without a passphrase")?;
        let key = CertifiedKey::from_der(chain, key, &super::provider());
        let key = key.map_err(|error| match error {
            rustls::Error::InconsistentKeys(_) => anyhow!("the key is not that of the first certificate"),
            error => anyhow!("the key or the certificate cannot be used: {error}"),
        })?;
        let validity = own.tbs_certificate().validity();
        let [valid_from, valid_until] =
            [validity.not_before, validity.not_after].map(|time| time.to_unix_duration());
        Ok(Self { key: Arc::new(key), valid_from, valid_until })
    }

    pub(super) fn expiry(&self) -> String {
        humantime::format_rfc3339_seconds(UNIX_EPOCH + self.valid_until).to_string()
    }
}
