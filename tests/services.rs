//! A PostgreSQL, a PgBouncer, a NATS, an nginx and a certificate authority of a test's own, each on a free loopback port.

use std::ffi::OsStr;
use std::fs;
use std::net::{TcpListener, TcpStream};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, geteuid, kill_process};
use tempfile::TempDir;

use crate::waiting::wait_until;

/// PostgreSQL and PgBouncer will not run as root.
const NOBODY: u32 = 65534;

/// From below the range that the kernel hands out, so that nothing takes it while its server restarts.
fn free_port() -> u16 {
    let candidates = std::iter::repeat_with(|| rand::random_range(10_000..32_000));
    candidates.into_iter().find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}

/// On the PATH, or where Debian puts it.
fn program(name: &str) -> PathBuf {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let debian = fs::read_dir("/usr/lib/postgresql")
        .into_iter()
        .flatten()
        .flatten()
        .map(|version| version.path().join("bin"));
    let mut folders = debian.chain(std::env::split_paths(&path)).chain(["/usr/sbin".into()]);
    let found = folders.find_map(|folder| Some(folder.join(name)).filter(|file| file.exists()));
    found.unwrap_or_else(|| panic!("{name} is not installed; tests/run installs it"))
}

pub(crate) struct Postgres {
    pub folder: TempDir,
    pub port: u16,
    server: Option<Child>,
}

impl Postgres {
    pub(crate) fn start() -> Self {
        let mut postgres = Self { folder: tempfile::tempdir().unwrap(), port: free_port(), server: None };
        postgres.give(postgres.folder.path());
        let made = postgres
            .command("initdb")
            .args(["--no-sync", "--auth=trust", "--username=cards", "-E", "UTF8", "--locale=C"])
            .output();
        assert!(made.as_ref().unwrap().status.success(), "{made:?}");
        postgres.resume(&[]);
        postgres
    }

    pub(crate) fn give(&self, path: &Path) {
        if geteuid().is_root() {
            std::os::unix::fs::chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
        }
    }

    /// One of PostgreSQL's programs, set up for this server.
    pub(crate) fn command(&self, name: &str) -> Command {
        let mut command = Command::new(program(name));
        command.current_dir(self.folder.path()).env("PGDATA", self.folder.path().join("data"));
        command.env("PGHOST", self.folder.path()).env("PGPORT", self.port.to_string());
        command.env("PGUSER", "cards").env("PGDATABASE", "postgres");
        if geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    pub(crate) fn resume(&mut self, settings: &[&OsStr]) {
        let mut command = self.command("postgres");
        // `halt` waits for any client that has just connected, which cannot log in if it runs on the same thread.
        command.arg("--authentication_timeout=5");
        command.args(["-h", "127.0.0.1", "-k"]).arg(self.folder.path()).args(settings);
        self.server = Some(command.stderr(Stdio::null()).spawn().unwrap());
        wait_until("PostgreSQL is ready", || self.command("pg_isready").output().unwrap().status.success());
    }

    /// Gives up its own data, and becomes a standby.
    pub(crate) fn follow(&mut self, primary: &Self) {
        self.halt();
        fs::remove_dir_all(self.folder.path().join("data")).unwrap();
        let source = format!("--host=127.0.0.1 --port={}", primary.port);
        self.run(&format!(
            "pg_basebackup {source} --pgdata=data --write-recovery-conf --checkpoint=fast --no-sync"
        ));
        self.resume(&[]);
    }

    /// As in a crash: it must recover from its log.
    pub(crate) fn halt(&mut self) {
        if let Some(mut server) = self.server.take() {
            kill_process(Pid::from_child(&server), Signal::QUIT).unwrap();
            server.wait().unwrap();
        }
    }

    pub(crate) fn pid(&self) -> u32 {
        self.server.as_ref().unwrap().id()
    }

    pub(crate) fn url(&self) -> String {
        format!("postgres://cards@127.0.0.1:{}/postgres", self.port)
    }

    /// Runs one of PostgreSQL's programs, with arguments that hold no spaces.
    pub(crate) fn run(&self, line: &str) {
        let mut words = line.split(' ');
        let ran = self.command(words.next().unwrap()).args(words).output().unwrap();
        assert!(ran.status.success(), "{ran:?}");
    }

    pub(crate) fn sql(&self, sql: &str) -> String {
        self.sql_in("postgres", sql)
    }

    /// `database` is a name or a URL.
    fn sql_in(&self, database: &str, sql: &str) -> String {
        let ran = self
            .command("psql")
            .args(["--no-psqlrc", "--tuples-only", "--no-align", "--command", sql, database])
            .output()
            .unwrap();
        assert!(ran.status.success(), "{ran:?}");
        String::from_utf8(ran.stdout).unwrap().trim().into()
    }

    /// As plain statements, which `sql` takes.
    pub(crate) fn dump(&self) -> String {
        let ran = self.command("pg_dump").args(["--inserts", "--no-owner"]).output().unwrap();
        assert!(ran.status.success(), "{ran:?}");
        let is_statement = |line: &&str| !line.is_empty() && !line.starts_with(['-', '\\']);
        str::from_utf8(&ran.stdout).unwrap().lines().filter(is_statement).flat_map(|it| [it, "\n"]).collect()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.halt();
    }
}

pub(crate) struct PgBouncer<'a> {
    postgres: &'a Postgres,
    port: u16,
    server: Child,
}

impl<'a> PgBouncer<'a> {
    /// Beside `settings`, it has only what it needs to listen and to let `cards` in with a password.
    pub(crate) fn start(postgres: &'a Postgres, settings: &str) -> Self {
        let (port, folder) = (free_port(), postgres.folder.path());
        let config = format!(
            "[databases]\n* = host=127.0.0.1 port={}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n\
             unix_socket_dir =\nauth_file = users.txt\n{settings}\n",
            postgres.port
        );
        for (name, content) in [("pgbouncer.ini", &*config), ("users.txt", "\"cards\" \"sesame\"\n")] {
            fs::write(folder.join(name), content).unwrap();
            postgres.give(&folder.join(name));
        }
        let server =
            postgres.command("pgbouncer").arg("pgbouncer.ini").stderr(Stdio::null()).spawn().unwrap();
        let pooler = Self { postgres, port, server };
        wait_until("PgBouncer is ready", || TcpStream::connect(("127.0.0.1", port)).is_ok());
        pooler
    }

    pub(crate) fn url(&self) -> String {
        format!("postgres://cards:sesame@127.0.0.1:{}/postgres", self.port)
    }

    pub(crate) fn sql(&self, sql: &str) -> String {
        self.postgres.sql_in(&self.url(), sql)
    }
}

impl Drop for PgBouncer<'_> {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

pub(crate) struct Nats {
    pub port: u16,
    server: Option<Child>,
}

impl Nats {
    pub(crate) fn start(flags: &[&str]) -> Self {
        let mut nats = Self { port: free_port(), server: None };
        nats.resume(flags);
        nats
    }

    pub(crate) fn resume(&mut self, flags: &[&str]) {
        let mut command = Command::new(program("nats-server"));
        command.args(["--addr", "127.0.0.1", "--port", &self.port.to_string()]).args(flags);
        self.server = Some(command.stderr(Stdio::null()).spawn().unwrap());
        wait_until("NATS is ready", || TcpStream::connect(("127.0.0.1", self.port)).is_ok());
    }

    pub(crate) fn halt(&mut self) {
        if let Some(mut server) = self.server.take() {
            server.kill().unwrap();
            server.wait().unwrap();
        }
    }

    pub(crate) fn pid(&self) -> u32 {
        self.server.as_ref().unwrap().id()
    }

    pub(crate) fn url(&self) -> String {
        format!("nats://127.0.0.1:{}", self.port)
    }
}

impl Drop for Nats {
    fn drop(&mut self) {
        self.halt();
    }
}

pub(crate) struct Nginx {
    pub port: u16,
    server: Child,
    _folder: TempDir,
}

impl Nginx {
    /// `site` is given the port to listen on, and returns what goes in the `http` block.
    pub(crate) fn start(site: impl FnOnce(u16) -> String) -> Self {
        let (port, folder) = (free_port(), tempfile::tempdir().unwrap());
        let own_folders =
            ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|it| format!("{it}_temp_path {it};"));
        let http = format!("access_log off; {}\n{}", own_folders.join(" "), site(port));
        let config = format!("daemon off; master_process off; pid nginx.pid; events {{}} http {{ {http} }}");
        fs::write(folder.path().join("nginx.conf"), config).unwrap();
        let mut command = Command::new(program("nginx"));
        let server =
            command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path()).spawn().unwrap();
        let nginx = Self { port, server, _folder: folder };
        wait_until("nginx is ready", || TcpStream::connect(("127.0.0.1", port)).is_ok());
        nginx
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

/// Let's Encrypt's authority for tests. It looks for a challenge's answer at `challenge_port`, in place of 80.
pub(crate) struct Pebble {
    port: u16,
    pub management_port: u16,
    pub challenge_port: u16,
    server: Child,
}

impl Pebble {
    /// The folder has the `cert.pem` and `key.pem` that it serves under.
    pub(crate) fn start(folder: &Path, certificate_seconds: u32) -> Self {
        let [port, management_port, challenge_port] = [(); 3].map(|()| free_port());
        let config = serde_json::json!({ "pebble": {
            "listenAddress": format!("127.0.0.1:{port}"),
            "managementListenAddress": format!("127.0.0.1:{management_port}"),
            "certificate": "cert.pem",
            "privateKey": "key.pem",
            "httpPort": challenge_port,
            "tlsPort": challenge_port,
            "certificateValidityPeriod": certificate_seconds,
        }});
        fs::write(folder.join("pebble.json"), config.to_string()).unwrap();
        let mut command = Command::new(program("pebble"));
        command
            .args(["-config", "pebble.json"])
            .current_dir(folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let server =
            command.envs([("PEBBLE_VA_NOSLEEP", "1"), ("PEBBLE_WFE_NONCEREJECT", "0")]).spawn().unwrap();
        let pebble = Self { port, management_port, challenge_port, server };
        wait_until("pebble is ready", || {
            [port, management_port].iter().all(|&it| TcpStream::connect(("127.0.0.1", it)).is_ok())
        });
        pebble
    }

    pub(crate) fn directory(&self) -> String {
        format!("https://localhost:{}/dir", self.port)
    }
}

impl Drop for Pebble {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
