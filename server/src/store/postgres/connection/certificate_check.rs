//! Checks a server's certificate against one file of root certificates and nothing else, as libpq does.

use anyhow::{Result, ensure};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use x509_cert::Certificate;
use x509_cert::der::Decode;

#[derive(Debug)]
pub(super) struct RootFileVerifier {
    /// With no file, any certificate will do. The server must still show that it has its key.
    roots: Option<Vec<Root>>,
    /// The rest of the file. They can complete a chain, but not end one.
    intermediates: Vec<CertificateDer<'static>>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

/// A self-signed certificate.
#[derive(Debug)]
struct Root {
    certificate: CertificateDer<'static>,
    /// In seconds since 1970. rustls ignores a root's dates.
    valid: std::ops::RangeInclusive<u64>,
}

impl RootFileVerifier {
    pub(super) fn new(
        file: Vec<CertificateDer<'static>>,
        checks_name: bool,
        algorithms: WebPkiSupportedAlgorithms,
    ) -> Result<Self> {
        let (mut roots, mut intermediates) = (Vec::new(), Vec::new());
        for certificate in file {
            // One odd certificate must not spoil a bundle.
            let Ok(parsed) = Certificate::from_der(&certificate) else { continue };
            let fields = parsed.tbs_certificate();
            if fields.issuer() == fields.subject() {
                let dates = [fields.validity().not_before, fields.validity().not_after];
                let [from, until] = dates.map(|date| date.to_unix_duration().as_secs());
                roots.push(Root { certificate, valid: from..=until });
            } else {
                intermediates.push(certificate);
            }
        }
        ensure!(!roots.is_empty(), "it holds no root, which is a self-signed certificate");
        Ok(Self { roots: Some(roots), intermediates, checks_name, algorithms })
    }

    pub(super) fn without_file(algorithms: WebPkiSupportedAlgorithms) -> Self {
        Self { roots: None, intermediates: Vec::new(), checks_name: false, algorithms }
    }
}

impl ServerCertVerifier for RootFileVerifier {
    fn verify_server_cert(
        &self,
        end_entity: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp_response: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let Some(roots) = &self.roots else { return Ok(ServerCertVerified::assertion()) };
        let parsed = ParsedCertificate::try_from(end_entity)?;
        let roots = roots.iter().filter(|root| root.valid.contains(&now.as_secs()));
        let roots = roots.map(|root| root.certificate.clone());
        // A server may show the root itself, which rustls would refuse for being an authority's.
        if !roots.clone().any(|root| root == *end_entity) {
            let mut anchors = RootCertStore::empty();
            anchors.add_parsable_certificates(roots);
            let chain = [intermediates, &self.intermediates].concat();
            verify_server_cert_signed_by_trust_anchor(&parsed, &anchors, &chain, now, self.algorithms.all)?;
        }
        if self.checks_name {
            verify_server_name(&parsed, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(message, certificate, signed, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(message, certificate, signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
