//! TLS and credentials for PostgreSQL and NATS, which no log or error may show.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::server::{Server, binary, text};
use crate::services::{Nats, Postgres};

const PASSWORD: &str = "open@sesame";
const ENCODED: &str = "open%40sesame";

#[test]
fn both_take_tls_and_a_password_and_neither_password_is_shown() {
    let mut postgres = Postgres::start();
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
    let [cert, key, rules] =
        ["cert.pem", "key.pem", "hba.conf"].map(|name| postgres.folder.path().join(name));
    fs::write(&cert, made.cert.pem()).and(fs::write(&key, made.signing_key.serialize_pem())).unwrap();
    fs::write(&rules, "local all all trust\nhostssl all all 127.0.0.1/32 scram-sha-256\n").unwrap();
    fs::set_permissions(&key, fs::Permissions::from_mode(0o600)).unwrap();
    [&cert, &key, &rules].iter().for_each(|file| postgres.give(file));
    postgres.sql(&format!("ALTER ROLE cards PASSWORD '{PASSWORD}'"));
    postgres.halt();
    let settings = [
        ("ssl", "on"),
        ("ssl_cert_file", text(&cert)),
        ("ssl_key_file", text(&key)),
        ("hba_file", text(&rules)),
    ];
    let settings = settings.map(|(name, value)| format!("--{name}={value}"));
    postgres.resume(&settings.each_ref().map(|setting| setting.as_ref()));
    let nats = Nats::start(&[
        "--user",
        "cards",
        "--pass",
        PASSWORD,
        "--tls",
        "--tlscert",
        text(&cert),
        "--tlskey",
        text(&key),
    ]);

    let database = |password: &str, settings: &str| {
        format!("postgres://cards:{password}@127.0.0.1:{}/postgres?{settings}", postgres.port)
    };
    let trusting = format!("sslmode=verify-full&sslrootcert={}", text(&cert));
    let bus = |password: &str| format!("tls://cards:{password}@127.0.0.1:{}", nats.port);
    let flags = ["--database", &database(ENCODED, &trusting), "--nats", &bus(ENCODED)];
    let node = Server::start_as(
        tempfile::tempdir().unwrap().into(),
        &flags,
        &[("SSL_CERT_FILE", text(&cert)), ("CARDROOM_LOG", "trace")],
    );
    let [mut ada] = node.table("create casino");
    ada.play_rounds(1);
    assert!(!node.log().contains("sesame") && !node.log().contains(&ada.token), "{}", node.log());

    for (database, bus, trusts_nats, cause) in [
        (database("not-sesame", &trusting), bus(ENCODED), true, "password authentication failed"),
        (database(ENCODED, "sslmode=verify-full"), bus(ENCODED), false, "certificate"),
        (database(ENCODED, "sslmod=require&x=sesame"), bus(ENCODED), true, "no setting \"sslmod\""),
        (database("ses/ame:sesame", ""), bus(ENCODED), true, "--database takes a URL"),
        (database(ENCODED, &trusting), bus("not-sesame"), true, "authorization"),
        (database(ENCODED, &trusting), bus(ENCODED), false, "certificate"),
    ] {
        let mut command = binary();
        command
            .args(["--listen", "127.0.0.1:0"])
            .env("CARDROOM_DATABASE", database)
            .env("CARDROOM_NATS", bus);
        command.envs(trusts_nats.then_some(("SSL_CERT_FILE", &cert)));
        let failure = String::from_utf8(command.output().unwrap().stderr).unwrap();
        let help = String::from_utf8(command.arg("--help").output().unwrap().stdout).unwrap();
        assert!(failure.contains(cause) && !(failure.clone() + &help).contains("sesame"), "{failure}");
    }
}
