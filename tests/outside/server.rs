//! Runs the built binary: as a server on a free loopback port, or as a command.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::rc::Rc;
use std::{env, fs};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::client::Client;

pub(crate) const SECRET: &str = "a-secret-for-the-tests";

pub(crate) struct Server {
    child: Child,
    pub address: String,
    /// Where it says that its store is.
    pub kept_in: String,
    /// Holds `data` and the log, and outlives a restart.
    pub home: Rc<TempDir>,
}

/// What a command did.
#[derive(Debug)]
pub(crate) struct Ran {
    pub succeeded: bool,
    pub out: String,
    pub err: String,
}

pub(crate) fn binary() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cardroom"));
    for (name, _) in env::vars().filter(|(name, _)| name.starts_with("CARDROOM_") || name == "PORT") {
        command.env_remove(name);
    }
    command
}

pub(crate) fn run(args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let mut command = binary();
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { succeeded: output.status.success(), out, err }
}

pub(crate) fn new_home() -> Rc<TempDir> {
    Rc::new(tempfile::tempdir().unwrap())
}

pub(crate) fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

impl Server {
    pub(crate) fn start() -> Self {
        Self::start_with(&["--no-rate-limits"])
    }

    pub(crate) fn start_with(flags: &[&str]) -> Self {
        Self::start_in(new_home(), flags)
    }

    pub(crate) fn start_in(home: Rc<TempDir>, flags: &[&str]) -> Self {
        Self::start_as(home, flags, &[])
    }

    pub(crate) fn start_as(home: Rc<TempDir>, flags: &[&str], variables: &[(&str, &str)]) -> Self {
        let log = fs::File::options().create(true).append(true).open(home.path().join("log")).unwrap();
        let mut command = binary();
        command
            .args(["serve", "--data"])
            .arg(home.path().join("data"))
            .args(flags)
            .env("CARDROOM_LISTEN", "127.0.0.1:0");
        command.env("CARDROOM_LOG", "cardroom=trace").envs(variables.iter().copied());
        let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut after =
            |words| lines.find_map(|line| Some(line.split_once(words)?.1.to_owned())).unwrap_or_default();
        let address = after("listening on http").rsplit('/').next().unwrap().into();
        let server = Self { child, address, kept_in: after("kept in "), home };
        assert_ne!(server.kept_in, "", "the server did not start: {}", server.log());
        server
    }

    /// With its limits on, this config file, and an admin secret.
    pub(crate) fn configured(home: Rc<TempDir>, config: &str) -> Self {
        let file = home.path().join("cardroom.toml");
        fs::write(&file, config).unwrap();
        Self::start_in(home, &["--config", text(&file), "--admin-secret", SECRET])
    }

    pub(crate) fn admin(&self, order: &str) -> Ran {
        let flags = ["--url", &self.address, "--admin-secret", SECRET];
        run(&["admin"].into_iter().chain(order.split(' ')).chain(flags).collect::<Vec<_>>(), "")
    }

    pub(crate) fn data(&self) -> PathBuf {
        self.home.path().join("data")
    }

    pub(crate) fn log(&self) -> String {
        fs::read_to_string(self.home.path().join("log")).unwrap()
    }

    pub(crate) fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    pub(crate) fn end(&mut self, signal: Signal) -> ExitStatus {
        kill_process(self.pid(), signal).unwrap();
        self.child.wait().unwrap()
    }

    /// Another server on this one's data. End this one first.
    pub(crate) fn successor(&self) -> Self {
        Self::start_in(self.home.clone(), &["--no-rate-limits"])
    }

    pub(crate) fn crash_and_restart(&mut self) {
        self.end(Signal::KILL);
        *self = self.successor();
    }

    /// The status and body of a page.
    pub(crate) fn get(&self, path: &str) -> (u16, String) {
        self.request(path, &[], None)
    }

    /// With a body it is a POST.
    pub(crate) fn request(&self, path: &str, headers: &[(&str, &str)], body: Option<&str>) -> (u16, String) {
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
        let request = ureq::http::Request::builder().uri(format!("http://{}{path}", self.address));
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let mut response = match body {
            Some(body) => agent.run(request.method("POST").body(body).unwrap()).unwrap(),
            None => agent.run(request.body(()).unwrap()).unwrap(),
        };
        (response.status().as_u16(), response.body_mut().read_to_string().unwrap())
    }

    pub(crate) fn player(&self, name: &str) -> Client {
        Client::greeted(&self.address, serde_json::json!({ "type": "hello", "name": name }))
    }

    /// The same player on a new socket, back at their table.
    pub(crate) fn bring_back(&self, old: &Client) -> Client {
        let mut client =
            Client::greeted(&self.address, serde_json::json!({ "type": "hello", "token": old.token }));
        client.must(&format!("join {}", old.table()));
        client
    }

    /// Players seated in order at a table that the first creates with these words.
    pub(crate) fn table<const COUNT: usize>(&self, create: &str) -> [Client; COUNT] {
        self.crowd(COUNT, create).try_into().ok().unwrap()
    }

    pub(crate) fn crowd(&self, count: usize, create: &str) -> Vec<Client> {
        let names = ["Ada", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"];
        let mut players: Vec<_> = names[..count].iter().map(|name| self.player(name)).collect();
        players[0].must(create);
        let join = format!("join {}", players[0].table());
        for player in &mut players[1..] {
            player.must(&join);
        }
        players
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
