//! Reads the TLS settings of a URL and its environment as libpq does, and refuses any check that cannot be made here.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use rustls::client::Resumption;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName};
use rustls::{ClientConfig, RootCertStore};
use sqlx::postgres::{PgConnectOptions, PgSslMode};

use super::certificate_check::RootFileVerifier;
use super::channel_binding::ChannelBinding;
use super::settings::{Settings, variable};
use super::tls_proxy::TlsProxy;

/// Variables with which libpq would check more, and the values with which it would not.
const UNSUPPORTED: [(&str, &[&str]); 8] = [
    ("PGSSLCRL", &[]),
    ("PGSSLCRLDIR", &[]),
    ("PGSERVICE", &[]),
    ("PGREQUIREAUTH", &[]),
    ("PGREQUIREPEER", &[]),
    ("PGGSSENCMODE", &["disable", "prefer"]),
    ("PGSSLCERTMODE", &["allow"]),
    ("PGSSLMINPROTOCOLVERSION", &["TLSv1", "TLSv1.1", "TLSv1.2"]),
];

/// There is a proxy if the server's certificate must be checked against a file, or channel binding is asked for.
pub(super) fn configure(
    mut options: PgConnectOptions,
    settings: &Settings,
) -> Result<(PgConnectOptions, Option<TlsProxy>)> {
    refuse_unsupported_variables()?;
    let root = settings.get("sslrootcert");
    let is_system = root.as_deref() == Some("system");
    let mode = mode(settings, is_system)?;
    let binding = ChannelBinding::given(settings)?;
    let is_host_named =
        settings.url.host_str().is_some_and(|host| !host.is_empty()) || settings.get("host").is_some();
    if let Some(address) = settings.get("hostaddr").filter(|_| !is_host_named) {
        ensure!(!matches!(mode, PgSslMode::VerifyFull), "sslmode=verify-full needs a host beside hostaddr");
        options = options.host(&address);
    }
    let is_local = options.get_socket().is_some() || options.get_host().starts_with('/');
    if is_local || matches!(mode, PgSslMode::Disable | PgSslMode::Allow) {
        ensure!(
            binding != Some(ChannelBinding::Require),
            "{} requires channel binding, which needs TLS. Give sslmode=require, and a host that is not a Unix socket",
            settings.source("channel_binding")
        );
        return Ok((options.ssl_mode(PgSslMode::Disable), None));
    }
    // sqlx adds these to the system's own, and a variable may have named a file.
    let options = options.ssl_mode(mode).ssl_root_cert_from_pem(Vec::new());
    let root = if is_system { None } else { root_file(root, mode)? };
    let asks_to_bind =
        binding == Some(ChannelBinding::Require) || (cfg!(unix) && binding == Some(ChannelBinding::Prefer));
    if root.is_none() && !asks_to_bind {
        return Ok((options, None));
    }
    let host = options.get_host().trim_matches(['[', ']']);
    let proxy = TlsProxy {
        address: (settings.get("hostaddr").unwrap_or(host.into()), options.get_port()),
        name: ServerName::try_from(host.to_owned())
            .context("the host in --database is not a name or an address")?,
        is_optional: matches!(mode, PgSslMode::Prefer),
        config: Arc::new(client_config(settings, root.as_deref(), mode)?),
        binding: binding.unwrap_or(ChannelBinding::Prefer),
        root,
    };
    Ok((options, Some(proxy)))
}

fn root_file(named: Option<String>, mode: PgSslMode) -> Result<Option<PathBuf>> {
    let Some(root) = named.map(PathBuf::from).or_else(|| default_file("root.crt")) else {
        ensure!(
            matches!(mode, PgSslMode::Prefer | PgSslMode::Require),
            "that sslmode needs a root certificate, and there is no ~/.postgresql/root.crt. Add sslrootcert=FILE to --database, or sslrootcert=system to trust the system's authorities"
        );
        return Ok(None);
    };
    if let Some(list) = default_file("root.crl") {
        bail!(
            "cardroom cannot check the revoked certificates in {}. Move that file, or run as another user",
            list.display()
        );
    }
    Ok(Some(root))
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

fn mode(settings: &Settings, trusts_system: bool) -> Result<PgSslMode> {
    let is_required = variable("PGREQUIRESSL").is_some_and(|value| value.starts_with('1'));
    let usual = if trusts_system {
        "verify-full"
    } else if is_required {
        "require"
    } else {
        "prefer"
    };
    let name = settings.get("sslmode").unwrap_or(usual.into());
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

fn client_config(settings: &Settings, root: Option<&Path>, mode: PgSslMode) -> Result<ClientConfig> {
    #[expect(deprecated, reason = "sqlx and NATS use ring too, and one provider is enough")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let algorithms = provider.signature_verification_algorithms;
    let config = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    let checks_name = matches!(mode, PgSslMode::VerifyFull);
    let config = match root {
        Some(root) => {
            let verifier = certificates(root)
                .and_then(|roots| RootFileVerifier::new(roots, checks_name, algorithms))
                .with_context(|| format!("cannot use the root certificate file {}", root.display()))?;
            config.dangerous().with_custom_certificate_verifier(Arc::new(verifier))
        }
        None if checks_name => {
            let mut system = RootCertStore::empty();
            system.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
            config.with_root_certificates(system)
        }
        None => {
            let verifier = RootFileVerifier::without_file(algorithms);
            config.dangerous().with_custom_certificate_verifier(Arc::new(verifier))
        }
    };
    let mut config = match (settings.get("sslcert"), settings.get("sslkey")) {
        (None, None) => config.with_no_client_auth(),
        (Some(chain), Some(key)) => {
            let chain = certificates(chain.as_ref()).context("cannot use the file in sslcert")?;
            let key = PrivateKeyDer::from_pem_file(key).context("cannot use the file in sslkey")?;
            config.with_client_auth_cert(chain, key).context("cannot use sslcert with sslkey")?
        }
        _ => bail!("--database takes sslcert and sslkey together"),
    };
    // A resumed session shows no certificate, so a login would be bound to one that may since have been replaced.
    config.resumption = Resumption::disabled();
    Ok(config)
}

fn certificates(file: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let found = CertificateDer::pem_file_iter(file)?.collect::<Result<Vec<_>, _>>()?;
    ensure!(!found.is_empty(), "it holds no certificate in PEM form");
    Ok(found)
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
