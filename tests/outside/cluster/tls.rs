//! TLS to PostgreSQL, beside what psql does with the same URL.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair, date_time_ymd};

use crate::server::{Server, binary, text};
use crate::services::Postgres;

pub(super) type Authority = CertifiedIssuer<'static, KeyPair>;

pub(super) fn subject(name: &str, is_authority: bool) -> CertificateParams {
    let mut subject = CertificateParams::new(["localhost".into()]).unwrap();
    subject.distinguished_name.push(DnType::CommonName, name);
    subject.is_ca = if is_authority { IsCa::Ca(BasicConstraints::Unconstrained) } else { IsCa::NoCa };
    subject
}

pub(super) fn root(subject: CertificateParams) -> Authority {
    CertifiedIssuer::self_signed(subject, KeyPair::generate().unwrap()).unwrap()
}

pub(super) fn issued(subject: CertificateParams, by: &Authority) -> Authority {
    CertifiedIssuer::signed_by(subject, KeyPair::generate().unwrap(), by).unwrap()
}

/// A PostgreSQL for `localhost`, whose folder is every client's working folder.
pub(super) struct Site(pub Postgres);

impl Site {
    /// It takes only TLS, and has `cards` show a certificate if `method` is `cert`.
    pub(super) fn showing(chain: &[&Authority], method: &str, trusted: &Authority) -> Self {
        let mut site = Self(Postgres::start());
        site.write("server.crt", &chain.iter().map(|it| it.pem()).collect::<String>());
        site.write("server.key", &chain[0].key().serialize_pem());
        site.write("right.crt", &trusted.pem());
        site.write("wrong.crt", &root(subject("wrong", true)).pem());
        site.write("hba.conf", &format!("local all all trust\nhostssl all all 127.0.0.1/32 {method}\n"));
        let files = [
            ("ssl_cert", "server.crt"),
            ("ssl_key", "server.key"),
            ("ssl_ca", "right.crt"),
            ("hba", "hba.conf"),
        ];
        let [cert, key, ca, hba] =
            files.map(|(setting, name)| format!("--{setting}_file={}", site.path(name)));
        site.0.halt();
        site.0.resume(&["--ssl=on", &cert, &key, &ca, &hba].map(AsRef::as_ref));
        site
    }

    pub(super) fn path(&self, name: &str) -> String {
        text(&self.0.folder.path().join(name)).into()
    }

    pub(super) fn write(&self, name: &str, content: &str) {
        let file = self.0.folder.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).and(fs::write(&file, content)).unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        self.0.give(&file);
    }

    fn url(&self, settings: &str) -> String {
        format!("postgres://cards@localhost:{}/postgres?{settings}", self.0.port)
    }

    /// `variables` are `NAME=value`, with spaces between. The system trusts the server's root.
    fn prepare<'a>(&self, command: &'a mut Command, variables: &str) -> &'a mut Command {
        command
            .current_dir(self.0.folder.path())
            .env("HOME", self.path(""))
            .env("SSL_CERT_FILE", "right.crt");
        command.envs(variables.split(' ').filter_map(|variable| variable.split_once('=')))
    }

    pub(super) fn psql_connects(&self, settings: &str, variables: &str) -> bool {
        let mut psql = self.0.command("psql");
        psql.args(["--no-psqlrc", "--command=SELECT", &self.url(settings)]);
        self.prepare(&mut psql, variables).output().unwrap().status.success()
    }

    /// None if cardroom starts.
    pub(super) fn refusal(&self, settings: &str, variables: &str) -> Option<String> {
        let mut command = binary();
        command.args(["--listen", "127.0.0.1:0", "--database", &self.url(settings)]);
        self.prepare(&mut command, variables).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut node = command.spawn().unwrap();
        let has_started = BufReader::new(node.stdout.take().unwrap()).lines().next().is_some();
        if has_started {
            rustix::process::kill_process(
                rustix::process::Pid::from_child(&node),
                rustix::process::Signal::TERM,
            )
            .unwrap();
        }
        let ended = node.wait_with_output().unwrap();
        (!has_started).then(|| String::from_utf8(ended.stderr).unwrap())
    }

    pub(super) fn both_connect(&self, settings: &str, variables: &str) {
        let outcomes = (self.psql_connects(settings, variables), self.refusal(settings, variables));
        assert_eq!(outcomes, (true, None), "{settings} {variables}");
    }

    pub(super) fn both_refuse(&self, settings: &str, variables: &str, cause: &str) {
        assert!(!self.psql_connects(settings, variables), "{settings} {variables}");
        self.refuses(settings, variables, cause);
    }

    pub(super) fn refuses(&self, settings: &str, variables: &str, cause: &str) {
        let refusal = self.refusal(settings, variables);
        assert!(refusal.as_ref().is_some_and(|it| it.contains(cause)), "{settings} {variables}: {refusal:?}");
    }
}

pub(super) fn usual_site() -> Site {
    let authority = root(subject("root", true));
    Site::showing(&[&issued(subject("server", false), &authority)], "trust", &authority)
}

#[test]
fn a_root_certificate_is_the_only_one_trusted_in_every_mode_and_from_every_source() {
    let site = usual_site();
    for name in ["right", "wrong"] {
        let certificate = fs::read_to_string(site.path(&format!("{name}.crt"))).unwrap();
        site.write(&format!("{name}/.postgresql/root.crt"), &certificate);
    }
    for mode in ["prefer", "require", "verify-ca", "verify-full"] {
        for (settings, variables) in [
            (format!("sslmode={mode}&sslrootcert=WHICH.crt"), "PGSSLROOTCERT=right.crt".into()),
            (String::new(), format!("PGSSLMODE={mode} PGSSLROOTCERT=WHICH.crt")),
            (format!("sslmode={mode}"), "HOME=WHICH PGSSLROOTCERT=".into()),
        ] {
            site.both_connect(&settings.replace("WHICH", "right"), &variables.replace("WHICH", "right"));
            site.both_refuse(
                &settings.replace("WHICH", "wrong"),
                &variables.replace("WHICH", "wrong"),
                "trusting only",
            );
        }
    }
}

#[test]
fn only_verify_full_checks_the_name_and_only_the_verify_modes_need_a_root() {
    let site = usual_site();
    site.both_connect("sslmode=verify-ca&sslrootcert=right.crt&host=127.0.0.1", "");
    site.both_refuse("sslmode=verify-full&sslrootcert=right.crt&host=127.0.0.1", "", "not valid for name");
    site.both_refuse(
        "sslmode=verify-full&sslrootcert=right.crt&host=db.test&hostaddr=127.0.0.1",
        "",
        "db.test",
    );
    site.both_connect("sslmode=require", "");
    site.both_connect("", "");
    site.both_refuse("sslmode=verify-ca", "", "sslrootcert=system");
    site.both_refuse("sslmode=verify-full", "", "sslrootcert=system");
    site.both_refuse("sslmode=verify-full&sslrootcert=missing.crt", "", "missing.crt");
    site.both_refuse("sslmode=require&sslrootcert=hba.conf", "", "no certificate");
    site.both_refuse("", "PGSSLMODE=verify_full", "PGSSLMODE");
    site.both_connect(&format!("sslmode=verify-full&host={}", site.path("")), "");
}

#[test]
fn sslrootcert_system_trusts_the_system_and_checks_the_name() {
    let site = usual_site();
    assert_eq!(site.refusal("sslrootcert=system", ""), None);
    assert_eq!(site.refusal("sslmode=verify-full", "PGSSLROOTCERT=system"), None);
    site.refuses("sslrootcert=system", "SSL_CERT_FILE=wrong.crt", "UnknownIssuer");
    site.refuses("sslrootcert=system&host=127.0.0.1", "", "not valid for name");
    site.refuses("sslrootcert=system&sslmode=require", "", "needs sslmode=verify-full");
}

#[test]
fn a_check_that_cannot_be_made_is_refused_by_name() {
    let (site, trusting) = (usual_site(), "sslmode=verify-full&sslrootcert=right.crt");
    site.refuses(&format!("{trusting}&sslcrl=list.crl"), "", "sslcrl");
    for variable in ["PGSSLCRL=list.crl", "PGSSLCRLDIR=.", "PGGSSENCMODE=require", "PGSERVICE=cards"] {
        site.refuses(trusting, variable, variable.split_once('=').unwrap().0);
    }
    site.both_connect(trusting, "PGCHANNELBINDING=prefer PGSSLCRL=");
    site.write(".postgresql/root.crl", "");
    site.refuses(trusting, "", "root.crl");
}

#[test]
fn a_server_without_tls_will_do_only_if_tls_is_merely_preferred() {
    let site = Site(Postgres::start());
    site.write("right.crt", &root(subject("root", true)).pem());
    site.both_connect("sslrootcert=right.crt", "");
    site.both_refuse("sslmode=require&sslrootcert=right.crt", "", "TLS");
    site.both_refuse("", "PGREQUIRESSL=1", "TLS");
}

#[test]
fn a_chain_must_end_at_a_root_that_is_in_date() {
    let authority = root(subject("root", true));
    let middle = issued(subject("middle", true), &authority);
    let site = Site::showing(&[&issued(subject("server", false), &middle)], "trust", &authority);
    site.write("middle.crt", &middle.pem());
    site.write("both.crt", &(middle.pem() + &authority.pem()));
    site.both_connect("sslmode=verify-full&sslrootcert=both.crt", "");
    site.both_refuse("sslmode=verify-full&sslrootcert=middle.crt", "", "no root");

    let mut expired = subject("root", true);
    expired.not_after = date_time_ymd(2001, 1, 1);
    let expired = root(expired);
    let site = Site::showing(&[&issued(subject("server", false), &expired)], "trust", &expired);
    site.both_refuse("sslmode=verify-ca&sslrootcert=right.crt", "", "certificate");
}

#[test]
fn a_self_signed_server_and_a_client_certificate_carry_play() {
    let own = root(subject("server", true));
    let (site, client) = (Site::showing(&[&own], "cert", &own), issued(subject("cards", false), &own));
    site.write("client.crt", &client.pem());
    site.write("client.key", &client.key().serialize_pem());
    site.both_refuse("sslmode=verify-full&sslrootcert=right.crt", "", "client certificate");
    let [root, cert, key] = ["right.crt", "client.crt", "client.key"].map(|name| site.path(name));
    let url = site.url(&format!("sslmode=verify-full&sslrootcert={root}&sslcert={cert}&sslkey={key}"));
    let node = Server::start_with(&["--database", &url]);
    node.table::<1>("create casino")[0].play_rounds(20);
}
