//! Why a connection to a server failed, in words that say what to try.

use rustls::CertificateError;
use tokio_tungstenite::tungstenite::Error;

pub(crate) fn explain(server: &str, error: &Error) -> String {
    let tls = match error {
        Error::Io(error) => error.get_ref().and_then(|cause| cause.downcast_ref::<rustls::Error>()),
        _ => None,
    };
    match (tls, error) {
        (Some(rustls::Error::InvalidCertificate(cause)), _) if !is_in_words(cause) => {
            "its certificate is not trusted. To trust your own, name its file in SSL_CERT_FILE".into()
        }
        (Some(cause @ rustls::Error::InvalidCertificate(_)), _) => {
            format!("{cause}. To trust your own, name its file in SSL_CERT_FILE")
        }
        (Some(rustls::Error::InvalidMessage(_)), _) => "it does not speak TLS. Try ws://".into(),
        (_, Error::Protocol(_)) if !server.starts_with("wss") => {
            "it does not speak plain WebSocket. Try wss://".into()
        }
        (_, Error::Http(answer)) if answer.status().is_redirection() && !server.starts_with("wss") => {
            "it sends plain connections elsewhere. Try wss://".into()
        }
        _ => error.to_string(),
    }
}

/// rustls shows the other causes as Rust values.
fn is_in_words(cause: &CertificateError) -> bool {
    use CertificateError::*;
    matches!(cause, NotValidForNameContext { .. } | ExpiredContext { .. } | NotValidYetContext { .. })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_of_tls_is_told_by_its_kind() {
        let said = |cause: rustls::Error| explain("wss://example.org", &std::io::Error::other(cause).into());
        assert!(said(rustls::CertificateError::UnknownIssuer.into()).contains("SSL_CERT_FILE"));
        assert!(said(CertificateError::BadSignature.into()).contains("is not trusted"));
        assert!(said(rustls::InvalidMessage::InvalidContentType.into()).contains("Try ws://"));
        assert!(!said(rustls::Error::NoCertificatesPresented).contains("SSL_CERT_FILE"));
    }
}
