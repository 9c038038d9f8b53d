//! The flags of `cardroom serve` that turn HTTPS on, and the listeners that they call for.

use std::convert::Infallible;
use std::path::PathBuf;

use anyhow::{Context, Result};
use cardroom_protocol::ascii_form;
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, pending};
use sha2::{Digest, Sha256};
use tokio::net::TcpListener;
use url::{Host, Url};

use super::address;
use super::data_folder::DataFolder;
use crate::clock::Clock;
use crate::http::{HttpServer, HttpsSite};
use crate::store::create_private_folder;
use crate::tls::{Acme, Challenges, OwnFiles, Source};

#[derive(clap::Args)]
#[group(id = "https")]
pub(super) struct Args {
    /// Serve HTTPS under this name, with a certificate from Let's Encrypt, whose terms that accepts. Port 80 must reach this machine
    #[arg(long, env = "CARDROOM_DOMAIN", value_name = "NAME", value_parser = domain, conflicts_with_all = ["tls_cert", "tls_key", "nats"])]
    pub domain: Option<String>,
    /// With --domain: another certificate authority [default: Let's Encrypt]
    #[arg(long, env = "CARDROOM_ACME_DIRECTORY", value_name = "URL", value_parser = directory, requires = "domain")]
    acme_directory: Option<Url>,
    /// Serve HTTPS with this certificate chain, in PEM. It is read again when it changes
    #[arg(long, env = "CARDROOM_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// Its private key, in PEM
    #[arg(long, env = "CARDROOM_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// Where to redirect plain HTTP to HTTPS [default: port 80 with --domain, and otherwise nowhere]
    #[arg(long, env = "CARDROOM_HTTP_LISTEN", value_name = "HOST:PORT")]
    http_listen: Option<String>,
}

/// A pasted address will do, and a name in any script.
fn domain(text: &str) -> Result<String, &'static str> {
    let text = text.trim();
    let url = Url::parse(&if text.contains("://") { text.into() } else { format!("https://{text}") }).ok();
    let url = url.filter(|url| url.port().is_none() && url.path() == "/" && url.username().is_empty());
    let is_label =
        |label: &str| !label.is_empty() && label.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-');
    match url.as_ref().and_then(Url::host) {
        Some(Host::Domain(name)) if name.trim_end_matches('.').split('.').all(is_label) => {
            Ok(name.trim_end_matches('.').into())
        }
        _ => Err("give one name such as cards.example.org, and no IP address, port, path or wildcard"),
    }
}

fn directory(text: &str) -> Result<Url, &'static str> {
    Url::parse(text.trim())
        .ok()
        .filter(|url| url.scheme() == "https")
        .ok_or("give an address that starts with https://")
}

impl Args {
    pub(super) fn is_on(&self) -> bool {
        self.domain.is_some() || self.tls_cert.is_some()
    }

    fn source(&self, data: &DataFolder, challenges: Challenges, clock: Clock) -> Result<Option<Source>> {
        let Some(domain) = self.domain.clone() else {
            let files = self.tls_cert.clone().zip(self.tls_key.clone());
            return Ok(files.map(|(chain, key)| Source::OwnFiles(OwnFiles::new(chain, key, clock))));
        };
        let usual = || Url::parse(instant_acme::LetsEncrypt::Production.url()).expect("it is an address");
        let directory = self.acme_directory.clone().unwrap_or_else(usual);
        let host = directory.host_str().unwrap_or_default().replace([':', '[', ']'], "");
        let authority = format!("{host}-{}", hex::encode(&Sha256::digest(directory.as_str())[..4]));
        let folder = data.path()?.join("tls").join(authority);
        create_private_folder(&folder)
            .with_context(|| format!("cannot keep certificates in {}", folder.display()))?;
        Ok(Some(Source::Acme(Acme { domain, directory: directory.into(), folder, challenges, clock })))
    }

    /// Returns once there is a certificate, if one is needed, with the work of serving. `listener` is on `listen`.
    pub(super) async fn start<'a>(
        &self,
        http: &'a HttpServer,
        (listener, listen): (TcpListener, &str),
        data: &DataFolder,
        clock: Clock,
    ) -> Result<BoxFuture<'a, Infallible>> {
        let challenges = Challenges::default();
        let Some(mut source) = self.source(data, challenges.clone(), clock)? else {
            anyhow::ensure!(
                self.http_listen.is_none(),
                "--http-listen redirects to HTTPS, so it needs --domain or --tls-cert"
            );
            return Ok(http.listen(listener).boxed());
        };
        let (public_url, port) = (http.proxies.public_url.clone(), listener.local_addr()?.port());
        let site = HttpsSite { challenges, public_url, domain: self.domain.clone(), port };
        let usual =
            self.domain.as_ref().map(|_| format!("{}:80", listen.rsplit_once(':').unwrap_or_default().0));
        let mut redirecting = match self.http_listen.as_deref().map(ascii_form).or(usual) {
            Some(plain) => {
                http.listen_to_redirect(address::bind(&plain, "--http-listen").await?, site.clone()).boxed()
            }
            None => pending().boxed(),
        };
        let current = tokio::select! {
            never = &mut redirecting => match never {},
            current = source.first() => current?,
        };
        Ok(Box::pin(async move {
            tokio::select! {
                never = http.listen_with_tls(listener, current.clone().acceptor(), site) => never,
                never = redirecting => never,
                never = source.keep_fresh(current) => never,
            }
        }))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_domain_is_read_as_people_give_it() {
        for typed in [
            "cards.example.org",
            " Cards.Example.ORG. ",
            "https://cards.example.org/",
            "ｃａｒｄｓ。example.org",
        ] {
            assert_eq!(super::domain(typed).as_deref(), Ok("cards.example.org"), "{typed}");
        }
        assert_eq!(super::domain("bücher.example").as_deref(), Ok("xn--bcher-kva.example"));
        for typed in
            ["", "192.0.2.1", "*.example.org", "example.org:8443", "example.org/cards", "a.org,b.org", "../x"]
        {
            assert!(super::domain(typed).is_err(), "{typed}");
        }
    }
}
