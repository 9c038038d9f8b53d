//! HTTPS with one's own certificate, and with one from an authority of the test's own.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::sync::Arc;

use rustls::pki_types::CertificateDer;
use rustls::{ClientConnection, StreamOwned};
use serde_json::Value;
use tokio_tungstenite::tungstenite;

use crate::server::{SECRET, Server, new_home, run, text};
use crate::waiting::wait_until;

type Stream = StreamOwned<ClientConnection, TcpStream>;

/// None unless the server's certificate is for localhost, and leads to this root.
fn connect(address: &str, root: &CertificateDer<'static>) -> Option<Stream> {
    let mut roots = rustls::RootCertStore::empty();
    roots.add(root.clone()).unwrap();
    #[expect(deprecated, reason = "ring is the provider that the server is built with")]
    let config = rustls::ClientConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let config = config
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(roots)
        .with_no_client_auth();
    let mut session = ClientConnection::new(Arc::new(config), "localhost".try_into().unwrap()).unwrap();
    let mut socket = TcpStream::connect(address).unwrap();
    socket.set_read_timeout(Some(std::time::Duration::from_secs(20))).unwrap();
    session.complete_io(&mut socket).ok().map(|_| StreamOwned::new(session, socket))
}

fn get(mut stream: impl Read + Write, host: &str, path: &str) -> String {
    write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
    let mut page = String::new();
    let _ = stream.read_to_string(&mut page);
    page
}

/// Writes `cert.pem` and `key.pem`.
fn new_certificate(folder: &Path) -> CertificateDer<'static> {
    let made = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    fs::write(folder.join("cert.pem"), made.cert.pem()).unwrap();
    fs::write(folder.join("key.pem"), made.signing_key.serialize_pem()).unwrap();
    made.cert.der().clone()
}

fn with_own_certificate() -> (Server, CertificateDer<'static>) {
    let home = new_home();
    let root = new_certificate(home.path());
    let [cert, key] = ["cert.pem", "key.pem"].map(|name| home.path().join(name));
    let flags =
        ["--tls-cert", text(&cert), "--tls-key", text(&key), "--admin-secret", SECRET, "--no-rate-limits"];
    (Server::start_in(home, &flags), root)
}

fn socket(server: &Server, root: &CertificateDer<'static>) -> tungstenite::WebSocket<Stream> {
    tungstenite::client("wss://localhost:8443/ws", connect(&server.address, root).unwrap()).unwrap().0
}

#[test]
fn a_renewed_certificate_is_served_and_a_broken_one_is_not() {
    let (server, first) = with_own_certificate();
    let mut ada = socket(&server, &first);
    fs::write(server.home.path().join("cert.pem"), "half written").unwrap();
    wait_until("it is logged", || server.log().contains("stays in use"));
    assert!(connect(&server.address, &first).is_some());

    let second = new_certificate(server.home.path());
    wait_until("the new one is served", || connect(&server.address, &second).is_some());
    ada.send("join MAIN".into()).unwrap();
    let update: Value = ada.read().unwrap().to_text().unwrap().parse().unwrap();
    assert_eq!(update["invite"], "https://localhost:8443/t/MAIN");
    assert!(!server.log().contains("PRIVATE KEY"));
}

#[test]
fn plain_http_is_redirected_but_for_this_machines_own_commands() {
    let (server, root) = with_own_certificate();
    let page = get(TcpStream::connect(&server.address).unwrap(), "localhost:8443", "/t/MAIN?x");
    assert!(page.starts_with("HTTP/1.1 308") && page.contains("https://localhost:8443/t/MAIN?x"), "{page}");
    assert!(get(connect(&server.address, &root).unwrap(), "localhost", "/").starts_with("HTTP/1.1 200"));
    assert!(run(&["health", "--listen", &server.address], "").succeeded && server.admin("tables").succeeded);
}

/// TLS takes bytes that the kernel has no room for, and must not sit on them.
#[test]
fn a_slow_reader_gets_every_answer() {
    let (server, root) = with_own_certificate();
    let (mut ada, count) = (socket(&server, &root), 200);
    ada.send("presets\n".repeat(count).into()).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    for _ in 0..count {
        assert!(ada.read().unwrap().is_text());
    }
}

#[test]
fn bad_files_and_flags_are_named() {
    let (home, other) = (new_home(), new_home());
    let _ = [&home, &other].map(|home| new_certificate(home.path()));
    let paths = [home.path().join("cert.pem"), home.path().join("key.pem"), other.path().join("key.pem")];
    let [cert, key, other_key] = paths.each_ref().map(|path| text(path));
    for (flags, cause) in [
        (&["--tls-cert", cert][..], "--tls-key"),
        (&["--tls-cert", "none.pem", "--tls-key", key], "cannot read --tls-cert none.pem"),
        (&["--tls-cert", key, "--tls-key", cert], "no whole certificate"),
        (&["--tls-cert", cert, "--tls-key", cert], "no private key"),
        (&["--tls-cert", cert, "--tls-key", other_key], "not that of"),
        (&["--http-listen", "127.0.0.1:0"], "needs --domain"),
    ] {
        let ran =
            run(&[&["serve", "--listen", "127.0.0.1:0", "--data", text(home.path())], flags].concat(), "");
        assert!(!ran.succeeded && ran.out.is_empty() && ran.err.contains(cause), "{ran:?}");
    }
}

#[cfg(feature = "service-tests")]
mod acme {
    use rustix::process::Signal;
    use rustls::pki_types::pem::PemObject;

    use super::*;
    use crate::server::binary;
    use crate::services::Pebble;

    fn start_pebble(folder: &Path, certificate_seconds: u32) -> (Pebble, CertificateDer<'static>) {
        let own = new_certificate(folder);
        let pebble = Pebble::start(folder, certificate_seconds);
        let page = get(
            connect(&format!("127.0.0.1:{}", pebble.management_port), &own).unwrap(),
            "localhost",
            "/roots/0",
        );
        (pebble, CertificateDer::from_pem_slice(page.as_bytes()).unwrap())
    }

    fn served(server: &Server, root: &CertificateDer<'static>) -> Vec<u8> {
        connect(&server.address, root).unwrap().conn.peer_certificates().unwrap()[0].to_vec()
    }

    #[test]
    fn a_certificate_is_got_renewed_and_kept() {
        let home = new_home();
        let (pebble, root) = start_pebble(home.path(), 15);
        let (directory, plain, trusted) = (
            pebble.directory(),
            format!("127.0.0.1:{}", pebble.challenge_port),
            home.path().join("cert.pem"),
        );
        let flags = ["--domain", "localhost", "--acme-directory", &directory, "--http-listen", &plain];
        let start = || Server::start_as(home.clone(), &flags, &[("SSL_CERT_FILE", text(&trusted))]);
        let mut server = start();
        let first = served(&server, &root);
        assert!(
            get(TcpStream::connect(&plain).unwrap(), "localhost", "/t/MAIN")
                .contains("https://localhost/t/MAIN")
        );
        wait_until("it is renewed", || server.log().contains("serving a new certificate"));
        let second = served(&server, &root);
        assert_ne!(first, second);

        drop(pebble);
        server.end(Signal::TERM);
        assert_eq!(served(&start(), &root), second);
    }

    #[test]
    fn a_failure_says_what_to_check_and_is_not_repeated_without_end() {
        let home = new_home();
        let (pebble, _) = start_pebble(home.path(), 3600);
        let serve = |trusted: &str| {
            let mut command = binary();
            command.args([
                "serve",
                "--domain",
                "localhost",
                "--acme-directory",
                &pebble.directory(),
                "--data",
                text(home.path()),
            ]);
            command.args(["--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0"]);
            let ran = command.env("SSL_CERT_FILE", trusted).output().unwrap();
            assert!(!ran.status.success() && ran.stdout.is_empty());
            String::from_utf8(ran.stderr).unwrap()
        };
        let (other, trusted) = (new_home(), home.path().join("cert.pem"));
        new_certificate(other.path());
        for _ in 0..3 {
            assert!(serve(text(&other.path().join("cert.pem"))).contains("root certificates"));
        }
        let said = serve(text(&trusted));
        assert!(said.contains("port 80") && said.contains("connection refused"), "{said}");
        let said = serve(text(&trusted));
        assert!(
            said.contains("port 80")
                && said.contains("not tried for another 60 min")
                && !said.contains("asking"),
            "{said}"
        );
    }
}
