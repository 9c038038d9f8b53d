//! The terminal: lines typed come in from a thread of their own, and lines shown go above the one being typed.

use std::io::{self, IsTerminal, Write};

use cardroom_protocol::{Command, You, words};
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor, ExternalPrinter};
use textwrap::Options;
use textwrap::WordSplitter::NoHyphenation;
use tokio::sync::mpsc;

use super::colours;
use super::completion::Completion;
use crate::input::Lines;

const PROMPT: &str = "> ";
/// Terminals that cannot move the cursor.
const PLAIN_TERMINALS: [&str; 3] = ["dumb", "cons25", "emacs"];

pub(super) struct Screen {
    /// Closed at the end of the input, or by Ctrl-C.
    typed: mpsc::Receiver<String>,
    /// Until `listen` starts the thread that reads.
    reader: Option<mpsc::Sender<String>>,
    printer: Option<Box<dyn ExternalPrinter>>,
    is_coloured: bool,
    pub completion: Completion,
}

impl Screen {
    pub(super) fn new() -> Self {
        let (reader, typed) = mpsc::channel(1);
        let is_coloured =
            console::colors_enabled() && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
        Self { typed, reader: Some(reader), printer: None, is_coloured, completion: Completion::default() }
    }

    /// From here on the terminal is the editor's, until the player ends the input or types `exit`.
    pub(super) fn listen(&mut self) {
        let Some(reader) = self.reader.take() else { return };
        let is_plain = std::env::var("TERM").is_ok_and(|term| PLAIN_TERMINALS.contains(&term.as_str()));
        let editing = (self.is_interactive() && io::stdout().is_terminal() && !is_plain).then(|| {
            let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List);
            let config = config.completion_show_all_if_ambiguous(true).build();
            let mut editor = Editor::<_, DefaultHistory>::with_config(config).ok()?;
            editor.set_helper(Some(self.completion.clone()));
            Some((editor.create_external_printer().ok()?, editor))
        });
        if let Some((printer, mut editor)) = editing.flatten() {
            self.printer = Some(Box::new(printer));
            std::thread::spawn(move || forward(std::iter::from_fn(|| editor.readline(PROMPT).ok()), &reader));
        } else {
            let or_report =
                |line: io::Result<String>| line.inspect_err(|why| eprintln!("cardroom: {why}")).ok();
            std::thread::spawn(move || forward(Lines::new(io::stdin()).map_while(or_report), &reader));
        }
    }

    pub(super) fn is_interactive(&self) -> bool {
        io::stdin().is_terminal()
    }

    /// Safe to cancel.
    pub(super) async fn next_line(&mut self) -> Option<String> {
        self.typed.recv().await
    }

    pub(super) fn warn(&mut self, line: impl Into<String>) {
        self.show(vec![line.into()], true);
    }

    pub(super) fn show(&mut self, lines: Vec<String>, is_warning: bool) {
        // Left to itself, a terminal breaks a line in mid-word.
        let width = console::Term::stdout().size_checked().map(|(_, columns)| usize::from(columns));
        let format = |line: String| {
            // A server's words are not to be trusted with the terminal.
            let line = line.replace(char::is_control, "");
            let line = if self.is_coloured { colours::paint(&line, is_warning) } else { line };
            let wrap = |width| {
                textwrap::fill(&line, Options::new(width).break_words(false).word_splitter(NoHyphenation))
            };
            width.map_or_else(|| line.clone(), wrap) + "\n"
        };
        let text: String = lines.into_iter().map(format).collect();
        match &mut self.printer {
            _ if text.is_empty() => {}
            Some(printer) => drop(printer.print(text)),
            None => drop(io::stdout().write_all(text.as_bytes())),
        }
    }
}

/// It stops after `exit`, so that the editor is not left holding the terminal.
fn forward(lines: impl Iterator<Item = String>, reader: &mpsc::Sender<String>) {
    // A paste comes as one entry, however many lines it has.
    for line in lines.flat_map(|entry| entry.split(['\n', '\r']).map(String::from).collect::<Vec<_>>()) {
        let is_last = words::parse(&line, &You::default()) == Ok(Command::Quit {});
        if reader.blocking_send(line).is_err() || is_last {
            break;
        }
    }
}
