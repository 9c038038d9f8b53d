//! Binding the login to the server's certificate, beside what psql does with the same URL.

use std::sync::Arc;

use rcgen::{CertifiedIssuer, KeyPair};
use rustls::pki_types::PrivateKeyDer;
use rustls::{ClientConfig, RootCertStore, ServerConfig};
use tokio::io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio_rustls::{TlsAcceptor, TlsConnector};

use super::tls::{Authority, Site, issued, root, subject, usual_site};
use crate::services::Postgres;

const BOUND: &str = "sslmode=require&channel_binding=require";
const PASSWORD: &str = "PGPASSWORD=open@sesame";

/// Its user `cards` has the password `open@sesame`.
pub(super) fn site_asking(method: &str, authority: &Authority) -> Site {
    let site = Site::showing(&[&issued(subject("server", false), authority)], method, authority);
    site.0.sql("ALTER ROLE cards PASSWORD 'open@sesame'");
    site
}

/// Ends TLS with a certificate of its own, and passes everything on, as a load balancer may. Returns its port.
#[expect(deprecated, reason = "ring is the only provider that is built")]
fn tls_terminator(runtime: &Runtime, port: u16, authority: &Authority) -> u16 {
    let own = issued(subject("terminator", false), authority);
    let key = PrivateKeyDer::try_from(own.key().serialize_der()).unwrap();
    let near = ServerConfig::builder().with_no_client_auth().with_single_cert(vec![own.der().clone()], key);
    let mut roots = RootCertStore::empty();
    roots.add(authority.der().clone()).unwrap();
    let far = ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
    let (acceptor, connector) =
        (TlsAcceptor::from(Arc::new(near.unwrap())), TlsConnector::from(Arc::new(far)));
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let own_port = listener.local_addr().unwrap().port();
    runtime.spawn(async move {
        while let Ok((mut near, _)) = listener.accept().await {
            let (acceptor, connector) = (acceptor.clone(), connector.clone());
            tokio::spawn(async move {
                let mut far = TcpStream::connect(("127.0.0.1", port)).await?;
                // The request for TLS, and its answer.
                far.write_u64(near.read_u64().await?).await?;
                near.write_u8(far.read_u8().await?).await?;
                let mut far = connector.connect("localhost".try_into().unwrap(), far).await?;
                copy_bidirectional(&mut acceptor.accept(near).await?, &mut far).await
            });
        }
    });
    own_port
}

#[test]
fn a_login_is_bound_whatever_is_trusted_and_wherever_the_password_is() {
    let site = site_asking("scram-sha-256", &root(subject("root", true)));
    site.both_connect(&format!("{BOUND}&password=open%40sesame"), "");
    site.both_connect("channel_binding=require&sslmode=verify-full&sslrootcert=right.crt", PASSWORD);
    site.both_refuse(&format!("{BOUND}&sslrootcert=wrong.crt"), PASSWORD, "trusting only");
    let system = "channel_binding=require&sslrootcert=system";
    assert_eq!(site.refusal(system, PASSWORD), None);
    site.refuses(system, &format!("{PASSWORD} SSL_CERT_FILE=wrong.crt"), "UnknownIssuer");
    site.refuses(&format!("{system}&host=127.0.0.1"), PASSWORD, "not valid for name");
    site.both_refuse(BOUND, "PGPASSWORD=other", "password authentication failed");
    site.both_refuse(&format!("{BOUND}&dbname=missing"), PASSWORD, "does not exist");
    site.write(".pgpass", "localhost:*:*:cards:open@sesame\n");
    site.both_connect("", "PGCHANNELBINDING=require");
}

#[test]
fn a_bound_login_fails_if_tls_ends_short_of_the_server() {
    let (authority, runtime) = (root(subject("root", true)), Runtime::new().unwrap());
    let site = site_asking("scram-sha-256", &authority);
    let port = tls_terminator(&runtime, site.0.port, &authority);
    for settings in ["channel_binding=require", "channel_binding=prefer", "sslrootcert=right.crt"] {
        site.both_refuse(
            &format!("port={port}&sslmode=require&{settings}"),
            PASSWORD,
            "channel binding check failed",
        );
    }
    site.both_connect(&format!("port={port}&sslrootcert=right.crt&channel_binding=disable"), PASSWORD);
}

#[test]
fn the_certificate_is_hashed_as_it_was_signed() {
    let signing_with = |algorithm| {
        CertifiedIssuer::self_signed(subject("root", true), KeyPair::generate_for(algorithm).unwrap())
            .unwrap()
    };
    site_asking("scram-sha-256", &signing_with(&rcgen::PKCS_ECDSA_P384_SHA384)).both_connect(BOUND, PASSWORD);
    let site = site_asking("scram-sha-256", &signing_with(&rcgen::PKCS_ED25519));
    site.both_refuse(BOUND, PASSWORD, "names no hash");
    assert_eq!(site.refusal("channel_binding=prefer", PASSWORD), None);
}

#[test]
fn a_server_that_cannot_bind_will_do_only_if_binding_is_merely_preferred() {
    for site in [usual_site(), site_asking("password", &root(subject("root", true)))] {
        site.both_refuse(BOUND, PASSWORD, "does not authenticate with SCRAM-SHA-256-PLUS");
        site.both_connect("channel_binding=prefer", PASSWORD);
    }
    let site = Site(Postgres::start());
    site.both_refuse("channel_binding=require", "", "does not offer TLS");
    site.both_refuse("sslmode=disable", "PGCHANNELBINDING=require", "needs TLS");
    site.both_refuse(&format!("{BOUND}&host={}", site.path("")), "", "needs TLS");
    site.both_connect("channel_binding=prefer", "");
}
