//! Reads the TLS settings of a URL and its environment as libpq does, and refuses any check that cannot be made here.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use rustls::ClientConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName};
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use url::Url;

use super::certificate_check::RootFileVerifier;
use super::tls_proxy::TlsProxy;

/// Variables with which libpq would check more, and the values with which it would not.
const UNSUPPORTED: [(&str, &[&str]); 9] = [
    ("PGSSLCRL", &[]),
    ("PGSSLCRLDIR", &[]),
    ("PGSERVICE", &[]),
    ("PGREQUIREAUTH", &[]),
    ("PGREQUIREPEER", &[]),
    ("PGCHANNELBINDING", &["disable", "prefer"]),
    ("PGGSSENCMODE", &["disable", "prefer"]),
    ("PGSSLCERTMODE", &["allow"]),
    ("PGSSLMINPROTOCOLVERSION", &["TLSv1", "TLSv1.1", "TLSv1.2"]),
];

/// There is a proxy if the server's certificate must be checked against a file.
pub(super) fn configure(
    mut options: PgConnectOptions,
    url: &Url,
) -> Result<(PgConnectOptions, Option<TlsProxy>)> {
    refuse_unsupported_variables()?;
    let root = setting(url, "sslrootcert");
    let is_system = root.as_deref() == Some("system");
    let mode = mode(url, is_system)?;
    let is_host_named = url.host_str().is_some_and(|host| !host.is_empty()) || setting(url, "host").is_some();
    if let Some(address) = setting(url, "hostaddr").filter(|_| !is_host_named) {
        ensure!(!matches!(mode, PgSslMode::VerifyFull), "sslmode=verify-full needs a host beside hostaddr");
        options = options.host(&address);
    }
    let is_local = options.get_socket().is_some() || options.get_host().starts_with('/');
    if is_local || matches!(mode, PgSslMode::Disable | PgSslMode::Allow) {
        return Ok((options.ssl_mode(PgSslMode::Disable), None));
    }
    let options = options.ssl_mode(mode);
    if is_system {
        // sqlx adds these to the system's own.
        return Ok((options.ssl_root_cert_from_pem(Vec::new()), None));
    }
    let Some(root) = root.map(PathBuf::from).or_else(|| default_file("root.crt")) else {
        ensure!(
            matches!(mode, PgSslMode::Prefer | PgSslMode::Require),
            "that sslmode needs a root certificate, and there is no ~/.postgresql/root.crt. Add sslrootcert=FILE to --database, or sslrootcert=system to trust the system's authorities"
        );
        return Ok((options, None));
    };
    if let Some(list) = default_file("root.crl") {
        bail!(
            "cardroom cannot check the revoked certificates in {}. Move that file, or run as another user",
            list.display()
        );
    }
    let host = options.get_host().trim_matches(['[', ']']);
    let proxy = TlsProxy {
        address: (setting(url, "hostaddr").unwrap_or(host.into()), options.get_port()),
        name: ServerName::try_from(host.to_owned())
            .context("the host in --database is not a name or an address")?,
        is_optional: matches!(mode, PgSslMode::Prefer),
        config: Arc::new(client_config(url, &root, matches!(mode, PgSslMode::VerifyFull))?),
        root,
    };
    Ok((options, Some(proxy)))
}

fn refuse_unsupported_variables() -> Result<()> {
    for (name, harmless) in UNSUPPORTED {
        let is_harmless = |value: String| harmless.iter().any(|it| it.eq_ignore_ascii_case(&value));
        ensure!(
            variable(name).is_none_or(is_harmless),
            "{name} asks for something that cardroom cannot check, so it did not connect. Unset it"
        );
    }
    Ok(())
}

fn mode(url: &Url, trusts_system: bool) -> Result<PgSslMode> {
    let is_required = variable("PGREQUIRESSL").is_some_and(|value| value.starts_with('1'));
    let usual = if trusts_system {
        "verify-full"
    } else if is_required {
        "require"
    } else {
        "prefer"
    };
    let name = setting(url, "sslmode").unwrap_or(usual.into());
    // sqlx has already refused a wrong one in the URL.
    let mode = name.parse().map_err(|_| {
        anyhow!("PGSSLMODE is {name:?}. It takes disable, allow, prefer, require, verify-ca or verify-full")
    })?;
    ensure!(
        !trusts_system || matches!(mode, PgSslMode::VerifyFull),
        "sslrootcert=system needs sslmode=verify-full, since anyone can get a certificate that sslmode={name} would accept"
    );
    Ok(mode)
}

fn client_config(url: &Url, root: &Path, checks_name: bool) -> Result<ClientConfig> {
    #[expect(deprecated, reason = "sqlx and NATS use ring too, and one provider is enough")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let algorithms = provider.signature_verification_algorithms;
    let verifier = certificates(root)
        .and_then(|roots| RootFileVerifier::new(roots, checks_name, algorithms))
        .with_context(|| format!("cannot use the root certificate file {}", root.display()))?;
    let config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier));
    match (setting(url, "sslcert"), setting(url, "sslkey")) {
        (None, None) => Ok(config.with_no_client_auth()),
        (Some(chain), Some(key)) => {
            let chain = certificates(chain.as_ref()).context("cannot use the file in sslcert")?;
            let key = PrivateKeyDer::from_pem_file(key).context("cannot use the file in sslkey")?;
            config.with_client_auth_cert(chain, key).context("cannot use sslcert with sslkey")
        }
        _ => bail!("--database takes sslcert and sslkey together"),
    }
}

fn certificates(file: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let found = CertificateDer::pem_file_iter(file)?.collect::<Result<Vec<_>, _>>()?;
    ensure!(!found.is_empty(), "it holds no certificate in PEM form");
    Ok(found)
}

/// The URL's last word on it, or else its variable's. Empty means unset.
fn setting(url: &Url, name: &str) -> Option<String> {
    let given = url.query_pairs().filter(|(key, _)| key == name).last().map(|(_, value)| value.into_owned());
    given.or_else(|| variable(&format!("PG{}", name.to_uppercase()))).filter(|value| !value.is_empty())
}

fn variable(name: &str) -> Option<String> {
    env::var_os(name).filter(|value| !value.is_empty()).map(|value| value.to_string_lossy().into_owned())
}

/// One of libpq's own files, if it is there.
fn default_file(name: &str) -> Option<PathBuf> {
    let folder = if cfg!(windows) {
        PathBuf::from(env::var_os("APPDATA")?).join("postgresql")
    } else {
        env::home_dir()?.join(".postgresql")
    };
    Some(folder.join(name)).filter(|file| file.exists())
}
