//! `cardroom play`: fed by a pipe, and typed at in a terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::process::Child;
use std::sync::mpsc;
use std::time::Duration;

use rustix::process::Signal;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};

use crate::server::{Server, binary, run, text};

const ROWS: u16 = 60;
const COLUMNS: u16 = 100;
/// Only so that a test that would hang fails instead.
const PATIENCE: Duration = Duration::from_secs(20);

/// The program on a pseudo-terminal, and what that terminal would show.
pub(crate) struct Terminal {
    child: Child,
    keyboard: File,
    output: mpsc::Receiver<Vec<u8>>,
    shown: vt100::Parser,
}

impl Terminal {
    pub(crate) fn open(data: &Path, args: &[&str], no_color: &str) -> Self {
        let near = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        pty::grantpt(&near).and(pty::unlockpt(&near)).unwrap();
        termios::tcsetwinsize(&near, Winsize { ws_row: ROWS, ws_col: COLUMNS, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        let far = pty::ptsname(&near, Vec::new()).unwrap();
        let far = || File::options().read(true).write(true).open(far.to_str().unwrap()).unwrap();
        let mut command = binary();
        command.args(["play", "--data", text(data)]).args(args).env("TERM", "xterm");
        if no_color.is_empty() {
            command.env_remove("NO_COLOR")
        } else {
            command.env("NO_COLOR", no_color)
        };
        let child = command.stdin(far()).stdout(far()).stderr(far()).spawn().unwrap();
        let (keyboard, (sender, output)) = (File::from(near), mpsc::channel());
        let mut screen = keyboard.try_clone().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = screen.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        Self {
            child,
            keyboard,
            output,
            shown: vt100::Parser::new(ROWS.try_into().unwrap(), COLUMNS.try_into().unwrap(), 0),
        }
    }

    pub(crate) fn type_keys(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Until the screen has this text, and ends with this line.
    pub(crate) fn wait_for(&mut self, wanted: &str, last_line: &str) {
        loop {
            let screen = self.shown.screen().contents();
            if screen.contains(wanted) && screen.lines().last().map(str::trim_end) == Some(last_line) {
                return;
            }
            let bytes = self.output.recv_timeout(PATIENCE);
            self.shown.process(
                &bytes.unwrap_or_else(|_| panic!("no `{wanted}` above `{last_line}` in:\n{screen}")),
            );
        }
    }

    fn has_colour(&self) -> bool {
        let mut cells = (0..ROWS)
            .flat_map(|row| (0..COLUMNS).filter_map(move |column| self.shown.screen().cell(row, column)));
        cells.any(|cell| cell.fgcolor() != vt100::Color::Default)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub(crate) fn piped(data: &Path, args: &[&str], lines: &str) -> String {
    let ran = run(&[&["play", "--data", text(data)], args].concat(), lines);
    assert!(ran.succeeded && !ran.out.contains(['\x1b']) && !ran.out.contains("WARNING"), "{ran:?}");
    ran.out
}

#[test]
fn a_game_alone_needs_no_server_and_is_there_the_next_time() {
    let data = tempfile::tempdir().unwrap();
    let heard = piped(data.path(), &[], "\u{feff}bet 25\r\n\r\nstand\nhistory\ninvite\nexit\nnever read\n");
    assert!(
        heard.contains("(classic, private)")
            && heard.contains("You bet 25.")
            && heard.ends_with("Goodbye.\n"),
        "{heard}"
    );
    assert!(!heard.contains("http") && !heard.contains("resume"), "{heard}");
    assert!(piped(data.path(), &[], "history\n").contains("bet 25"));

    let dealt = piped(data.path(), &["--preset", "video-poker"], "deal\n");
    let hand = dealt.lines().skip_while(|line| !line.starts_with("You bet")).nth(1).unwrap();
    let resumed = piped(data.path(), &["--preset", "video-poker"], "hold all\n");
    assert!(resumed.contains(hand) && resumed.contains("--- Round 2"), "{resumed}");
}

#[test]
fn alone_a_duel_gets_a_bot_and_the_trainer_grades() {
    let data = tempfile::tempdir().unwrap();
    assert!(piped(data.path(), &["--preset", "duel"], "").contains("You open."));
    assert!(piped(data.path(), &["--preset", "trainer"], "").contains("graded against basic strategy"));
}

#[test]
fn each_name_is_remembered_at_its_server_in_a_private_file() {
    let (server, data) = (Server::start(), tempfile::tempdir().unwrap());
    let [host] = server.table("create casino stack=Ts,9c,Kh,8d");
    let invite = host.update["invite"].as_str().unwrap().to_owned();
    drop(host);
    piped(data.path(), &[&invite, "--name", "Zoë"], "exit\n");
    assert!(piped(data.path(), &[&server.address, "--name", "Bob"], "").contains("Hello, Bob."));
    assert!(piped(data.path(), &[&server.address, "--name", "zoë"], "").contains("Welcome back, Zoë."));
    assert!(piped(data.path(), &[&server.address], "").contains("Welcome back, Zoë."));
    let link = server.player("Cy").must("link")["url"].as_str().unwrap().to_owned();
    assert!(piped(data.path(), &[&link], "").contains("Hello, Cy."));
    let mode =
        std::os::unix::fs::MetadataExt::mode(&data.path().join("play/logins.jsonl").metadata().unwrap());
    assert_eq!(mode & 0o077, 0);
}

#[test]
fn a_server_or_a_table_that_is_not_there_is_named() {
    let (mut server, data) = (Server::start(), tempfile::tempdir().unwrap());
    let link = format!("http://{}/t/NOSUCH", server.address);
    let failure = || run(&["play", "--data", text(data.path()), &link], "");
    assert!(matches!(failure(), ran if !ran.succeeded && ran.err.contains("NOSUCH")));
    let secure = run(&["play", "--data", text(data.path()), &format!("wss://{}", server.address)], "");
    assert!(secure.err.contains("Try ws://"), "{secure:?}");
    server.end(Signal::TERM);
    assert!(matches!(failure(), ran if !ran.succeeded && ran.err.contains("cannot reach")));
}

#[test]
fn a_half_typed_line_outlasts_others_moves_and_the_hand_outlasts_the_server() {
    let (mut server, data) = (Server::start(), tempfile::tempdir().unwrap());
    let [mut host] = server.table("create casino stack=Ts,9h,7c,Td,6h,Kd,5d");
    let mut guest = Terminal::open(data.path(), &[host.update["invite"].as_str().unwrap()], "");
    guest.wait_for("Your bet?", ">");
    guest.type_keys("bet 5");
    guest.wait_for("", "> bet 5");
    host.must("bet 25");
    guest.wait_for("\nAda bets 25.\n", "> bet 5");
    guest.type_keys("0\r");
    guest.wait_for("You bet 50.", ">");
    host.must("stand");
    guest.wait_for("You have 9♥ 6♥ (15)", ">");
    assert!(guest.has_colour());

    server.end(Signal::KILL);
    guest.wait_for("Reconnecting", ">");
    let _server = Server::start_in(server.home.clone(), &["--listen", &server.address]);
    guest.wait_for("Connected again.", ">");
    // Pasted.
    guest.type_keys("\x1b[200~h\rs\x1b[201~\r");
    guest.wait_for("You win 50", ">");
    guest.type_keys("exit\r");
    guest.wait_for("", "Goodbye.");
    assert!(guest.child.wait().unwrap().success());
    assert!(
        termios::tcgetattr(&guest.keyboard)
            .unwrap()
            .local_modes
            .contains(LocalModes::ECHO | LocalModes::ICANON)
    );
}

#[test]
fn no_color_is_respected_and_ctrl_d_ends_it() {
    let data = tempfile::tempdir().unwrap();
    let mut guest = Terminal::open(data.path(), &["--preset", "video-poker"], "1");
    guest.wait_for("Type deal", ">");
    guest.type_keys("nonsense\rdeal\r");
    guest.wait_for("Type hold", ">");
    assert!(!guest.has_colour());
    guest.type_keys("\x04");
    assert!(guest.child.wait().unwrap().success());
}

#[test]
fn each_set_of_rules_is_a_game_of_its_own_and_they_are_listed_on_return() {
    let data = tempfile::tempdir().unwrap();
    let rich = ["--preset", "video-poker", "--rules", "bank=5,000,paytable=8/5"];
    piped(data.path(), &rich, "title Lucky One\ndeal 5\n");
    assert!(!piped(data.path(), &rich[..2], "").contains("Lucky One"));
    let resumed = piped(data.path(), &rich, "");
    assert!(resumed.contains(r#" "Lucky One" (video-poker, private) as "#), "{resumed}");
    assert!(resumed.contains("Type hold") && resumed.contains("play video-poker new"), "{resumed}");
    assert!(!piped(data.path(), &[&rich[..], &["--new"]].concat(), "").contains("Lucky One"));
    let back = piped(data.path(), &[], "");
    assert!(
        back.contains("Your tables:") && back.contains(r#""Lucky One"  video-poker  bank 5,000"#),
        "{back}"
    );
    let mistyped = run(&["play", "--data", text(data.path()), "--rules", "deks=2"], "");
    assert!(!mistyped.succeeded && mistyped.err.contains("Did you mean decks?"), "{mistyped:?}");
}

#[test]
fn rules_find_a_table_at_a_server_that_has_them() {
    let (server, data) = (Server::start(), tempfile::tempdir().unwrap());
    let [host] = server.table("create casino decks=2");
    let sits_at = |rules| piped(data.path(), &[&server.address, "--preset", "casino", "--rules", rules], "");
    assert!(sits_at("decks=2").contains(host.table()));
    assert!(!sits_at("decks=3").contains(host.table()));
}

#[test]
fn cows_and_bulls_alone_starts_at_once_with_hints_and_no_clock() {
    let data = tempfile::tempdir().unwrap();
    let solo = ["--preset", "cows-and-bulls"];
    // Each sitting ends its match, so the next must start another.
    for (args, first) in [(&solo[..], ""), (&solo[..], ""), (&[], "play cows-and-bulls\n")] {
        let heard = piped(data.path(), args, &format!("{first}hint\nrules\n0123\nend\n"));
        assert!(
            heard.contains("the 5040 secrets") && heard.contains("0123") && !heard.contains(" s]"),
            "{heard}"
        );
        assert!(!heard.contains("has not started") && !heard.contains("is over. To ask"), "{heard}");
    }
}

#[test]
fn tab_completes_commands_presets_rules_and_codes() {
    let (server, data) = (Server::start(), tempfile::tempdir().unwrap());
    let [host] = server.table("create duel");
    let mut guest = Terminal::open(data.path(), &[&server.address, "--preset", "casino"], "1");
    guest.wait_for("Your bet?", ">");
    guest.type_keys("cre\tvi\tpay\t");
    guest.wait_for("", "> create video-poker paytable=");
    guest.type_keys("\x15un\t");
    guest.wait_for("unkick", "> un");
    guest.type_keys(&format!("\x15watch {}\t\r", host.table()[..5].to_lowercase()));
    guest.wait_for(&format!("You are watching {}", host.table()), ">");
}
